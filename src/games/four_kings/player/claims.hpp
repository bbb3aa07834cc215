#pragma once

#include <optional>
#include <vector>

#include "games/four_kings/player/labelling.hpp"
#include "games/four_kings/rules/claim.hpp"

namespace patience::four_kings::player {

/// A brief search for a claim, above all one that sends the cards in the piles to the goals that the labelling does.
std::optional<Claim> claim_by_labelling(const Position& position, const Labelling& labelling);

/// Makes the claim's moves for the turned card, or with none only its goal moves. The claim stays that of the position.
std::vector<Move> follow_claim(Position& position, Claim& claim, std::optional<Rank> turned);

}  // namespace patience::four_kings::player
