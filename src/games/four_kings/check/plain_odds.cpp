#include "games/four_kings/check/plain_odds.hpp"

#include <algorithm>

namespace patience::four_kings {
namespace {

/// The residue follows from the rest.
std::string spelt_out(const Position& position) {
    std::string key(1, static_cast<char>(position.turned().value_or(Rank{})));
    for (const Goal goal : all_goals) key += static_cast<char>(position.height(goal));
    for (int pile = 0; pile < position.pile_count(); ++pile) {
        int depth = 0;
        for (const Rank rank : position.cards(pile_at(pile)))
            key += static_cast<char>(value_of(rank) + (position.stipulated_goal(pile_at(pile), depth++) ? 16 : 0));
        key += '/';
    }
    return key;
}

std::uint64_t orderings_left(const Position& position) {
    std::uint64_t orderings = 1;
    std::uint64_t cards = 0;
    for (int value = 1; value <= rank_count; ++value) {
        const Rank rank = rank_of_value(value);
        const int copies = position.in_residue(rank) - (position.turned() == rank ? 1 : 0);
        for (int copy = 1; copy <= copies; ++copy) orderings = orderings * ++cards / copy;
    }
    return orderings;
}

Position played(Position position, Move move) {
    position.play(move);
    return position;
}

}  // namespace

std::optional<std::uint64_t> PlainOdds::loss(const Position& position) {
    const std::uint64_t loss = capped_loss(position, orderings_left(position));
    return budget_.left() > 0 ? std::optional(loss) : std::nullopt;
}

std::uint64_t PlainOdds::capped_loss(const Position& position, std::uint64_t cap) {
    const std::uint64_t orderings = orderings_left(position);
    cap = std::min(cap, orderings);
    if (cap == 0 || budget_.left() == 0 || (!position.turned() && !can_win_some_ordering(position))) return cap;
    // The only ordering must be the one that can be won.
    if (!position.turned() && orderings == 1) return 0;
    const auto [entry, is_new] = losses_.try_emplace(spelt_out(position));
    Known& known = entry->second;
    if (known.is_exact || known.least >= cap || (is_new && !budget_.spend())) return std::min(known.least, cap);

    std::vector<Move> moves = position.goal_moves();
    if (const std::optional<Rank> card = position.turned()) {
        const std::vector<Move> placements = position.placements(*card);
        moves.insert(moves.begin(), placements.rbegin(), placements.rend());
    }
    std::uint64_t least = cap;
    for (const Move move : moves) least = capped_loss(played(position, move), least);
    if (!position.turned()) least = capped_loss_on_turning(position, least);
    known = {least, least < cap || least == orderings};
    return least;
}

std::uint64_t PlainOdds::capped_loss_on_turning(const Position& position, std::uint64_t cap) {
    std::uint64_t sum = 0;
    for (int value = 1; value <= rank_count && sum < cap; ++value) {
        if (position.in_residue(rank_of_value(value)) == 0) continue;
        Position shown = position;
        shown.reveal(rank_of_value(value));
        sum += capped_loss(shown, cap - sum);
    }
    return sum;
}

/// In the kindest ordering, each card comes just when a goal takes it.
bool PlainOdds::can_win_some_ordering(const Position& position) {
    if (position.is_won()) return true;
    const std::string key = spelt_out(position);
    if (const auto known = can_win_.find(key); known != can_win_.end()) return known->second;
    if (!budget_.spend()) return false;
    std::vector<Move> moves = position.goal_moves();
    for (const Goal goal : all_goals) {
        if (position.height(goal) == rank_count) continue;
        const Move move = Move::turn(rank_wanted(goal, position.height(goal)), goal);
        if (position.allows(move)) moves.push_back(move);
    }
    // If a goal can have its next rank from only one place, every win makes that move, and it blocks nothing.
    const auto is_sure = [&](Move move) {
        const Rank rank = rank_wanted(move.goal, position.height(move.goal));
        const auto lacking = std::ranges::count_if(
            all_goals, [&](Goal goal) { return position.height(goal) <= height_wanting(goal, rank); });
        return lacking == (move.turns_card() ? position.in_residue(rank) : 1);
    };
    if (const auto sure = std::ranges::find_if(moves, is_sure); sure != moves.end()) moves = {*sure};
    const bool can_win =
        std::ranges::any_of(moves, [&](Move move) { return can_win_some_ordering(played(position, move)); });
    return can_win_[key] = can_win;
}

}  // namespace patience::four_kings
