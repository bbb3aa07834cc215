#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/cards.hpp"
#include "core/id_set.hpp"

namespace patience {

/// The distinct orderings of some ranks. An ordering's id is its place, from 0, in lexicographic order.
class Orderings {
public:
    /// Throws an InputError if there are 2^64 or more.
    explicit Orderings(std::span<const Rank> ranks);

    std::uint64_t count() const { return count_; }
    /// The first ordering: the ranks in ascending order.
    std::span<const Rank> ranks() const { return ranks_; }

    /// `id` must be below `count()`.
    std::vector<Rank> at(std::uint64_t id) const;
    /// The orderings end to end. Quickest for ids that ascend in small steps.
    std::vector<Rank> at(std::span<const std::uint64_t> ids) const;

private:
    void write(std::uint64_t id, std::span<Rank> ordering) const;

    std::vector<Rank> ranks_;
    std::uint64_t count_ = 1;
};

/// Conditions on a sequence of ranks. Those that are empty always hold.
struct OrderingFilter {
    std::vector<Rank> starts;
    std::vector<Rank> ends;
    /// For any one of these, the sequence's cards of the ranks that it names come in exactly that order.
    std::vector<std::vector<Rank>> contains;

    bool is_empty() const { return starts.empty() && ends.empty() && contains.empty(); }
    bool matches(std::span<const Rank> sequence) const;
};

/// The orderings that pass a filter and lie in some ranges of ids, counted and listed without visiting the others.
class OrderingSelection {
public:
    static constexpr std::size_t most_patterns = 64;

    /// Ids in `range` past the last ordering select nothing. Throws an InputError if the filter is too intricate.
    OrderingSelection(Orderings orderings, const OrderingFilter& filter, const std::optional<IdSet>& range);

    const Orderings& orderings() const { return orderings_; }
    std::uint64_t size() const { return places_.size(); }
    /// `count` ids in order, from the `first`-th that is selected.
    std::vector<std::uint64_t> ids(std::uint64_t first, std::uint64_t count) const;

private:
    /// The orderings that share some first cards. Prefixes that leave the same cards and patterns share a node.
    struct Node {
        std::uint64_t all = 0;
        std::uint64_t matching = 0;
        std::uint32_t first_child = 0;  ///< Into `children_`, in order of the next card.
        std::uint32_t child_count = 0;
    };
    class Builder;

    std::uint64_t matching_below(std::uint64_t id) const;
    /// Turns ascending places, all under `node`, into ids.
    void number(const Node& node, std::uint64_t first_id, std::uint64_t first_place,
                std::span<std::uint64_t> places) const;
    std::span<const std::uint32_t> children_of(const Node& node) const {
        return std::span(children_).subspan(node.first_child, node.child_count);
    }

    Orderings orderings_;
    std::vector<Node> nodes_;  ///< The root is last.
    std::vector<std::uint32_t> children_;
    IdSet places_;  ///< Of the selected orderings, among those that pass the filter.
};

}  // namespace patience
