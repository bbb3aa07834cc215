#pragma once

#include "core/bits.hpp"
#include "games/described/rules/position.hpp"

namespace patience::described::pairs {

/// A bit for each *slot*: the places of the shape, and then the waste and the stock in the order of drawing.
using Cards = std::uint64_t;

/// What stays the same while a deal of pairs is searched.
class Slots {
public:
    void lay_out(const Position& position);
    std::vector<Card> cards_among(Cards slots) const;
    /// False only if the cards that must go could not all have partners of their own.
    bool could_all_go(Cards left);

    Cards shape = 0;
    Cards talon = 0;
    Cards stock = 0;
    Cards must_go = 0;
    Cards lone = 0;  ///< They go with no partner.
    std::array<Cards, deck_size> over{};
    std::array<Cards, deck_size> under{};
    /// Those that match it, unless one of the two must go before the other is free.
    std::array<Cards, deck_size> partners{};

private:
    /// Cards that have partners only among themselves. A larger one is not tested.
    static constexpr int largest_group = 8;
    struct Group {
        Cards cards;
        /// By its cards that are left: 0 if that is not yet known, and 1 if they could go.
        std::array<std::uint8_t, 1 << largest_group> answers{};
    };

    void find_groups();
    bool can_pair_off(Cards cards) const;

    std::array<Card, deck_size> cards_{};
    std::vector<Group> groups_;
};

}  // namespace patience::described::pairs
