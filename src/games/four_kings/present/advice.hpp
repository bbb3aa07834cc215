#pragma once

// How advice reads, in text and JSON. `odds` and the summary of an expectimax job share it.

#include <string>
#include <vector>

#include "games/four_kings/check/claim_check.hpp"
#include "games/four_kings/input/setup.hpp"
#include "games/four_kings/odds/adviser.hpp"

namespace patience::four_kings {

Json count_json(const Count& count);
std::string count_text(const Count& count);  ///< "1,234"
Json moves_json(std::span<const Move> moves);

/// `total`, `won`, `lost` and `unknown`.
Json counts_json(const Count& orderings, const Loss& loss);

/// "36", or "30 to 1,200".
std::string loss_text(const Loss& loss);

/// A plan that wins every ordering from `position`, and has been followed through the plain rules.
struct CheckedClaim {
    Position position;
    Claim claim;
    ClaimCheck check;
};

/// The chance, the best moves now and after each card, and a claim if there is one.
struct Odds {
    Setup setup;
    Advice advice;
    std::optional<CheckedClaim> claim{};
};

/// Looks for the claim.
Odds odds_from(const Setup& setup, const Advice& advice);

Json json_of(const Odds& odds);
std::string text_of(const Odds& odds);

/// What `odds` found.
struct OddsResult {
    Odds odds;
    /// If they were asked for: each way to begin, the best first; now, and then for each of `advice.next`.
    std::vector<std::vector<Advice>> alternatives{};
    std::optional<std::vector<std::vector<Rank>>> lost_orderings{};
    std::size_t most_lost = 0;
    std::uint64_t nodes = 0;
    std::uint64_t table_bytes = 0;
};

Json json_of(const OddsResult& result);
std::string text_of(const OddsResult& result);

}  // namespace patience::four_kings
