#include "games/described/text/written_position.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "games/described/text/card_count.hpp"

namespace patience::described {

namespace {

using tabletop::Row;
using tabletop::Table;

/// Without a row of its own, the foundations are as they are dealt. Returns the unseen cards.
std::vector<Card> fill_foundations(Position& position, const Table& written, CardCount count) {
    const Rules& rules = *position.rules;
    const Place& place = written.foundations ? written.foundations->place : written.place;
    std::vector<Card> tops = written.foundations   ? written.foundations->cards
                             : count.unseen() == 0 ? count.missing()
                                                   : std::vector<Card>();
    const bool are_first_cards = std::ssize(tops) == rules.cards_out() &&
                                 std::ranges::count(tops, position.base, &Card::rank) == rules.cards_out();
    if (!written.foundations && !are_first_cards)
        count.require_none_missing(
            place, ". If cards are off, add a row with the top card of each foundation, as in 'Foundations: 2S AH'");
    // A base card can begin only its own suit's foundation, so those go first.
    std::ranges::stable_sort(tops, {}, [&](Card top) { return position.height_for(top) > 0; });
    for (const Card top : tops) {
        CardCount(position).add(top, place);
        std::size_t index = 0;
        const bool covers_base = position.height_for(top) > 0;
        const auto is_taken = [&] {
            // Unless they are built in suit, it is their absent base cards that show which foundations are begun.
            const bool lacks_base = covers_base && rules.foundations_by != Suiting::same_suit &&
                                    std::ranges::count(count.missing(), position.foundation_card(index, 0)) == 0;
            return position.foundations[index] > 0 || !position.belongs_on(index, top) || lacks_base;
        };
        while (index < position.foundations.size() && is_taken()) ++index;
        if (index == position.foundations.size())
            throw InputError(
                place, fmt::format("there is no foundation left for {}; give only the top card of each", to_text(top)));
        position.foundations[index] = position.height_for(top) + 1;
        position.cards_off += position.foundations[index];
        if (rules.foundations_by != Suiting::same_suit) position.foundation_tops[index] = top;
        if (rules.goal == Goal::whole_suits && position.foundations[index] < rules.ranks)
            throw InputError(place, "only whole suits come off; give the highest card of each");
        if (count.unseen() > 0 && rules.foundations_by != Suiting::same_suit && position.foundations[index] > 2)
            throw InputError(place,
                             "these foundations are not built in suit, so their cards cannot be told from the unseen "
                             "ones; give the fresh deal, and the moves with --play");
        count.add(top, place);
        if (covers_base) count.add(position.foundation_card(index, 0), place);
    }
    for (std::size_t index = 0; index < position.foundations.size(); ++index) {
        for (int height = 1; height + 1 < position.foundations[index]; ++height) {
            const std::vector<Card> missing = count.missing();
            const auto buried = std::ranges::find_if(missing, [&](Card card) {
                return position.height_for(card) == height && position.belongs_on(index, card);
            });
            count.add(buried != missing.end() ? *buried : position.foundation_card(index, height), place);
        }
    }
    count.require_none_missing(place, "");
    return count.missing();
}

/// With a random base, the one that accounts for every card.
View with_foundations(const Position& position, const Table& written, const CardCount& count) {
    const std::optional<Rank> base = written.base ? written.base : position.rules->base;
    if (base && (value_of(*base) > position.rules->ranks || position.rules->base.value_or(*base) != *base))
        throw InputError(written.place, fmt::format("the base of this game is not the {}", name_of(*base)));
    std::vector<View> readings;
    std::string refusal;
    for (int value = 1; value <= position.rules->ranks; ++value) {
        Position reading = position;
        reading.base = rank_of_value(value);
        if (base && *base != reading.base) continue;
        try {
            const std::vector<Card> unseen = fill_foundations(reading, written, count);
            readings.emplace_back(reading, unseen);
        } catch (const InputError&) {
            if (base) throw;
            refusal = "no rank of base accounts for every card; add a row such as 'Base: 7' to be told which are wrong";
        }
    }
    if (readings.size() == 1) return readings.front();
    throw InputError(written.place,
                     readings.empty() ? refusal : "the foundations' base cannot be told; add a row such as 'Base: 7'");
}

void refuse_unseen_in(const std::optional<Row>& gone) {
    if (gone && !std::ranges::all_of(gone->cards, &Card::is_seen))
        throw InputError(gone->place, "a card that has gone there has been seen, so it cannot be ??; name it");
}

View with_hole(Position position, const Table& written, CardCount count) {
    constexpr const char* list_them =
        ". List every card that has gone to the hole, with its top card last, as in 'Hole: 6S 7H'";
    refuse_unseen_in(written.hole);
    if (count.unseen() > 0 && !written.hole)
        throw InputError(written.place, std::string("the table has no hole") + list_them);
    std::vector<Card> cards = written.hole ? written.hole->cards : count.missing();
    if (written.hole ? cards.empty()
                     : cards.size() != 1 || position.rules->hole_card.value_or(cards.front()) != cards.front()) {
        count.require_none_missing(written.place, ". Give the hole's top card in a row such as 'Hole: 7H'");
        throw InputError(written.place, "there is no card in the hole");
    }
    for (const Card card : cards) count.add(card, written.hole ? written.hole->place : written.place);
    position.hole = cards.back();
    if (count.unseen() > 0) {
        count.require_none_missing(written.place, list_them);
        position.cards_off = static_cast<int>(cards.size());
        return {position, count.missing()};
    }
    position.cards_off = static_cast<int>(cards.size() + count.missing().size());
    if (written.cards_off.value_or(static_cast<int>(cards.size())) != position.cards_off)
        count.require_none_missing(
            written.place, fmt::format(". If they are all in the hole, say 'Cards off: {}'", position.cards_off));
    return {position, {}};
}

/// The foundations' cards are listed from the lowest.
void keep_top_cards(Table& table, const Rules& rules) {
    Position bare(rules);
    std::vector<Card>& tops = table.foundations.value().cards;
    if (!rules.base && !tops.empty()) table.base = bare.base = tops.front().rank();
    for (const Card card : std::exchange(tops, {})) {
        const auto under = std::ranges::find_if(tops, [&](Card top) {
            return top.suit() == card.suit() && bare.height_for(top) + 1 == bare.height_for(card);
        });
        (under != tops.end() ? *under : tops.emplace_back()) = card;
    }
}

View with_discards(Position position, const Table& written, CardCount count) {
    refuse_unseen_in(written.discards);
    for (const Card card : written.discards.value_or(Row()).cards)
        count.add(card, written.discards.value_or(Row()).place);
    position.cards_off = position.rules->cards() - static_cast<int>(position.cards_in_play().size());
    if (written.discards || count.unseen() > 0 || written.cards_off != position.cards_off) {
        count.require_none_missing(
            written.place,
            count.unseen() > 0 || written.discards
                ? ". List the cards that have gone, as in 'Discards: 6S 7H'"
                : fmt::format(". If they have all been discarded, say 'Cards off: {}'", position.cards_off));
    }
    const std::vector<Card> unseen = count.unseen() > 0 ? count.missing() : std::vector<Card>();
    const auto aces = [](const std::vector<Card>& cards) {
        return std::ranges::count_if(cards, [](Card card) { return card.is_seen() && card.rank() == Rank::ace; });
    };
    if (position.rules->goal == Goal::discards && aces(position.cards_in_play()) + aces(unseen) != suit_count)
        throw InputError(written.place, "an Ace is never discarded, so all four must be there");
    return {position, unseen};
}

/// With gaps, the Aces may be left in them. A row of piles can have any cards.
View with_rows(Position position, const Table& written, CardCount count) {
    if (position.rules->goal == Goal::sequences) {
        for (const Card card : count.missing()) {
            if (card.rank() == Rank::ace) count.add(card, written.place);
        }
        count.require_none_missing(written.place, "");
        for (std::optional<Card>& card : position.places) {
            if (card && card->is_seen() && card->rank() == Rank::ace) card.reset();
        }
    }
    position.settle();
    return {position, {}};
}

/// A pack with fewer suits can have any of them.
void choose_suits(Position& position, const Table& table) {
    const Rules& rules = *position.rules;
    std::set<Suit> suits;
    std::size_t seen = 0;
    std::vector<Row> rows = table.piles;
    for (const std::optional<Row>& row : {table.foundations, table.reserve, table.stock, table.waste})
        rows.push_back(row.value_or(Row()));
    for (const std::optional<Card>& cell : table.cells.value_or(position.cells))
        rows.back().cards.push_back(cell.value_or(Card::unseen()));
    for (const Row& row : rows) {
        for (const Card card : row.cards) {
            if (card.is_seen()) suits.insert(card.suit()), ++seen;
        }
    }
    const bool has_too_few =
        std::cmp_greater(seen, suits.size() * rules.ranks * rules.copies()) && std::ssize(suits) != 3;
    if (rules.goal == Goal::whole_suits &&
        (std::ssize(suits) > rules.suits || (has_too_few && std::ssize(suits) < rules.suits))) {
        throw OtherSuits(
            table.place,
            fmt::format(
                "this deal has {}, and this game has {}. Choose a game such as {}, or give --set rules.suits={}",
                counted(suits.size(), "suit"), rules.suits,
                suits.size() == 1   ? "spider-1-suit"
                : suits.size() == 2 ? "spider-2-suits"
                                    : "spider",
                std::bit_ceil(suits.size())),
            static_cast<int>(std::bit_ceil(suits.size())));
    }
    for (int suit = 0; std::ssize(suits) < rules.suits; ++suit) suits.insert(static_cast<Suit>(suit));
    position.use_suits(std::vector(suits.begin(), suits.end()));
}

void lay_out_spread(Position& position, const Table& table, CardCount& count) {
    const Rules& rules = *position.rules;
    const auto require = [&](bool holds, const std::string& cause) {
        if (!holds) throw InputError(table.place, cause);
    };
    const bool closes_up = rules.goal == Goal::one_pile;
    require(closes_up ? !table.places.empty() && table.places.size() <= position.places.size()
                      : table.places.size() == position.places.size(),
            fmt::format("its rows have {}, and this game's have {}", counted(table.places.size(), "place"),
                        position.places.size()));
    position.places = table.places;
    for (std::size_t place = 0; place < table.places.size(); ++place) {
        if (const std::optional<Card> card = table.places[place]) count.add(*card, table.place);
        require(table.places[place] || !closes_up, "this game's row closes up, and so has no gaps");
        require(table.places[place] || !position.is_covered(place),
                "a card has gone from under one that still covers its place");
    }
}

void turn_face_down(Position& position, const Table& written) {
    const Rules& rules = *position.rules;
    const std::vector<int> dealt = rules.dealt_sizes();
    const bool is_as_dealt = std::ranges::equal(position.piles, dealt, {}, &Pile::size);
    const auto up_to_last_unseen = [](const Pile& pile) {
        return static_cast<int>(pile.cards.rend() - std::find(pile.cards.rbegin(), pile.cards.rend(), Card::unseen()));
    };
    const bool is_marked = written.marks_hidden || std::ranges::any_of(position.piles, up_to_last_unseen);
    if (!is_marked && rules.hides_cards() && !is_as_dealt)
        throw InputError(written.place,
                         "this is not a fresh deal, so put each pile's face-down cards in brackets, as in (7H 2S) 9D; "
                         "or say 'Face down: none'");
    for (int pile = 0; pile < rules.piles; ++pile) {
        Pile& cards = position.piles[pile];
        cards.hidden = is_marked ? std::max(written.piles[pile].hidden, up_to_last_unseen(cards))
                                 : rules.hidden_in(pile, cards.size());
        if (!cards.cards.empty() && !cards.cards.back().is_seen())
            throw InputError(written.piles[pile].place,
                             "a pile's top card lies face up, so name it. Write each pile from its buried card, as in "
                             "(?? ?\?) 9D, or give --layout top-first");
        if (cards.hidden > 0 && !rules.hides_cards())
            throw InputError(written.piles[pile].place, "this game has no face-down cards");
    }
}

}  // namespace

View view_on(Table table, const Rules& rules) {
    // Some programs call the hole the foundations, or the waste.
    if (rules.goal == Goal::hole && rules.has_spread() && !table.hole) std::swap(table.hole, table.waste);
    if (rules.goal == Goal::hole && !table.hole && table.foundations && table.foundations->cards.size() == 1)
        std::swap(table.hole, table.foundations);
    if (table.foundations && table.lists_every_foundation_card) keep_top_cards(table, rules);
    const auto require = [&](bool holds, const std::string& cause) {
        if (!holds) throw InputError(table.place, cause);
    };
    require(std::ssize(table.piles) == rules.piles,
            fmt::format("the deal has {0}, and this game has {1}. If each line is a pile, write - for an empty one; if "
                        "each column is, give --layout columns",
                        counted(table.piles.size(), "pile"), rules.piles));
    Position position(rules);
    choose_suits(position, table);
    CardCount count(position);
    lay_out_spread(position, table, count);
    const auto cards_of = [&](const std::optional<Row>& row, int most, const char* name) {
        if (!row) return std::vector<Card>();
        if (std::ssize(row->cards) > most)
            throw InputError(row->place,
                             fmt::format("in this game the {} holds at most {}", name, counted(most, "card")));
        for (const Card card : row->cards) count.add(card, row->place);
        return row->cards;
    };
    for (int pile = 0; pile < rules.piles; ++pile)
        position.piles[pile].cards = cards_of(table.piles[pile], rules.cards(), "pile");
    position.reserve = cards_of(table.reserve, rules.reserve, "reserve");
    position.stock = cards_of(table.stock, rules.stock, "stock");
    position.waste =
        cards_of(table.waste, rules.has_waste() ? rules.stock - static_cast<int>(position.stock.size()) : 0, "waste");
    for (std::size_t cell = 0; table.cells && cell < table.cells->size(); ++cell) {
        const std::optional<Card> card = (*table.cells)[cell];
        if (!card) continue;
        require(cell < position.cells.size(), fmt::format("this game has {}", counted(rules.cells, "cell")));
        count.add(*card, table.place);
        position.cells[cell] = card;
    }
    position.pass = table.pass.value_or(1);
    position.redeals_left = table.redeals.value_or(rules.redeals);
    require(position.pass >= 1 && position.pass <= std::max(rules.passes, 1),
            "this game does not have that pass through the stock");
    require(position.redeals_left <= rules.redeals, fmt::format("this game has {}", counted(rules.redeals, "redeal")));
    require(!table.redeals || rules.redeals != Rules::endless,
            "this game's redeals have no limit, so leave out 'Redeals left'");
    require(!table.redeal_seed || rules.shuffles_redeals(), "this game has no shuffled redeals");
    if (position.redeals_left > 0) position.redeal_seed = table.redeal_seed;
    const bool has_discards = rules.goal == Goal::pairs || rules.goal == Goal::discards;
    require(rules.has_foundations() || table.foundations.value_or(Row()).cards.empty(), "this game has no foundations");
    require(rules.goal == Goal::hole || table.hole.value_or(Row()).cards.empty(), "this game has no hole");
    require(has_discards || table.discards.value_or(Row()).cards.empty(), "this game has no discards");

    const View counted_view = rules.has_foundations()    ? with_foundations(position, table, count)
                              : rules.goal == Goal::hole ? with_hole(position, table, count)
                              : has_discards             ? with_discards(position, table, count)
                                                         : with_rows(position, table, count);
    position = counted_view.table();
    require(table.cards_off.value_or(position.cards_off) == position.cards_off,
            fmt::format("the cards off are {}", position.cards_off));
    turn_face_down(position, table);
    position.settle();
    require(turned_card(position) == nullptr, "a card that lies face up is given as ??; name it");
    return {position, counted_view.unseen()};
}

}  // namespace patience::described
