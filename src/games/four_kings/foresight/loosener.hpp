#pragma once

#include <optional>
#include <span>
#include <vector>

#include "games/four_kings/foresight/forward_search.hpp"

namespace patience::four_kings {

/// Finds the patterns that lost orderings of one position fit.
class Loosener {
public:
    /// The orderings all begin with the same `fixed` cards, which it would gain nothing to loosen.
    Loosener(const Position& position, std::size_t fixed);

    /// Nothing unless it proves the ordering lost. It then loosens it, card by card, for as long as it can prove that.
    std::optional<LosingPattern> pattern_for(std::span<const Rank> ordering, const Promises& promises, Budget& budget);
    /// Whether it proves that no ordering can keep the promises.
    bool is_hopeless(const Promises& promises, Budget& budget);

private:
    std::vector<Rank> residue_;
    std::size_t fixed_;
    ForwardSearch search_;
};

}  // namespace patience::four_kings
