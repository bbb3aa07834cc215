#include "core/orderings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include "core/error.hpp"

namespace patience {
namespace {

using WideCount = unsigned __int128;

/// Of `total` orderings of `cards` cards, how many start with one of a given `some` of them.
std::uint64_t share_of(std::uint64_t total, std::size_t some, std::size_t cards) {
    return static_cast<std::uint64_t>(WideCount{total} * some / cards);
}

unsigned rank_set_of(std::span<const Rank> ranks) {
    unsigned set = 0;
    for (const Rank rank : ranks) set |= 1U << value_of(rank);
    return set;
}

bool follows_pattern(std::span<const Rank> sequence, std::span<const Rank> pattern) {
    const unsigned named = rank_set_of(pattern);
    std::size_t seen = 0;
    for (const Rank rank : sequence) {
        if ((named >> value_of(rank) & 1) == 0) continue;
        if (seen == pattern.size() || pattern[seen++] != rank) return false;
    }
    return seen == pattern.size();
}

}  // namespace

Orderings::Orderings(std::span<const Rank> ranks) : ranks_(ranks.begin(), ranks.end()) {
    std::ranges::sort(ranks_);
    std::size_t copies = 0;
    for (std::size_t index = 0; index < ranks_.size(); ++index) {
        copies = index > 0 && ranks_[index] == ranks_[index - 1] ? copies + 1 : 1;
        const WideCount count = WideCount{count_} * (index + 1) / copies;
        if (count > std::numeric_limits<std::uint64_t>::max()) {
            throw InputError(fmt::format("{} cards have more than 2^64 orderings, too many to number", ranks_.size()));
        }
        count_ = static_cast<std::uint64_t>(count);
    }
}

void Orderings::write(std::uint64_t id, std::span<Rank> ordering) const {
    std::ranges::copy(ranks_, ordering.begin());
    // The cards still to be chosen stay sorted, and each of them starts an equal share of the orderings.
    for (std::uint64_t total = count_; id > 0; ordering = ordering.subspan(1)) {
        const Rank next = ordering[static_cast<std::size_t>(WideCount{id} * ordering.size() / total)];
        const auto [first, last] = std::equal_range(ordering.begin(), ordering.end(), next);
        id -= share_of(total, first - ordering.begin(), ordering.size());
        total = share_of(total, last - first, ordering.size());
        std::rotate(ordering.begin(), first, first + 1);
    }
}

std::vector<Rank> Orderings::at(std::uint64_t id) const {
    return at(std::span(&id, 1));
}

std::vector<Rank> Orderings::at(std::span<const std::uint64_t> ids) const {
    constexpr std::uint64_t longest_walk = 24;  // Beyond this, starting afresh is quicker.
    const std::size_t length = ranks_.size();
    std::vector<Rank> orderings(ids.size() * length);
    for (std::size_t index = 0; index < ids.size(); ++index) {
        Rank* const ordering = orderings.data() + index * length;
        if (index == 0 || ids[index] < ids[index - 1] || ids[index] - ids[index - 1] > longest_walk) {
            write(ids[index], {ordering, length});
            continue;
        }
        std::copy(ordering - length, ordering, ordering);
        for (std::uint64_t id = ids[index - 1]; id < ids[index]; ++id)
            std::next_permutation(ordering, ordering + length);
    }
    return orderings;
}

bool OrderingFilter::matches(std::span<const Rank> sequence) const {
    if (sequence.size() < starts.size() || !std::ranges::equal(starts, sequence.first(starts.size()))) return false;
    if (sequence.size() < ends.size() || !std::ranges::equal(ends, sequence.last(ends.size()))) return false;
    return contains.empty() ||
           std::ranges::any_of(contains, [&](const auto& pattern) { return follows_pattern(sequence, pattern); });
}

/// Builds the nodes from the leaves up.
class OrderingSelection::Builder {
public:
    Builder(OrderingSelection& selection, const OrderingFilter& filter)
        : selection_(selection), filter_(filter), length_(selection.orderings_.ranks().size()) {}

    void build() {
        Counts left{};
        for (const Rank rank : selection_.orderings_.ranks()) ++left[value_of(rank)];
        Patterns alive = 0;
        for (std::size_t pattern = 0; pattern < filter_.contains.size(); ++pattern) {
            const std::vector<Rank>& cards = filter_.contains[pattern];
            const auto has_all_copies = [&](Rank rank) {
                return std::ranges::count(cards, rank) == left[value_of(rank)];
            };
            if (std::ranges::all_of(cards, has_all_copies)) alive |= Patterns{1} << pattern;
        }
        const bool fits = std::max(filter_.starts.size(), filter_.ends.size()) <= length_;
        node_for(left, alive, 0, selection_.orderings_.count(), fits && (alive != 0 || filter_.contains.empty()));
    }

private:
    using Counts = std::array<std::uint8_t, rank_count + 1>;
    /// One bit for each pattern that the cards so far agree with.
    using Patterns = std::uint64_t;
    static constexpr std::size_t most_nodes = 1'000'000;

    std::uint32_t node_for(Counts& left, Patterns alive, std::size_t depth, std::uint64_t all, bool is_possible) {
        const bool is_past_conditions =
            filter_.contains.empty() && filter_.ends.empty() && depth >= filter_.starts.size();
        if (!is_possible || depth == length_ || is_past_conditions) return leaf(all, is_possible ? all : 0);
        if (const auto known = known_.find({left, alive}); known != known_.end()) return known->second;

        std::vector<std::uint32_t> children;
        std::uint64_t matching = 0;
        for (int value = 1; value <= rank_count; ++value) {
            if (left[value] == 0) continue;
            const Patterns still_alive = surviving(alive, left, rank_of_value(value));
            const bool may_match = fits_at(depth, rank_of_value(value)) && (still_alive != 0 || alive == 0);
            const std::uint64_t share = share_of(all, left[value]--, length_ - depth);
            children.push_back(node_for(left, still_alive, depth + 1, share, may_match));
            ++left[value];
            matching += selection_.nodes_[children.back()].matching;
        }
        const auto first_child = static_cast<std::uint32_t>(selection_.children_.size());
        selection_.children_.insert(selection_.children_.end(), children.begin(), children.end());
        return known_[{left, alive}] = add({all, matching, first_child, static_cast<std::uint32_t>(children.size())});
    }

    bool fits_at(std::size_t depth, Rank rank) const {
        const std::size_t ending = length_ - filter_.ends.size();
        return (depth >= filter_.starts.size() || filter_.starts[depth] == rank) &&
               (depth < ending || filter_.ends[depth - ending] == rank);
    }

    Patterns surviving(Patterns alive, const Counts& left, Rank next) const {
        for (std::size_t pattern = 0; pattern < filter_.contains.size(); ++pattern) {
            const std::vector<Rank>& cards = filter_.contains[pattern];
            const unsigned named = rank_set_of(cards);
            if ((alive >> pattern & 1) == 0 || (named >> value_of(next) & 1) == 0) continue;
            std::size_t to_come = 0;
            for (int value = 1; value <= rank_count; ++value) to_come += (named >> value & 1) * left[value];
            if (cards[cards.size() - to_come] != next) alive &= ~(Patterns{1} << pattern);
        }
        return alive;
    }

    std::uint32_t leaf(std::uint64_t all, std::uint64_t matching) {
        const auto [entry, is_new] = leaves_.try_emplace({all, matching});
        if (is_new) entry->second = add({all, matching});
        return entry->second;
    }

    std::uint32_t add(const Node& node) {
        if (selection_.nodes_.size() == most_nodes) throw InputError("the conditions on orderings are too intricate");
        selection_.nodes_.push_back(node);
        return static_cast<std::uint32_t>(selection_.nodes_.size() - 1);
    }

    OrderingSelection& selection_;
    const OrderingFilter& filter_;
    std::size_t length_;
    std::map<std::pair<Counts, Patterns>, std::uint32_t> known_;
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint32_t> leaves_;
};

OrderingSelection::OrderingSelection(Orderings orderings, const OrderingFilter& filter,
                                     const std::optional<IdSet>& range)
    : orderings_(std::move(orderings)) {
    if (filter.contains.size() > most_patterns) {
        throw InputError(
            fmt::format("{} patterns are too many: the limit is {}", filter.contains.size(), most_patterns));
    }
    Builder(*this, filter).build();
    const IdSet wanted = range.value_or(IdSet({0, orderings_.count() - 1}));
    for (const auto [first, last] : wanted.ranges()) {
        const std::uint64_t from = matching_below(first);
        const std::uint64_t to = matching_below(std::min(last, orderings_.count() - 1) + 1);
        if (from < to) places_.insert({from, to - 1});
    }
}

std::uint64_t OrderingSelection::matching_below(std::uint64_t id) const {
    const Node* node = &nodes_.back();
    if (id >= node->all) return node->matching;
    std::uint64_t below = 0;
    while (node->child_count > 0) {
        for (const std::uint32_t child : children_of(*node)) {
            node = &nodes_[child];
            if (id < node->all) break;
            id -= node->all;
            below += node->matching;
        }
    }
    return below + std::min(id, node->matching);
}

std::vector<std::uint64_t> OrderingSelection::ids(std::uint64_t first, std::uint64_t count) const {
    std::vector<std::uint64_t> places = places_.slice(first, count);
    number(nodes_.back(), 0, 0, places);
    return places;
}

void OrderingSelection::number(const Node& node, std::uint64_t first_id, std::uint64_t first_place,
                               std::span<std::uint64_t> places) const {
    if (node.matching == node.all) {
        for (std::uint64_t& place : places) place += first_id - first_place;
        return;
    }
    for (const std::uint32_t index : children_of(node)) {
        const Node& child = nodes_[index];
        const std::size_t inside = std::ranges::lower_bound(places, first_place + child.matching) - places.begin();
        if (inside > 0) number(child, first_id, first_place, places.first(inside));
        places = places.subspan(inside);
        first_id += child.all;
        first_place += child.matching;
    }
}

}  // namespace patience
