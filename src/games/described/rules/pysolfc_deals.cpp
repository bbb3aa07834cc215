#include "games/described/rules/pysolfc_deals.hpp"

#include <algorithm>

namespace patience::described {
namespace {

/// A card to each pile from the first to the last, which count from 1; so many times.
struct Rows {
    int first;
    int last;
    int times = 1;
};

struct Way {
    std::vector<Rows> rows;
    int reserve = 0;
    int cards_out = 0;
    int cells_filled = 0;
    int decks = 1;
    Goal goal = Goal::foundations;
    /// Where games with one layout are dealt in two ways.
    bool (*suits)(const Rules&) = [](const Rules&) { return true; };

    std::vector<int> order() const {
        std::vector<int> piles;
        for (const auto [first, last, times] : rows) {
            const int length = std::abs(last - first) + 1;
            for (int card = 0; card < times * length; ++card)
                piles.push_back(first - 1 + card % length * (last < first ? -1 : 1));
        }
        return piles;
    }
};

/// Rows that each start a pile further right, from `first` to `last_start`; and then some others.
std::vector<Rows> stairs(int first, int last_start, int piles, const std::vector<Rows>& then = {}) {
    std::vector<Rows> rows;
    for (; first <= last_start; ++first) rows.push_back({first, piles});
    rows.insert(rows.end(), then.begin(), then.end());
    return rows;
}

bool lists_its_piles(const Rules& rules) {
    return !rules.pile_sizes.empty();
}

bool is_canister(const Rules& rules) {
    const bool is_british = rules.build_by == Suiting::alternate_colours && rules.spaces == Spaces::kings;
    return rules.cells == 0 && (rules.move == Movable::runs || is_british);
}

/// The first that fits is taken. Numbered deals never change, so a new way goes last, and only for a layout that
/// has none.
const std::vector<Way>& ways() {
    constexpr Goal whole_suits = Goal::whole_suits;
    static const std::vector<Way> all{
        {.rows = {{1, 8, 6}, {3, 6}}, .suits = is_canister},
        {.rows = {{1, 8, 6}, {1, 4}}},                                       // FreeCell, Streets and Alleys
        {.rows = {{1, 8, 6}}, .cells_filled = 4},                            // Eight Off
        {.rows = {{1, 10, 5}}, .cells_filled = 2},                           // Seahaven Towers
        {.rows = {{1, 8, 6}}, .cards_out = 4},                               // Beleaguered Castle
        {.rows = {{1, 10, 5}, {1, 2}}},                                      // Fortress
        {.rows = {{1, 13, 4}}},                                              // Castles in Spain, Baker's Dozen
        {.rows = {{1, 12, 4}}, .cards_out = 4},                              // Indefatigable
        {.rows = {{1, 17, 2}, {1, 18}}},                                     // Fan
        {.rows = {{1, 6, 6}}, .reserve = 16},                                // Flower Garden
        {.rows = stairs(1, 8, 10)},                                          // Somerset
        {.rows = stairs(1, 7, 9), .reserve = 6, .cards_out = 4},             // Raglan
        {.rows = stairs(2, 9, 9, {{1, 9}}), .reserve = 7},                   // King Albert
        {.rows = stairs(2, 8, 8, {{1, 8}}), .reserve = 16},                  // Northwest Territory
        {.rows = {{7, 2}, {7, 3}, {7, 4}, {7, 5}, {7, 6}, {7, 7}, {7, 1}}},  // Klondike
        {.rows = {{1, 7, 3}}},                                               // Easthaven
        {.rows = stairs(2, 7, 7, {{2, 7, 4}, {1, 7}})},                      // Yukon
        {.rows = {{4, 1}}, .reserve = 13, .cards_out = 1},                   // Canfield
        {.rows = {{3, 1}}, .reserve = 12, .cards_out = 1},                   // Chameleon
        {.rows = {{8, 1}}, .reserve = 20, .cards_out = 1, .decks = 2},       // American Toad
        {.rows = {{1, 12}}, .cards_out = 4},                                 // Fortune's Favor
        {.rows = {{1, 7, 5}}, .cards_out = 1, .goal = Goal::hole},           // Golf
        {.rows = {{1, 17, 3}}, .cards_out = 1, .goal = Goal::hole},          // Black Hole
        {.rows = {{1, 10, 4}}, .decks = 2},                                  // Forty Thieves
        {.rows = {{1, 12, 3}}, .decks = 2},                                  // Limited
        {.rows = {{1, 9, 4}}, .decks = 2},                                   // Maria
        {.rows = stairs(2, 9, 9, {{1, 9}}), .decks = 2},                     // Gargantua
        {.rows = {{1, 10, 4}, {1, 1}, {4, 4}, {7, 7}, {10, 10}, {1, 10}}, .decks = 2, .goal = whole_suits},  // Spider
        {.rows = stairs(2, 7, 7, {{1, 7}}), .goal = whole_suits},  // Spiderette
        {.rows = {{1, 7, 3}}, .goal = whole_suits},                // Will o' the Wisp
        {.rows = {{1, 9}, {1, 8}, {1, 7}, {1, 6}, {1, 5}, {1, 4}, {1, 3}, {1, 10}}, .goal = whole_suits},  // Simon
        {.rows = {{1, 13, 8}}, .decks = 2, .goal = whole_suits},                                           // Mrs Mop
        {.rows = {{1, 16, 3}}, .cards_out = 4},                                                            // Trefoil
        {.rows = {{1, 7, 7}}, .goal = whole_suits},                                                        // Scorpion
        {.rows = {{1, 8, 3}}, .decks = 2},                                                                 // Gypsy
        {.rows = {{1, 4}}, .goal = Goal::discards},                                                        // Aces Up
        {.rows = {{1, 5}}, .goal = Goal::discards},                                                        // Aces Up 5
        {.rows = {{1, 10, 5}}, .reserve = 2, .goal = whole_suits},                // Three Blind Mice
        {.rows = {{1, 7, 4}}},                                                    // Australian Patience
        {.rows = {{1, 7, 7}, {1, 1}, {4, 4}, {7, 7}}, .suits = lists_its_piles},  // Tuxedo
        {.rows = {{1, 10, 3}}},                                                   // Westcliff
        {.rows = {{1, 6, 3}}, .cards_out = 4},                                    // Blind Alleys
        {.rows = {{1, 10, 4}}},                                                   // Big Forty
        {.rows = {{1, 10, 4}}, .cards_out = 4},                                   // Ali Baba
        {.rows = {{1, 10, 5}}, .decks = 2},                                       // Elba
        {.rows = {{1, 12}}, .decks = 2},                                          // Busy Aces
        {.rows = {{1, 10, 3}}, .decks = 2},                                       // Indian
        {.rows = stairs(2, 8, 8, {{1, 8}}), .decks = 2},                          // Carlton
    };
    return all;
}

}  // namespace

std::optional<std::vector<int>> pysolfc_order(const Rules& rules) {
    if (rules.has_spread()) {
        constexpr int cards_of_pyramid = 28;
        const bool is_known = rules.shape.size() > 0 ? rules.shape.size() == cards_of_pyramid : rules.row_length == 0;
        return is_known && rules.ranks == rank_count ? std::optional(std::vector<int>()) : std::nullopt;
    }
    const std::vector<int> wanted = rules.dealt_sizes();
    for (const Way& way : ways()) {
        if (rules.ranks != rank_count || way.decks != rules.decks || way.goal != rules.goal ||
            way.reserve != rules.reserve || way.cards_out != rules.cards_out() ||
            way.cells_filled != rules.cells_filled || !way.suits(rules))
            continue;
        const std::vector<int> order = way.order();
        std::vector<int> sizes(std::ranges::max(order) + 1);
        for (const int pile : order) ++sizes[pile];
        // Sizes that the rules give pile by pile are kept in their order.
        const bool may_be_reordered = rules.pile_sizes.empty() && rules.face_down.empty();
        if (may_be_reordered ? std::ranges::is_permutation(sizes, wanted) : sizes == wanted) return order;
    }
    return std::nullopt;
}

}  // namespace patience::described
