#include "games/described/text/written_position.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/text.hpp"

namespace patience::described {

namespace {

using tabletop::Row;
using tabletop::Table;

/// Counts the cards that are accounted for.
class CardCount {
public:
    explicit CardCount(const Rules& rules) : rules_(rules) {}

    void add(Card card, const Place& place) {
        if (!card.is_seen()) return void(++unseen_);
        if (value_of(card.rank()) > rules_.ranks)
            throw InputError(place, fmt::format("this game's deck has no {}", to_text(card)));
        if (++copies_[card.index()] > rules_.decks)
            throw InputError(place,
                             fmt::format("{} is there {}", to_text(card), rules_.decks == 1 ? "twice" : "three times"));
    }

    std::size_t unseen() const { return unseen_; }

    std::vector<Card> missing() const {
        std::vector<Card> cards;
        for (int index = 0; index < deck_size; ++index) {
            if (value_of(Card::at(index).rank()) <= rules_.ranks)
                cards.insert(cards.end(), rules_.decks - copies_[index], Card::at(index));
        }
        return cards;
    }

private:
    const Rules& rules_;
    std::array<int, deck_size> copies_{};
    std::size_t unseen_ = 0;
};

void require_none_missing(const CardCount& count, const Place& place, const std::string& advice) {
    const std::vector<Card> missing = count.missing();
    if (missing.size() == count.unseen()) return;
    if (count.unseen() == 0) throw InputError(place, fmt::format("the deal lacks {}{}", to_text(missing), advice));
    throw InputError(place, fmt::format("the table has {} ??, but {} not named{}{}{}", count.unseen(),
                                        counted(missing.size(), "card is", "cards are"), missing.empty() ? "" : ": ",
                                        to_text(missing), missing.size() > count.unseen() ? advice : ""));
}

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
        require_none_missing(
            count, place,
            ". If cards are off, add a row with the top card of each foundation, as in 'Foundations: 2S AH'");
    // A base card can begin only its own suit's foundation, so those go first.
    std::ranges::stable_sort(tops, {}, [&](Card top) { return position.height_for(top) > 0; });
    for (const Card top : tops) {
        CardCount(rules).add(top, place);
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
    require_none_missing(count, place, "");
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

View with_hole(Position position, const Table& written, CardCount count) {
    constexpr const char* list_them =
        ". List every card that has gone to the hole, with its top card last, as in 'Hole: 6S 7H'";
    if (count.unseen() > 0 && !written.hole)
        throw InputError(written.place, std::string("the table has no hole") + list_them);
    std::vector<Card> cards = written.hole ? written.hole->cards : count.missing();
    if (written.hole ? cards.empty()
                     : cards.size() != 1 || position.rules->hole_card.value_or(cards.front()) != cards.front()) {
        require_none_missing(count, written.place, ". Give the hole's top card in a row such as 'Hole: 7H'");
        throw InputError(written.place, "there is no card in the hole");
    }
    for (const Card card : cards) count.add(card, written.hole ? written.hole->place : written.place);
    position.hole = cards.back();
    if (count.unseen() > 0) {
        require_none_missing(count, written.place, list_them);
        position.cards_off = static_cast<int>(cards.size());
        return {position, count.missing()};
    }
    position.cards_off = static_cast<int>(cards.size() + count.missing().size());
    if (written.cards_off.value_or(static_cast<int>(cards.size())) != position.cards_off)
        require_none_missing(count, written.place,
                             fmt::format(". If they are all in the hole, say 'Cards off: {}'", position.cards_off));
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

/// A pack for Spider has eight sets of cards, whatever its suits.
void refuse_fewer_suits(const Table& table, const Rules& rules) {
    std::set<Suit> suits;
    for (const Row& pile : table.piles) {
        if (std::ranges::count(pile.cards, Card::unseen()) > 0) return;
        std::ranges::transform(pile.cards, std::inserter(suits, suits.end()), &Card::suit);
    }
    const auto is_whole = [&](const std::optional<Row>& stock) {
        return stock && std::ssize(stock->cards) == rules.stock;
    };
    if (rules.goal == Goal::whole_suits && suits.size() <= 2 && !table.foundations && is_whole(table.stock))
        throw InputError(table.place, fmt::format("this deal has {}, and Spider is supported only in four",
                                                  counted(suits.size(), "suit")));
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
            throw InputError(
                written.piles[pile].place,
                "a pile's top card lies face up, so name it; write each pile from its buried card, as in (?"
                "? ?"
                "?) 9D");
        if (cards.hidden > 0 && !rules.hides_cards())
            throw InputError(written.piles[pile].place, "this game has no face-down cards");
    }
}

}  // namespace

View view_on(Table table, const Rules& rules) {
    // Some programs call the hole the foundations.
    if (rules.goal == Goal::hole && !table.hole && table.foundations && table.foundations->cards.size() == 1)
        std::swap(table.hole, table.foundations);
    if (table.foundations && table.lists_every_foundation_card) keep_top_cards(table, rules);
    const auto require = [&](bool holds, const std::string& cause) {
        if (!holds) throw InputError(table.place, cause);
    };
    require(std::ssize(table.piles) == rules.piles,
            fmt::format("the deal has {0}, and this game has {1}. If each line is a pile, write - for an empty one; if "
                        "each column is, put the line 'P1 P2 ... P{1}' above them",
                        counted(table.piles.size(), "pile"), rules.piles));
    refuse_fewer_suits(table, rules);
    Position position(rules);
    CardCount count(rules);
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
    const std::optional<Row>& foreign = rules.goal == Goal::hole ? table.foundations : table.hole;
    require(!foreign || foreign->cards.empty(),
            rules.goal == Goal::hole ? "this game has no foundations" : "this game has no hole");

    const View counted_view =
        rules.goal == Goal::hole ? with_hole(position, table, count) : with_foundations(position, table, count);
    position = counted_view.table();
    require(table.cards_off.value_or(position.cards_off) == position.cards_off,
            fmt::format("the cards off are {}", position.cards_off));
    turn_face_down(position, table);
    position.settle();
    require(turned_card(position) == nullptr, "a card that lies face up is given as ??; name it");
    return {position, counted_view.unseen()};
}

}  // namespace patience::described
