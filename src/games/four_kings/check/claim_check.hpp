#pragma once

#include <cstdint>

#include "games/four_kings/rules/claim.hpp"

namespace patience::four_kings {

struct ClaimCheck {
    bool holds;
    /// The number of orderings drawn at random, if there are too many positions to visit them all; otherwise 0.
    std::uint64_t sample;
};

/// Follows the claim through the plain rules.
ClaimCheck check_claim(const Position& position, const Claim& claim);

}  // namespace patience::four_kings
