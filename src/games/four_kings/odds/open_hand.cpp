#include "games/four_kings/odds/open_hand.hpp"

#include <algorithm>
#include <bit>

#include "core/stop.hpp"

namespace patience::four_kings::odds {

namespace {

constexpr int hand = most_work_piles;  // As a source of cards, beside the piles.

constexpr std::uint64_t move_bit(int source, int goal) {
    return std::uint64_t{1} << (goal_count * source + goal);
}

constexpr std::uint64_t moves_to(int goal) {
    return std::uint64_t{0x1111111111111} << goal;
}

/// The moves that mean the same after a card has gone from `source` to `goal`.
constexpr std::uint64_t moves_untouched_by(int source, int goal) {
    return ~(moves_to(goal) | (source == hand ? 0 : any_goal * move_bit(source, 0)));
}

/// A pile whose top card has this rank and may go to any goal; `hand` if there is none.
int pile_showing(const Layout& layout, const Board& board, Rank rank) {
    for (int pile = 0; pile < layout.pile_count(); ++pile) {
        if (layout.rank(board.top[pile]) == rank && layout.is_unrestricted(board.top[pile])) return pile;
    }
    return hand;
}

void build_from(const Layout& layout, Board& board, int source, int goal) {
    if (source == hand) {
        Layout::build_from_residue(board, goal);
    } else {
        layout.build(board, source, goal);
    }
}

struct NextMoves {
    std::uint64_t moves;
    bool is_forced;
};

/// The moves that are not barred; or, if some goal has at most one card left that can serve it, just that one.
NextMoves next_moves(const Layout& layout, const Board& board, std::uint64_t barred) {
    std::uint64_t shown = 0;
    for (int pile = 0; pile < layout.pile_count(); ++pile) shown |= layout.goals_ready(board, pile) * move_bit(pile, 0);
    std::uint64_t moves = 0;
    for (int goal = 0; goal < goal_count; ++goal) {
        const Rank rank = board.wanted(goal);
        const std::uint64_t from_piles = shown & moves_to(goal);
        const std::uint64_t open = (from_piles | (board.residue[rank] > 0 ? move_bit(hand, goal) : 0)) & ~barred;
        // The layout leaves some Kings out.
        const bool sees_all = rank != no_rank && rank != Rank::king && std::popcount(from_piles) == board.piled[rank];
        if (sees_all && std::popcount(open) <= 1) return {open, true};
        moves |= open;
    }
    return {moves, false};
}

}  // namespace

OpenHand::OpenHand(std::uint64_t memory, std::stop_token stop)
    : verdicts_(std::bit_floor(std::max<std::uint64_t>(memory / sizeof(Fingerprint), 1))), stop_(std::move(stop)) {}

void OpenHand::count_step() {
    if ((++steps_ & 0xFFFF) == 0) throw_if_stopped(stop_);
}

// A pile's top card is at least as good for a goal as its twin in the hand, which can later go wherever it would have
// gone. So when no other twin is in a pile, there is nothing to choose. A move that has failed is not tried again after
// moves that do not touch it, since that leads to positions that it could have reached itself.
bool OpenHand::can_win(const Layout& layout, Board board, MoveSet failed) {
    for (int goal = 0, idle = 0; idle < goal_count && !board.piled.empty();) {
        const Rank rank = board.wanted(goal);
        const int source = board.piled[rank] == 1 ? pile_showing(layout, board, rank) : hand;
        if (source == hand && (board.piled[rank] > 0 || board.residue[rank] == 0)) {
            goal = (goal + 1) % goal_count;
            ++idle;
            continue;
        }
        if ((failed & move_bit(source, goal)) != 0) return false;
        build_from(layout, board, source, goal);
        failed &= moves_untouched_by(source, goal);
        idle = 0;
    }
    if (board.piled.empty()) return true;

    Fingerprint& known = verdicts_[board.key.high & (verdicts_.size() - 1)];
    if (known.high == board.key.high && (known.low | 1) == (board.key.low | 1)) return (known.low & 1) != 0;
    count_step();

    const auto wins_after = [&](int source, int goal) {
        if ((failed & move_bit(source, goal)) != 0) return false;
        Board next = board;
        build_from(layout, next, source, goal);
        failed |= move_bit(source, goal);
        return can_win(layout, next, failed & moves_untouched_by(source, goal));
    };
    bool alive = false;
    for (int pile = 0; pile < layout.pile_count() && !alive; ++pile) {
        for (unsigned ready = layout.goals_ready(board, pile); ready != 0 && !alive; ready &= ready - 1) {
            alive = wins_after(pile, std::countr_zero(ready));
        }
    }
    for (int goal = 0; goal < goal_count && !alive; ++goal) {
        const Rank rank = board.wanted(goal);
        alive = board.residue[rank] > 0 && pile_showing(layout, board, rank) == hand && wins_after(hand, goal);
    }
    known = {(board.key.low & ~std::uint64_t{1}) | (alive ? 1 : 0), board.key.high};
    return alive;
}

/// The plan that is being put together.
struct OpenHand::Listing {
    /// For the last card built on each goal and from each pile: the cards that must be built no later.
    struct Trail {
        std::array<std::uint64_t, goal_count> goal{};
        std::array<std::uint64_t, most_work_piles> pile{};
    };

    const Layout& layout;
    PlanList& plans;
    std::size_t most;
    std::vector<std::uint64_t> plan;
    Trail trail{};

    void make(Board& board, MoveSet move, MoveSet& barred) {
        const int source = std::countr_zero(move) / goal_count;
        const int goal = std::countr_zero(move) % goal_count;
        const Rank rank = board.wanted(goal);
        const CardId card = source == hand ? layout.residue_card(rank, board.residue[rank] - 1) : board.top[source];
        build_from(layout, board, source, goal);
        barred &= moves_untouched_by(source, goal);

        const std::uint64_t bit = std::uint64_t{1} << card;
        for (int digit = 0; digit < PlanList::goal_masks; ++digit) {
            plan[digit] = (goal >> digit & 1) != 0 ? plan[digit] | bit : plan[digit] & ~bit;
        }
        trail.goal[goal] |= bit;
        if (source == hand) {
            plan[PlanList::goal_masks + std::popcount(plans.holes & (bit - 1))] = trail.goal[goal];
        } else {
            trail.pile[source] = trail.goal[goal] |= trail.pile[source];
        }
    }
};

bool OpenHand::list_plans(const Layout& layout, const Board& board, std::size_t most, PlanList& plans) {
    plans.holes = 0;
    for (int value = 1; value <= rank_count; ++value) {
        const Rank rank = rank_of_value(value);
        plans.holes |= ((std::uint64_t{1} << board.residue[rank]) - 1) << layout.residue_card(rank, 0);
    }
    plans.masks_per_plan = PlanList::goal_masks + std::popcount(plans.holes);
    plans.masks.clear();
    Listing listing{layout, plans, most, std::vector<std::uint64_t>(plans.masks_per_plan)};
    return extend_plans(listing, board, 0);
}

// A move that is possible now is either part of the plan, and then may as well be made at once, or is barred from it.
// So each plan is met once, not once for every order of its moves.
bool OpenHand::extend_plans(Listing& listing, Board board, MoveSet barred) {
    while (!board.piled.empty() || !board.residue.empty()) {
        count_step();
        const auto [moves, is_forced] = next_moves(listing.layout, board, barred);
        if (moves == 0) return true;
        if (is_forced) {
            listing.make(board, moves, barred);
            continue;
        }
        if (!can_win(listing.layout, board, 0)) return true;

        const MoveSet move = moves & -moves;
        const Listing::Trail trail = listing.trail;
        Board next = board;
        MoveSet barred_next = barred;
        listing.make(next, move, barred_next);
        if (!extend_plans(listing, next, barred_next)) return false;
        listing.trail = trail;
        barred |= move;
    }
    if (listing.plans.size() >= listing.most) return false;
    listing.plans.masks.insert(listing.plans.masks.end(), listing.plan.begin(), listing.plan.end());
    return true;
}

}  // namespace patience::four_kings::odds
