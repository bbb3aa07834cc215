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

/// The cards that are neither in play nor unseen.
std::vector<Card> cards_gone(const View& view) {
    const Position& position = view.table();
    std::array<int, deck_size + 1> elsewhere{};
    for (const std::vector<Card>& cards : {view.unseen(), position.cards_in_play()}) {
        for (const Card card : cards) ++elsewhere[card.index()];
    }
    std::vector<Card> gone;
    for (int index = 0; index < deck_size; ++index) {
        if (value_of(Card::at(index).rank()) <= position.rules->ranks)
            gone.insert(gone.end(), position.rules->decks - elsewhere[index], Card::at(index));
    }
    return gone;
}

Table table_of(const View& view) {
    const Position& position = view.table();
    const Rules& rules = *position.rules;
    Table table{.places = position.places,
                .marks_hidden = rules.hides_cards() && !rules.has_spread(),
                .redeal_seed = position.redeal_seed};
    for (const Pile& pile : position.piles) table.piles.push_back({{}, pile.cards, pile.hidden});
    if (rules.goal == Goal::hole) {
        std::vector<Card> cards = cards_gone(view);
        table.cards_off = rules.cards() - static_cast<int>(position.cards_in_play().size());
        // Which cards have gone there cannot be told from the rest, once some are unseen.
        if (view.unseen().empty()) cards.clear();
        if (const auto top = std::ranges::find(cards, position.hole); top != cards.end()) cards.erase(top);
        cards.push_back(position.hole);
        table.hole = {{}, cards};
    } else if (rules.goal == Goal::pairs || rules.goal == Goal::discards) {
        table.discards = {{}, cards_gone(view)};
    } else if (rules.has_foundations()) {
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
    if (rules.redeals > 0 && rules.redeals != Rules::endless) table.redeals = position.redeals_left;
    return table;
}

tabletop::SpreadShape spread_of(const Rules& rules) {
    tabletop::SpreadShape spread{.closes_up = rules.goal == Goal::one_pile,
                                 .for_hole = rules.goal == Goal::hole && !rules.hole_card ? 1 : 0,
                                 .for_stock = rules.stock};
    auto next = rules.shape.places().begin();
    for (const int size : rules.rows_of_spread()) {
        std::vector<int>& columns = spread.rows.emplace_back();
        for (int place = 0; place < size; ++place)
            columns.push_back(rules.shape.size() > 0 ? (next++)->column : 2 * place);
    }
    return spread;
}

std::vector<std::string> rows_of(const View& view, bool lines_up) {
    return tabletop::rows_of(table_of(view), spread_of(*view.table().rules), lines_up);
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
            .copies = rules.copies(),
            .fits = fits,
            .hides_cards = rules.hides_cards(),
            .stock = rules.stock,
            .draw = rules.has_waste() ? rules.draw : 0,
            .deals_plainly = !rules.sinks && rules.base && rules.reserve + rules.cells_filled == 0 &&
                             (rules.goal != Goal::hole || rules.hole_card),
            .grows_by_building = !rules.deals_to_piles() && rules.redeals == 0 && rules.move != Movable::any_cards,
            .is_written_bare = has_only_piles && !rules.hides_cards() && dealt == std::vector(12, 4),
            .spread = spread_of(rules)};
}

}  // namespace

std::vector<std::string> rows_of(const Position& position) {
    return rows_of({position, {}}, true);
}

std::string diagram(const View& view) {
    return fmt::format("{}\n", fmt::join(rows_of(view, true), "\n"));
}

std::string to_text(const View& view) {
    return fmt::format("{}", fmt::join(rows_of(view, false), " / "));
}

void read_views(const Document& document, const Rules& rules,
                const std::function<void(const View&, const Place&)>& take, const tabletop::Layout& layout) {
    tabletop::read_tables(document, shape_of(rules), layout,
                          {[&](const Table& table) { view_on(table, rules); },
                           [&](const Table& table) { take(view_on(table, rules), table.place); }});
}

void read_positions(const Document& document, const Rules& rules, const std::function<void(const Position&)>& take,
                    const tabletop::Layout& layout) {
    read_views(
        document, rules,
        [&](const View& view, const Place& place) {
            if (!view.unseen().empty())
                throw InputError(place,
                                 "?? stands for a card that has not been seen, and this needs every card. For the best "
                                 "move and its chance, use 'patience odds'");
            if (!view.is_whole())
                throw InputError(
                    place,
                    "its redeals are shuffled, so they cannot be foreseen. Add the row 'Redeals left: 0' to solve it "
                    "without them; or give the deal by its --seed; or, for the best move, use 'patience odds'");
            take(view.table());
        },
        layout);
}

}  // namespace patience::described
