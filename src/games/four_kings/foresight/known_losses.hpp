#pragma once

#include <span>
#include <vector>

#include "games/four_kings/foresight/loosener.hpp"
#include "games/four_kings/foresight/ordering_block.hpp"

namespace patience::four_kings {

/// The patterns of one position's lost orderings. When they grow dear, it splits the position into cases, by the goal
/// that a card goes to. A loss needs every way of winning to fail, so the patterns of the whole are as many as the
/// combinations of those of its cases.
class KnownLosses {
public:
    static constexpr std::uint64_t usual_nodes_before_splitting = 100'000;

    /// `fixed` is as for a `Loosener`. With `Budget::unlimited` nodes before splitting, there are no cases.
    KnownLosses(const Position& position, std::size_t fixed,
                std::uint64_t nodes_before_splitting = usual_nodes_before_splitting);

    /// Those of `among` that the patterns show to be lost.
    Lanes lost(const OrderingBlock& block, const Lanes& among) { return lost_in(root_, block, among); }
    /// Searches the cases in which no pattern fits the block's `lane`, until one of them is not lost.
    bool proves_lost(std::span<const Rank> ordering, const OrderingBlock& block, int lane, Budget& budget);
    /// Whether that is likely to be quicker than one search of the whole position.
    bool has_cases() const { return !root_.cases.empty(); }

    /// One reason for each case that is not hopeless whatever the order; none unless it proves the ordering lost.
    std::vector<Reason> reasons_for(std::span<const Rank> ordering, Budget& budget);

private:
    struct Entry {
        Pairs needed;
        LosingPattern pattern;
    };
    struct Case {
        Promises promises{};
        std::size_t next_card = 0;  ///< Into `cards_`.
        std::uint64_t nodes = 0;
        std::vector<Entry> entries{};
        std::size_t shortlisted = 0;  ///< The entries that can fit `shortlisted_for` come first.
        Pairs shortlisted_for{};
        std::vector<Case> cases{};
    };

    Lanes lost_in(Case& within, const OrderingBlock& block, const Lanes& among);
    Lanes fitting(Case& within, const OrderingBlock& block, const Lanes& among) const;
    bool proves_lost_in(Case& within, std::span<const Rank> ordering, const OrderingBlock& block, const Lanes& lane,
                        Budget& budget);
    void collect(Case& within, const OrderingBlock& block, Reason& path, std::vector<Reason>& reasons);
    void add(Case& within, const LosingPattern& pattern, const OrderingBlock& block);
    void split(Case& whole, Budget& budget);

    std::size_t length_;
    std::vector<int> cards_;
    std::uint64_t nodes_before_splitting_;
    Loosener loosener_;
    Case root_;
    std::size_t entries_ = 0;
    std::size_t cases_ = 0;
};

}  // namespace patience::four_kings
