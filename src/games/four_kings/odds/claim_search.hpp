#pragma once

#include <cstdint>
#include <optional>

#include "games/four_kings/rules/claim.hpp"

namespace patience::four_kings {

enum class ClaimEffort : std::uint8_t { glance, thorough };
enum class ClaimStart : std::uint8_t { goal_moves_first, turn_at_once };

/// Its search is bounded, so there may be a claim that it does not find.
std::optional<Claim> find_claim(const Position& position, ClaimEffort effort = ClaimEffort::thorough,
                                ClaimStart start = ClaimStart::goal_moves_first);

}  // namespace patience::four_kings
