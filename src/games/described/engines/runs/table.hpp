#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "games/described/engines/runs/room.hpp"
#include "games/described/rules/position.hpp"

namespace patience::described::runs {

struct State {
    Cards moved;  ///< The cards that have left their dealt places, or that lie there just as if they had been built.
    Cards off;
    // These four follow from `moved`.
    Cards tops;            ///< The first card of each pile that has not moved.
    Cards talon;           ///< The stock and the waste, by their places in the order of drawing.
    std::uint8_t spaces;   ///< The piles that hold only moved cards, or none.
    std::uint8_t reserve;  ///< The cards left in a stacked one.
    std::uint8_t waste;
    std::uint8_t pass;

    // The move that led here, for the speller.
    std::uint8_t card;
    bool went_off;
    std::int16_t promise;
    Cards brought;     ///< From the hand.
    Cards off_before;  ///< When the move was made.
};

/// Where the cards were dealt, and what follows when one of them moves.
class Table {
public:
    /// If it `is_blind`, it does not look at which card lies face down where, or under the top of the reserve.
    Table(const Position& position, const Room& room, bool is_blind);

    int number_of(Card card) const { return lane * static_cast<int>(card.suit()) + levels_[value_of(card.rank())]; }
    const State& start() const { return start_; }
    Cards open_reserve() const { return open_reserve_; }
    const std::vector<std::uint8_t>& talon() const { return talon_; }
    Cards reserve_top(const State& state) const {
        return state.reserve >= std::max(horizon.seen_in_reserve, 1) ? only(reserve_[state.reserve - 1]) : 0;
    }
    /// The cards of the piles that have not moved, and can.
    Cards movable(const State& state) const { return state.tops | (carriers_ & ~state.moved); }
    /// Those that a dealt card still lies on. Only a carrier can be among them once it has moved.
    Cards covered(const State& state) const {
        Cards cards = 0;
        for_each_in(carriers_ & state.moved,
                    [&](int card) { cards |= (over_[card] & ~state.moved) != 0 ? only(card) : 0; });
        return cards;
    }
    /// The last of the dealt cards that it carries.
    Cards end_of_load(const State& state, int card) const {
        while ((over_[card] & ~state.moved) != 0) card = std::countr_zero(over_[card]);
        return only(card);
    }
    /// The number of cards that were dealt beneath it.
    int height_of(int card) const { return heights_[card]; }

    /// Where the unseen cards begin. To put back an earlier one is to turn those cards down again.
    struct Horizon {
        Cards over_unseen = 0;
        int seen_in_reserve = 0;  ///< With fewer cards than this, its top card has not been seen.
    };
    Horizon horizon;

    /// Whether an unseen card has come to the top. Such a state has no moves until `turn_up` says which it is.
    bool is_turning(const State& state) const {
        return (state.moved & horizon.over_unseen) != 0 || state.reserve < horizon.seen_in_reserve;
    }
    void turn_up(State& state, int card, const Room& room);

    /// The card is on top of a pile or of the reserve; or it is in the hand, or has moved before.
    void move(State& state, int card) const {
        if ((movable(state) & only(card)) != 0) return lift(state, card);
        const bool is_from_reserve = (reserve_top(state) & only(card)) != 0;
        state.moved |= only(card);
        if (is_from_reserve && --state.reserve == 0 && refills_) free_buried_cards(state);
    }

private:
    static constexpr std::uint8_t bare_table = 0xFF;

    bool will_refill(const State& state) const { return refills_ && state.reserve > 0; }
    void lift(State& state, int card) const;
    void free_buried_cards(State& state) const;

    std::array<int, rank_count + 1> levels_{};
    std::array<std::uint8_t, 4 * lane> under_{};  ///< The card itself, if the one beneath is unseen.
    std::array<std::uint8_t, 4 * lane> heights_{};
    std::array<Cards, 4 * lane> over_{};
    Cards carriers_ = 0;     ///< They can move with whatever lies on them.
    Cards as_if_built_ = 0;  ///< They fit on a face-up card.
    Cards as_if_put_ = 0;    ///< They are buried, or will be, and could have been put into a space.
    std::vector<std::uint8_t> reserve_;
    Cards open_reserve_ = 0;
    std::vector<std::uint8_t> talon_;
    bool refills_;
    State start_{};
};

inline void Table::lift(State& state, int card) const {
    state.tops &= ~only(card);
    state.moved |= only(card);
    const int under = under_[card];
    if (under != bare_table) {
        if ((state.moved & only(under)) != 0) return;
        state.tops |= only(under);
        if (((as_if_built_ | (will_refill(state) ? 0 : as_if_put_)) & only(under)) != 0) lift(state, under);
    } else if (will_refill(state)) {
        state.tops |= reserve_top(state);
        if (--state.reserve == 0) free_buried_cards(state);
    } else {
        ++state.spaces;
    }
}

}  // namespace patience::described::runs
