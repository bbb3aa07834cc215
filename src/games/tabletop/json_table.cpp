#include "games/tabletop/json_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/tabletop/row_text.hpp"

namespace patience::tabletop {
namespace {

const Json& list_in(const Json& value) {
    if (!value.is_array()) throw InputError(in_quotes(value.dump()) + " is not a list of cards");
    return value;
}

Card json_card(const Json& value) {
    if (!value.is_string()) throw InputError(in_quotes(value.dump()) + " is not a card");
    std::string text = value.get<std::string>();
    // Solvitaire also takes 11, 12 and 13 for the court cards.
    if (text.size() == 3 && text[0] == '1' && text[1] >= '1' && text[1] <= '3')
        text.replace(0, 2, 1, std::string_view("JQK")[text[1] - '1']);
    return text == "??" ? Card::unseen() : parse_card(text);
}

std::vector<Card> cards_in(const Json& value) {
    if (value.is_string() && cards_seen_in(value.get<std::string>()) != 1 && value.get<std::string>().size() != 3)
        return parse_pile(value.get<std::string>());
    if (value.is_string()) return {json_card(value)};
    std::vector<Card> cards;
    for (const Json& item : list_in(value)) cards.push_back(json_card(item));
    return cards;
}

void add_cards_or_gaps(const Json& list, std::vector<std::optional<Card>>& cards) {
    for (const Json& card : list_in(list))
        cards.push_back(card == Json("") || card.is_null() ? std::nullopt : std::optional(json_card(card)));
}

void add_rows(const Json& rows, const SpreadShape& spread, Table& table) {
    const auto is_as_long = [&](const Json& row, const std::vector<int>& places) {
        return spread.closes_up || row.size() == places.size();
    };
    if (!std::equal(list_in(rows).begin(), rows.end(), spread.rows.begin(), spread.rows.end(), is_as_long))
        throw InputError(R"(these are not the rows of this game; write "" for a gap)");
    for (const Json& row : rows) add_cards_or_gaps(row, table.places);
}

/// A card whose suit is in lower case lies face down.
int hidden_in(const Json& pile) {
    const auto is_hidden = [](const Json& card) {
        return std::string_view("shcd?").find(card.get<std::string>().back()) != std::string_view::npos;
    };
    const auto first_up = std::find_if_not(list_in(pile).begin(), pile.end(), is_hidden);
    if (std::any_of(first_up, pile.end(), is_hidden))
        throw InputError("a face-down card, with its suit in lower case, lies on one that is face up");
    return static_cast<int>(first_up - pile.begin());
}

}  // namespace

Table json_table(const Json& object, const Place& place, const TableShape& shape, const Remarks& remarks) {
    const std::vector<std::string> keys{"tableau piles", "foundations", "cells", "hole", "reserve", "stock", "waste"};
    Table table{.place = place, .marks_hidden = true, .lists_every_foundation_card = true};
    for (const auto& [key, value] : object.items()) {
        if (key == "tableau piles") {
            for (const Json& pile : list_in(value))
                table.piles.push_back({place, cards_in(pile), shape.hides_cards ? hidden_in(pile) : 0});
        } else if (key == "cells") {
            add_cards_or_gaps(value, table.cells.emplace());
        } else if (key == (shape.spread.closes_up ? "accordion" : "sequences") && !shape.spread.rows.empty()) {
            add_rows(shape.spread.closes_up ? Json::array({value}) : value, shape.spread, table);
        } else if (key == "foundations" || (key == "foundation" && !object.contains("foundations"))) {
            std::vector<Card>& cards = table.foundations.emplace(Row{place}).cards;
            for (const Json& item : value) std::ranges::copy(cards_in(item), std::back_inserter(cards));
        } else if (std::ranges::count(keys, key) > 0) {
            auto& row = key == "hole"      ? table.hole
                        : key == "reserve" ? table.reserve
                        : key == "stock"   ? table.stock
                                           : table.waste;
            row = {place, cards_in(value)};
        } else if (!value.empty()) {
            throw InputError(fmt::format("this game has no {}{}", in_quotes(key), suggestion(key, keys)));
        }
    }
    if (shape.hides_cards && shape.spread.rows.empty() &&
        std::ranges::count(table.piles, 0, &Row::hidden) == std::ssize(table.piles))
        remarks.add(
            place,
            "taking every card as face up, as Solvitaire does; a suit in lower case marks one that is face down");
    return table;
}

}  // namespace patience::tabletop
