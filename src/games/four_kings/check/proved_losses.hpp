#pragma once

#include <functional>
#include <span>
#include <vector>

#include "games/four_kings/check/backward_search.hpp"

namespace patience::four_kings {

/// Shows many orderings of one position to be lost. It is told reasons, and trusts none: it proves each pattern once,
/// by the backward search, and sees for itself that the cases leave nothing out and that the patterns fit.
class ProvedLosses {
public:
    using Prompter = std::function<std::vector<Reason>(std::span<const Rank> ordering)>;

    explicit ProvedLosses(const Position& position) : residue_(position.residue()), search_(position) {}

    /// Whether each of `count` orderings, end to end, is proved lost. Each pattern has all of `budget`.
    std::vector<bool> prove(std::span<const Rank> orderings, std::size_t count, const Prompter& prompter,
                            Budget& budget);

private:
    /// A bit for each of the orderings in hand.
    using Batch = std::uint64_t;
    static constexpr std::size_t batch_size = 64;

    struct Case {
        std::vector<LosingPattern> proved;
        std::vector<LosingPattern> unproved;
        int card = 0;
        std::vector<Case> parts;  ///< None, or one for each goal that `card` could be promised to.
    };

    void load(std::span<const Rank> orderings, std::size_t count);
    Batch lost_in(Case& within, Batch among) const;
    Batch fitting(Case& within, Batch among) const;
    void examine(const Reason& reason, Batch ordering, Budget& budget);
    void try_to_prove(const LosingPattern& pattern, Case& within, const Promises& promises, Budget& budget);

    std::vector<Rank> residue_;  ///< By tag.
    BackwardSearch search_;
    Case whole_;
    std::size_t patterns_ = 0;
    std::array<std::array<Batch, LosingPattern::most_cards>, LosingPattern::most_cards> comes_before_{};  ///< By tags.
};

}  // namespace patience::four_kings
