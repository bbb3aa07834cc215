#include "games/four_kings/player/label_search.hpp"

#include <algorithm>

#include <utility>

#include <boost/container/static_vector.hpp>

#include "core/hash.hpp"

namespace patience::four_kings::player {
namespace {

constexpr std::uint64_t seen_size = 1 << 14;
constexpr std::uint64_t exchange_table_size = 1 << 13;

std::uint64_t hash_of(const Labelling& labelling) {
    std::uint64_t hash = 0;
    for (int goal = 0; goal < goal_count; ++goal) {
        const ByteLanes under = labelling.under.goals[goal];
        const ByteLanes lanes = under == Labelling::no_slot ? under + labelling.pile.goals[goal] : under;
        const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(lanes);
        hash = mix_bits(hash ^ halves[0]) + mix_bits(halves[1] + goal);
    }
    return mix_bits(hash);
}

}  // namespace

LabelSearch::LabelSearch(const Network& network, const Position& position, Instructions instructions)
    : describe_(describer_for(instructions)),
      evaluator_(network, instructions),
      stipulations_(position),
      pile_count_(position.pile_count()),
      are_piles_alike_(!stipulations_.names_a_pile()),
      seen_(seen_size),
      exchange_costs_(exchange_table_size) {}

void LabelSearch::forget() {
    nodes_.clear();
    rankings_.clear();
    unexpanded_.clear();
    is_sorted_ = false;
    best_score_ = -sure_win;
    ++searches_;
}

bool LabelSearch::is_new(const Labelling& labelling) {
    const std::uint64_t hash = hash_of(labelling);
    // With the search's number in the entry, the table need not be cleared, and no search depends on an earlier one.
    const std::uint64_t entry = (hash & ~(seen_size - 1)) ^ mix_bits(searches_);
    return std::exchange(seen_[hash % seen_size], entry) != entry;
}

std::optional<Score> LabelSearch::consider(const Labelling& labelling, int pile, bool as_base) {
    const SlotOrder order(labelling.under);
    if (order.has_cycle() || !is_new(labelling)) return std::nullopt;
    Features features;
    const SlotSet ready = describe_(labelling, order, stipulations_, pile_count_, features);
    const Score score = labelling.free_slots() == 0 ? sure_win
                        : as_base                   ? evaluator_.rebase(features.rows)
                                                    : evaluator_.score(features.rows);
    ++scored_;

    // The sizes of the piles and the goals tell one table from another.
    std::uint64_t table = pile < 0 ? 0 : mix_bits(pile + 1);
    for_each_slot(ready, [&](Slot slot) { table += mix_bits(slot + lane_count) - mix_bits(labelling.pile[slot] + 1); });
    const Ranking ranking{score, static_cast<std::uint32_t>(nodes_.size())};
    nodes_.push_back({labelling, ready, table, pile});
    rankings_.push_back(ranking);
    best_score_ = std::max(best_score_, score);
    return score;
}

void LabelSearch::consider_exchanges(const Labelling& labelling, int pile, std::optional<Score> score) {
    const SlotSet cards = labelling.pile_slots() & ~stipulations_.pinned;
    const SlotSet free = labelling.free_slots();
    for_each_slot(cards, [&](Slot one) {
        const SlotSet later_cards = cards & ~SlotSet{1} << one;
        for_each_slot(slots_of_rank[value_of(rank_of(one))] & (later_cards | free), [&](Slot other) {
            std::int16_t& cost =
                exchange_costs_[mix_bits(one | other << 8 | labelling.under[one] << 16 | labelling.under[other] << 24) %
                                exchange_table_size];
            if (score && cost > patience_) return;
            Labelling changed = labelling;
            changed.exchange(one, other);
            const std::optional<Score> new_score = consider(changed, pile);
            if (score && new_score) cost = static_cast<std::int16_t>(std::min(*score - *new_score, sure_win));
        });
    });
}

void LabelSearch::expand_node(Ranking ranking) {
    nodes_[ranking.node].is_expanded = true;
    const Node node = nodes_[ranking.node];
    evaluator_.rebase(features_of(node.labelling).rows);
    consider_exchanges(node.labelling, node.pile, ranking.score);
}

void LabelSearch::polish(const Outcome& outcome, int expansions) {
    for (; expansions > 0 && best_score_ < sure_win; --expansions) {
        std::optional<Ranking> best;
        for (const Ranking ranking : rankings_) {
            const Node& node = nodes_[ranking.node];
            if (node.table == outcome.key && !node.is_expanded && (!best || *best < ranking)) best = ranking;
        }
        if (!best) return;
        is_sorted_ = false;
        expand_node(*best);
    }
}

void LabelSearch::expand(int expansions) {
    for (std::size_t ranked = 0; expansions > 0 && best_score_ < sure_win; --expansions) {
        for (; ranked < rankings_.size(); ++ranked) {
            unexpanded_.push_back(rankings_[ranked]);
            std::push_heap(unexpanded_.begin(), unexpanded_.end());
        }
        if (unexpanded_.empty()) return;
        std::pop_heap(unexpanded_.begin(), unexpanded_.end());
        expand_node(unexpanded_.back());
        unexpanded_.pop_back();
    }
}

void LabelSearch::place(std::span<const Labelling> beam, Rank turned, Breadth breadth) {
    forget();
    patience_ = breadth.patience;
    beam = beam.first(std::min<std::size_t>(beam.size(), breadth.parents));
    if (beam.empty()) return;

    /// A pile and a slot for the card.
    struct Placing {
        int pile;
        Slot slot;
        std::size_t next_parent = 0;
        Score best = -sure_win;
    };
    boost::container::static_vector<Placing, codes_per_copy> placings;
    const int only_pile = stipulations_.pile[slot_for(Goal{}, turned)] - 1;
    bool has_empty = false;
    for (int pile = 0; pile < pile_count_; ++pile) {
        if (only_pile >= 0 && pile != only_pile) continue;
        if (beam.front().top_of(pile) == Labelling::no_slot && are_piles_alike_ && std::exchange(has_empty, true))
            continue;
        for (const Goal goal : all_goals) placings.push_back({pile, slot_for(goal, turned)});
    }

    const auto next_child = [&](Placing& placing) -> std::optional<Labelling> {
        while (placing.next_parent < beam.size()) {
            const Labelling& parent = beam[placing.next_parent++];
            if (parent.pile[placing.slot] != Labelling::free) continue;
            Labelling child = parent;
            child.place(placing.slot, placing.pile);
            return child;
        }
        return std::nullopt;
    };
    const auto score_children = [&](Placing& placing, std::size_t most) {
        for (std::size_t scored = 0; scored < most;) {
            const std::optional<Labelling> child = next_child(placing);
            if (!child) return;
            const std::optional<Score> score = consider(*child, placing.pile, scored == 0);
            scored += score ? 1 : 0;
            placing.best = std::max(placing.best, score.value_or(-sure_win));
        }
    };
    const std::size_t samples = patience_ < sure_win ? 1 + beam.size() / 8 : beam.size();
    for (Placing& placing : placings) score_children(placing, samples);
    for (Placing& placing : placings) {
        if (placing.best >= best_score_ - patience_) score_children(placing, beam.size());
    }

    // If each way to place the card makes a cycle, one exchange may break it.
    for (Placing& placing : std::span(placings.data(), nodes_.empty() ? placings.size() : 0)) {
        placing.next_parent = 0;
        while (const std::optional<Labelling> child = next_child(placing)) consider_exchanges(*child, placing.pile);
    }
    expand(breadth.expansions);
}

void LabelSearch::improve(std::span<const Labelling> labellings, Breadth breadth) {
    forget();
    patience_ = breadth.patience;
    for (const Labelling& labelling : labellings) consider(labelling, -1);
    expand(breadth.expansions);
}

void LabelSearch::sort_rankings() {
    if (!std::exchange(is_sorted_, true)) std::sort(rankings_.rbegin(), rankings_.rend());
}

std::vector<Outcome> LabelSearch::outcomes(std::size_t count, Score margin) {
    sort_rankings();
    std::vector<Outcome> found;
    for (const auto [score, index] : rankings_) {
        if (found.size() == count || score < best_score_ - margin) break;
        const Node& node = nodes_[index];
        if (std::ranges::count(found, node.table, &Outcome::key) == 0)
            found.push_back({score, node.labelling, node.ready, node.pile, node.table});
    }
    return found;
}

Beam LabelSearch::beam_of(const Outcome& outcome, std::size_t size) {
    sort_rankings();
    ++searches_;
    Beam beam;
    for (auto ranking = rankings_.begin(); ranking != rankings_.end() && beam.size() < size; ++ranking) {
        const Node& node = nodes_[ranking->node];
        if (node.table != outcome.key) continue;
        Labelling built = node.labelling;
        built.build(node.ready);
        if (is_new(built)) beam.push_back(built);
    }
    return beam;
}

Beam LabelSearch::best_labellings(std::size_t size) {
    sort_rankings();
    Beam beam;
    for (const Ranking ranking : std::span(rankings_).first(std::min(size, rankings_.size())))
        beam.push_back(nodes_[ranking.node].labelling);
    return beam;
}

Features LabelSearch::features_of(const Labelling& labelling) const {
    Features features;
    describe_(labelling, SlotOrder(labelling.under), stipulations_, pile_count_, features);
    return features;
}

}  // namespace patience::four_kings::player
