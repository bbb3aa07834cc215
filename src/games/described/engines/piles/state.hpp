#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "core/hash.hpp"
#include "games/described/engines/piles/card_sets.hpp"
#include "games/described/rules/rules.hpp"

namespace patience::described::piles {

inline constexpr int nowhere = 0xFF;

/// A move of this engine.
struct Play {
    enum Source : std::uint8_t {
        pile,
        /// A run crosses to a twin, and the card that it uncovers goes off.
        crossing,
        cell,
        open_reserve,
        stacked_reserve,
        this_pass,
        next_pass,
        foundation,
        draw,
        redeal,
    };
    /// Besides the piles.
    enum Target : std::uint8_t { to_cell = most_piles, off };

    Source source;
    std::uint8_t from = 0;  ///< The pile, the card, or its place in the talon.
    std::uint8_t to = 0;
    std::uint8_t count = 1;
};

/// A card in a pile, with all that lie beneath it. The bare table has no cards, and zero for the rest.
template <typename Cards>
struct Stack {
    Cards cards;
    int card;
    int run;  ///< The length of the run that ends here; 0 if it is face down.

    int height() const { return size_of(cards); }
};

template <typename Cards>
struct alignas(32) State {
    struct Top {
        std::uint8_t card;
        std::uint8_t run;

        bool operator==(const Top&) const = default;
    };
    /// What a card in a pile lies on, and what it adds to the piles' cost by lying there.
    struct Seat {
        Top under;
        std::int16_t cost;
    };

    struct Heap {
        Cards cards;
        std::uint64_t hash;  ///< Of those cards in their order.
    };

    State() = default;
    State(const State& other) { *this = other; }
    /// A search spends much of its time here, so the piles that the game does not have are left out.
    State& operator=(const State& other) {
        if (this != &other)
            std::memcpy(static_cast<void*>(this), &other, offsetof(State, piles) + other.pile_count * sizeof(Heap));
        return *this;
    }

    Stack<Cards> top(int pile) const { return {piles[pile].cards, tops[pile].card, tops[pile].run}; }
    Stack<Cards> beneath(const Stack<Cards>& stack) const {
        const Top under = seats[stack.card].under;
        return {stack.cards ^ only<Cards>(stack.card), under.card, under.run};
    }
    /// The card must be in a pile.
    std::uint8_t pile_of(int card) const {
        std::uint8_t pile = 0;
        while (!holds(piles[pile].cards, card)) ++pile;
        return pile;
    }
    /// The cards before a place in the talon.
    int count_before(int place) const { return size_of(talon & (only<Cards>(place) - 1)); }
    /// The place of the waste's top card; or, with no waste, of the stock's.
    int top_place() const {
        Cards rest = talon;
        for (int before = waste - 1; before > 0; --before) rest &= rest - 1;
        return first_of(rest);
    }

    Fingerprint sum;
    Cards off;
    Cards next;     ///< Those that could go off.
    Cards exposed;  ///< The top cards of the piles.
    Cards cells;
    Cards open;   ///< An open reserve.
    Cards talon;  ///< The stock and the waste, by their places in the order of drawing.
    std::uint32_t spaces;
    std::uint16_t redeals;
    std::uint16_t numbers_drawn;  ///< For shuffled redeals, while one is to come.
    int cost;                     ///< Of the piles.
    std::uint8_t stacked;
    std::uint8_t waste;
    std::uint8_t pass;
    std::uint8_t hole;
    std::uint8_t duty;   ///< The pile that the next move must build on,
    bool may_prepare;    ///< unless it brings down another card that waits.
    std::uint8_t focus;  ///< The pile that the next move must take from or build on. It is not in the key.
    std::uint32_t pile_count;
    std::array<Top, most_piles> tops;
    std::array<Seat, deck_size + (sizeof(Cards) > sizeof(OneDeck) ? second_deck : 0)> seats;
    std::array<Heap, most_piles> piles;
};

}  // namespace patience::described::piles
