// Backwards, a move takes a goal's top card, says which card of the stock or the table it was, and puts it on a pile.
// The stock's last card goes back as soon as it is off its goal, so a pile must hold its cards in the order in which
// they were turned.

#include <bit>

#include "games/four_kings/check/second_opinion.hpp"

namespace patience::four_kings {

Verdict BackwardSearch::decide(std::span<const Rank> stock, Budget& budget) {
    constexpr std::size_t most_tables_kept = 200'000;
    if (can_lay_.size() > most_tables_kept) can_lay_.clear();
    seen_.clear();
    stock_ = stock;
    budget_ = &budget;
    gave_up_ = false;
    State won;
    won.heights.fill(rank_count);
    won.on_goals = (std::uint64_t{1} << stock.size()) - 1;
    if (reaches_position(won)) return Verdict::won;
    return gave_up_ ? Verdict::unknown : Verdict::lost;
}

/// Whether the goal's top card can be the pile's next original card, and `then` holds of the result.
bool BackwardSearch::lays_table_card(State state, int pile, Goal goal, const auto& then) {
    const auto cards = position_.cards(pile_at(pile));
    const std::uint8_t depth = state.laid[pile]++;
    return depth < cards.size() && cards[depth] == rank_wanted(goal, --state.heights[index_of(goal)]) &&
           position_.stipulated_goal(pile_at(pile), depth).value_or(goal) == goal && then(state);
}

bool BackwardSearch::reaches_position(State state) {
    if (!can_lay_table(state)) return false;
    if (state.on_goals == 0) return true;
    const std::uint64_t still_turned = 2 * std::bit_floor(state.on_goals) - 1;
    for (std::uint64_t& pile : state.waiting) pile &= still_turned;
    gave_up_ = !budget_->spend();
    if (gave_up_ || !seen_.insert(key_of(state, true)).second) return false;

    const auto carry_on = [&](const State& next) { return reaches_position(next); };
    for (const Goal goal : all_goals) {
        const int height = state.heights[index_of(goal)];
        if (height == position_.height(goal)) continue;
        const Rank rank = rank_wanted(goal, height - 1);
        for (int pile = 0; pile < position_.pile_count(); ++pile) {
            if (state.waiting[pile] == 0 && lays_table_card(state, pile, goal, carry_on)) return true;
            if (position_.stipulated_pile(rank).value_or(pile_at(pile)) != pile_at(pile)) continue;
            for (std::size_t card = std::bit_width(state.waiting[pile]); card < stock_.size(); ++card) {
                if (stock_[card] != rank || (state.on_goals >> card & 1) == 0) continue;
                State next = state;
                --next.heights[index_of(goal)];
                next.on_goals ^= std::uint64_t{1} << card;
                next.waiting[pile] |= std::uint64_t{1} << card;
                if (reaches_position(next)) return true;
            }
        }
    }
    return false;
}

/// Whether the original piles could be completed if the stock's cards needed no piles.
bool BackwardSearch::can_lay_table(const State& state) {
    const std::string key = key_of(state, false);
    if (const auto known = can_lay_.find(key); known != can_lay_.end()) return known->second;
    gave_up_ = !budget_->spend();
    if (gave_up_) return false;

    // What is left to take off the goals, less what the piles still need, belongs to the stock.
    std::array<int, rank_count + 1> spare{};
    bool is_laid = true;
    for (const Goal goal : all_goals) {
        for (int height = position_.height(goal); height < state.heights[index_of(goal)]; ++height) {
            ++spare[value_of(rank_wanted(goal, height))];
        }
    }
    for (int pile = 0; pile < position_.pile_count(); ++pile) {
        for (const Rank rank : position_.cards(pile_at(pile)).subspan(state.laid[pile])) {
            --spare[value_of(rank)];
            is_laid = false;
        }
    }
    const auto carry_on = [&](const State& next) { return can_lay_table(next); };
    bool can_lay = is_laid;
    for (const Goal goal : all_goals) {
        if (can_lay || state.heights[index_of(goal)] == position_.height(goal)) continue;
        for (int pile = 0; pile < position_.pile_count() && !can_lay; ++pile) {
            can_lay = lays_table_card(state, pile, goal, carry_on);
        }
        State next = state;
        can_lay = can_lay || (spare[value_of(rank_wanted(goal, --next.heights[index_of(goal)]))] > 0 && carry_on(next));
    }
    if (!gave_up_) can_lay_[key] = can_lay;
    return can_lay;
}

std::string BackwardSearch::key_of(const State& state, bool with_stock) const {
    std::string key(state.heights.begin(), state.heights.end());
    key.append(state.laid.begin(), state.laid.begin() + position_.pile_count());
    if (!with_stock) return key;
    const auto append = [&](std::uint64_t cards) {
        for (std::size_t card = 0; card < stock_.size(); card += 8) key += static_cast<char>(cards >> card);
    };
    append(state.on_goals);
    for (int pile = 0; pile < position_.pile_count(); ++pile) append(state.waiting[pile]);
    return key;
}

}  // namespace patience::four_kings
