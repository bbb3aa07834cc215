#pragma once

#include <vector>

#include "games/described/engines/piles/card_tables.hpp"
#include "games/described/engines/piles/state.hpp"
#include "games/described/engines/piles/weights.hpp"
#include "games/described/search/techniques.hpp"

namespace patience::described::piles {

/// All that stays the same throughout one search.
template <typename Cards>
struct Context {
    Rules rules;
    CardTables tables;
    Techniques techniques{};
    Shortcuts shortcuts{};
    Weights weights{};

    Cards deck = 0;
    /// The cards that started in those places. The talon is the waste and then the stock, in the order of drawing.
    std::vector<std::uint8_t> talon{};
    std::vector<std::uint8_t> reserve{};
    Cards stock_as_reserve = 0;
    /// The cards whose suits the keys hold; and for each card, the first that they do not tell it from.
    Cards suited = 0;
    std::array<std::uint8_t, card_numbers> likeness{};

    static Cards from_table(const CardTables::ByCard& table, int card) {
        return in_each_deck<Cards>(table[sizeof(Cards) == sizeof(OneDeck) ? card : card % second_deck]);
    }
    bool fits(int card, const Stack<Cards>& under, const CardTables::ByCard& table) const {
        return under.run != 0 && holds(from_table(table, under.card), card);
    }
    /// They are found without a branch for each.
    PileSet piles_holding(const State<Cards>& state, Cards cards) const {
        PileSet piles = 0;
        for (int pile = 0; pile < rules.piles; ++pile) piles |= PileSet{(state.piles[pile].cards & cards) != 0} << pile;
        return piles;
    }
    bool piles_are_alike(const State<Cards>& state) const {
        return techniques.symmetry && state.redeals == 0 && (state.talon == 0 || !rules.deals_to_piles());
    }
};

}  // namespace patience::described::piles
