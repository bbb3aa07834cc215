#pragma once

#include <span>

#include "games/described/engines/runs/table.hpp"

// Where runs move freely, it does not matter which parent a run lies on, nor whether it lies in a space: it can cross.
// So a position is the set of cards that have moved, with the foundations and the stock, and a move is legal if the
// cards then have room. Under stricter rules of moving, each real move is still such a move, or none.
//
// A card in the *hand* can be had at any time, as one of an open reserve can. It does nothing on a pile until it is
// built on, and nothing on a foundation until another follows it, so it is brought only when a move needs it. From then
// on it needs room like any other.
//
// There are three ways to make the game easier, and each only adds moves.
//
// - The later cards of the stock are put in the hand. The others keep their order, and the last of them can always be
//   reached, as it could be by playing those that came after it.
// - The heights of the foundations are *free*: for each move, any cards that have moved may be off, so long as those
//   before them are. They are then no part of the position.
// - The cards of some kinds need no room. They move as soon as they can, as they then take nothing from any other.
//
// With free heights, the games also cover cells, which are filled afresh for each move, and cards that move with a
// load.

namespace patience::described::runs {

struct Game {
    int stock_in_order;
    bool heights_are_free;
    Cards hand;
    Cards need_no_room = 0;  ///< Whole kinds.
    bool is_real = false;
};

/// The moves of those games.
class Mover {
public:
    Mover(const Position& position, int passes, bool is_blind = false);

    const Table& table() const { return table_; }
    Table& table() { return table_; }
    const Room& room() const { return room_; }
    const Kinds& kinds() const { return room_.kinds(); }
    int passes() const { return passes_; }
    Game game(int stock_in_order, bool heights_are_free) const;

    /// Makes it a position of the game, and makes the safe moves. `sent_off`, if given, receives their cards.
    void settle(const Game& game, State& state, std::vector<int>* sent_off = nullptr);
    /// The cards that went off unasked, in their order, as a move of the real game led from the one to the other.
    std::vector<int> safe_moves_between(const Game& game, State before, const State& after);
    void add_children(const Game& game, const State& state, std::vector<State>& children);

    /// A way to have the foundations, that moves which can be undone lead to.
    struct Shift {
        Cards off;
        std::size_t from;  ///< The one that it is a move away from.
    };
    /// The state's own is the first.
    std::span<const Shift> shifts_of(const State& state);

private:
    bool is_safe(int card, const State& state) const;
    bool can_go_off_unaided(const State& state, Cards off, int card);
    void add_moves(const Game& game, const State& state, std::vector<State>& children);
    void add_moves_of(const Game& game, const State& state, State after, int card, std::vector<State>& children);

    const Rules* rules_;
    int passes_;
    Room room_;
    Table table_;
    /// The cards that could be built on each, and on those in turn.
    std::array<Cards, 4 * lane> descendants_{};
    std::vector<Shift> shifts_;
};

}  // namespace patience::described::runs
