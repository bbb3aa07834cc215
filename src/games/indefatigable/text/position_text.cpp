#include "games/indefatigable/text/position_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "games/tabletop/table_game.hpp"
#include "games/tabletop/table_printer.hpp"
#include "games/tabletop/table_reader.hpp"

namespace patience::indefatigable {
namespace {

using tabletop::Row;
using tabletop::Table;

Table table_of(const Position& position) {
    Table table{.redeals = position.rules().redeals};
    std::vector<Card>& tops = table.foundations.emplace(Row{}).cards;
    for (int suit = 0; suit < suit_count; ++suit) tops.push_back(position.foundation_top(static_cast<Suit>(suit)));
    for (int pile = 0; pile < position.width(); ++pile) {
        const std::span cards = position.cards(pile_at(pile));
        table.piles.push_back({{}, {cards.begin(), cards.end()}});
    }
    return table;
}

/// That of the first pile with a base card, or a card seen before; or the first pile's, if the fault is in no one.
const Place& place_at_fault(const Table& table, const Rules& rules) {
    std::array<bool, deck_size> seen{};
    for (const Row& pile : table.piles) {
        for (const Card card : pile.cards) {
            if (card.rank() == rules.base || std::exchange(seen[card.index()], true)) return pile.place;
        }
    }
    return table.piles.front().place;
}

void check_foundations(const std::vector<Card>& listed, const Position& position) {
    const Rules& rules = position.rules();
    for (int suit = 0; suit < suit_count; ++suit) {
        const Card top = position.foundation_top(static_cast<Suit>(suit));
        int listed_height = 0;
        for (const Card card : listed) {
            if (position.pile_of(card))
                throw InputError(to_text(card) + " is repeated: it is on its foundation and in a pile");
            if (card.suit() == top.suit()) listed_height = std::max(listed_height, rules.height_of(card));
        }
        if (listed_height < rules.height_of(top))
            throw InputError(to_text(top) + " is missing: it is neither in a pile nor on its foundation");
    }
}

void refuse_other_places(const Table& table) {
    if (table.cells && std::ranges::any_of(*table.cells, &std::optional<Card>::has_value))
        throw InputError(table.place, "this game has no free cells");
    for (const auto& [name, row] :
         {std::pair("hole", table.hole), {"reserve", table.reserve}, {"stock", table.stock}, {"waste", table.waste}}) {
        if (row && !row->cards.empty()) throw InputError(row->place, fmt::format("this game has no {}", name));
    }
    for (const Row& pile : table.piles) {
        if (std::ranges::count(pile.cards, Card::unseen()) > 0)
            throw InputError(pile.place, "?? stands for a card that has not been seen, but this game hides none");
        if (pile.hidden > 0) throw InputError(pile.place, "this game has no face-down cards");
    }
}

}  // namespace

std::string to_text(const Position& position) {
    return piles_line(table_of(position));
}

std::string diagram(const Position& position) {
    return fmt::format("{}\n", fmt::join(columns_of(table_of(position)), "\n"));
}

Scene scene_of(const Position& position, const Move* next) {
    const Table table = table_of(position);
    Scene scene{{{}, {}}, false, fmt::format("Redeals left: {}.", position.rules().redeals)};
    for (const Card top : table.foundations.value_or(Row()).cards)
        scene.bands[0].push_back({fmt::format("F{}", scene.bands[0].size() + 1), {{to_text(top)}}});
    for (const Row& pile : table.piles)
        scene.bands[1].push_back({fmt::format("P{}", scene.bands[1].size() + 1), tabletop::tokens_of(pile.cards)});
    if (next == nullptr || next->kind == Move::Kind::redeal) return scene;
    scene.bands[1][index_of(position.pile_of(next->card).value_or(Pile{}))].move_last(1);
    (next->kind == Move::Kind::to_pile ? scene.bands[1][index_of(next->pile)]
                                       : scene.bands[0][static_cast<int>(next->card.suit())])
        .is_target = true;
    return scene;
}

Position position_on(const Table& table, const Rules& rules) {
    if (table.piles.size() != pile_count) {
        throw InputError(
            table.piles.empty() ? table.place : table.piles.front().place,
            fmt::format("the deal has {}, not {}: put / or a line end between piles, and - for an empty one",
                        counted(table.piles.size(), "pile"), pile_count));
    }
    refuse_other_places(table);
    if (table.base.value_or(rules.base) != rules.base)
        throw InputError(table.place, fmt::format("the base of this game is the {}", name_of(rules.base)));
    return reading_at(place_at_fault(table, rules), [&] {
        Piles piles;
        for (const Row& pile : table.piles) piles.push_back(pile.cards);
        const Position position(rules, piles);
        if (table.foundations || table.must_be_fresh)
            check_foundations(table.foundations.value_or(Row()).cards, position);
        return position;
    });
}

std::vector<std::string> read_deals(const Document& document, const Rules& rules, const tabletop::Layout& layout) {
    const tabletop::TableShape shape{.dealt = std::vector(pile_count, cards_in_play / pile_count),
                                     .dealt_hidden = std::vector(pile_count, 0),
                                     .most_cards = cards_in_play,
                                     .copies = 1,
                                     .fits = [&](Card card, Card under) { return builds_on(card, under, rules.build); },
                                     .grows_by_building = true,
                                     .is_written_bare = true};
    std::vector<std::string> deals;
    const auto take = [&](const Table& table) {
        deals.push_back(to_text(position_on(table, rules)));
        if (table.redeals.value_or(rules.redeals) == rules.redeals) return;
        throw InputError(table.piles.front().place,
                         fmt::format("this deal has {} left, and the rules have {}: give --set rules.redeals={}, or "
                                     "remove 'Redeals left' from the file",
                                     counted(*table.redeals, "redeal"), rules.redeals, *table.redeals));
    };
    read_tables(document, shape, layout, {[&](const Table& table) { position_on(table, rules); }, take});
    return deals;
}

}  // namespace patience::indefatigable
