#include "games/described/text/position_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "games/described/text/written_position.hpp"
#include "games/tabletop/table_printer.hpp"
#include "games/tabletop/table_reader.hpp"

namespace patience::described {
namespace {

using tabletop::Row;
using tabletop::Table;

Table table_of(const Position& position) {
    const Rules& rules = *position.rules;
    Table table{.marks_hidden = rules.hides_cards()};
    for (const Pile& pile : position.piles) table.piles.push_back({{}, pile.cards, pile.hidden});
    if (rules.goal == Goal::hole) {
        table.hole = {{}, {position.hole}};
        table.cards_off = position.cards_off;
    } else {
        std::vector<Card>& tops = table.foundations.emplace(Row{}).cards;
        for (std::size_t index = 0; index < position.foundations.size(); ++index) {
            if (const auto top = position.card_moved({spot(Zone::foundation, index), {}})) tops.push_back(*top);
        }
    }
    if (!rules.base) table.base = position.base;
    if (rules.cells > 0) table.cells = position.cells;
    if (rules.reserve > 0) table.reserve = {{}, position.reserve};
    if (rules.stock > 0) table.stock = {{}, position.stock};
    if (rules.has_waste()) table.waste = {{}, position.waste};
    if (rules.passes > 1) table.pass = position.pass;
    if (rules.redeals > 0) table.redeals = position.redeals_left;
    return table;
}

/// Which cards have gone to a hole cannot be told from the rest, once some are unseen.
Table table_of(const View& view) {
    const Position& position = view.table();
    Table table = table_of(position);
    if (!table.hole || view.unseen().empty()) return table;
    std::array<int, deck_size + 1> elsewhere{};
    const auto count = [&](std::span<const Card> cards) {
        for (const Card card : cards) ++elsewhere[card.index()];
    };
    for (const auto* cards : {&view.unseen(), &position.reserve, &position.stock, &position.waste}) count(*cards);
    count(table.hole->cards);
    for (const Pile& pile : position.piles) count(pile.cards);
    for (const std::optional<Card>& cell : position.cells) ++elsewhere[cell.value_or(Card::unseen()).index()];
    std::vector<Card>& hole = table.hole->cards;
    for (int index = 0; index < deck_size; ++index) {
        if (value_of(Card::at(index).rank()) <= position.rules->ranks)
            hole.insert(hole.end() - 1, position.rules->decks - elsewhere[index], Card::at(index));
    }
    return table;
}

tabletop::TableShape shape_of(const Rules& rules) {
    const std::vector<int> dealt = rules.dealt_sizes();
    std::vector<int> hidden(dealt.size());
    for (int pile = 0; pile < rules.piles; ++pile) hidden[pile] = rules.hidden_in(pile, dealt[pile]);
    const auto fits = [&rules, bare = Position(rules)](Card card, Card under) {
        return card.is_seen() && under.is_seen() && bare.fits(card, under, rules.build_by);
    };
    const bool has_only_piles = rules.cards_in_piles() == rules.cards() - rules.cards_out() && rules.cells == 0;
    return {.dealt = dealt,
            .dealt_hidden = hidden,
            .most_cards = rules.cards() - rules.cards_out(),
            .decks = rules.decks,
            .fits = fits,
            .hides_cards = rules.hides_cards(),
            .has_stock = rules.stock > 0,
            .grows_by_building = !rules.deals_to_piles() && rules.redeals == 0 && rules.move != Movable::any_cards,
            .is_written_bare = has_only_piles && !rules.hides_cards() && dealt == std::vector(12, 4)};
}

}  // namespace

std::vector<std::string> rows_of(const Position& position) {
    return tabletop::rows_of(table_of(position));
}

std::string diagram(const Position& position) {
    return fmt::format("{}\n", fmt::join(rows_of(position), "\n"));
}

std::string to_text(const Position& position) {
    return fmt::format("{}", fmt::join(rows_of(position), " / "));
}

std::string diagram(const View& view) {
    return fmt::format("{}\n", fmt::join(tabletop::rows_of(table_of(view)), "\n"));
}

std::string to_text(const View& view) {
    return fmt::format("{}", fmt::join(tabletop::rows_of(table_of(view)), " / "));
}

void read_views(const Document& document, const Rules& rules,
                const std::function<void(const View&, const Place&)>& take) {
    tabletop::read_tables(document, shape_of(rules),
                          {[&](const Table& table) { view_on(table, rules); },
                           [&](const Table& table) { take(view_on(table, rules), table.place); }});
}

void read_positions(const Document& document, const Rules& rules, const std::function<void(const Position&)>& take) {
    read_views(document, rules, [&](const View& view, const Place& place) {
        if (!view.unseen().empty())
            throw InputError(place,
                             "?? stands for a card that has not been seen, and this needs every card. For the best "
                             "move and its chance, use 'patience odds'");
        take(view.table());
    });
}

}  // namespace patience::described
