#include "games/described/language/solvitaire_deal.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/text.hpp"
#include "job/json_input.hpp"

namespace patience::described {

namespace {

const Json& list_in(const Json& value) {
    if (!value.is_array()) throw InputError(in_quotes(value.dump()) + " is not a list");
    return value;
}

std::vector<Card> cards_in(const Json& value) {
    if (value.is_string()) return {json_card(value)};
    std::vector<Card> cards;
    for (const Json& item : list_in(value)) cards.push_back(json_card(item));
    return cards;
}

/// A card whose suit is in lower case lies face down.
int hidden_in(const Json& pile) {
    const auto is_hidden = [](const Json& card) {
        return card.is_string() &&
               std::string_view("shcd").find(card.get<std::string>().back()) != std::string_view::npos;
    };
    const auto first_up = std::find_if_not(pile.begin(), pile.end(), is_hidden);
    if (std::any_of(first_up, pile.end(), is_hidden))
        throw InputError("a face-down card, with its suit in lower case, lies on one that is face up");
    return static_cast<int>(first_up - pile.begin());
}

/// The list has every card on the foundations, from the lowest.
void add_foundations(WrittenPosition& written, const std::vector<Card>& cards, const Rules& rules) {
    Position piles(rules);
    if (!rules.base && !cards.empty()) written.base = piles.base = cards.front().rank();
    std::vector<Card>& tops = written.foundations.emplace(WrittenPosition::Row{written.place}).cards;
    for (const Card card : cards) {
        const auto under = std::ranges::find_if(tops, [&](Card top) {
            return top.suit() == card.suit() && piles.height_for(top) + 1 == piles.height_for(card);
        });
        (under != tops.end() ? *under : tops.emplace_back()) = card;
    }
}

}  // namespace

WrittenPosition solvitaire_deal(const Json& object, const Place& place, const Rules& rules, const Remarks& remarks) {
    const std::vector<std::string> keys{"tableau piles", "foundations", "cells", "hole", "reserve", "stock", "waste"};
    WrittenPosition written{place};
    for (const auto& [key, value] : object.items()) {
        if (key == "tableau piles") {
            for (const Json& pile : list_in(value)) {
                written.piles.push_back({place, cards_in(list_in(pile))});
                written.hidden.push_back(rules.hides_cards() ? hidden_in(pile) : 0);
            }
        } else if (key == "cells") {
            auto& cells = written.cells.emplace();
            for (const Json& cell : list_in(value))
                cells.push_back(cell == Json("") || cell.is_null() ? std::nullopt : std::optional(json_card(cell)));
        } else if (key == "foundations") {
            add_foundations(written, cards_in(value), rules);
        } else if (std::ranges::count(keys, key) > 0) {
            auto& row = key == "hole"      ? written.hole
                        : key == "reserve" ? written.reserve
                        : key == "stock"   ? written.stock
                                           : written.waste;
            row = {place, cards_in(value)};
        } else if (!value.empty()) {
            throw InputError(fmt::format("this game has no {}{}", in_quotes(key), suggestion(key, keys)));
        }
    }
    if (rules.hides_cards() && std::ranges::count(written.hidden, 0) == std::ssize(written.hidden))
        remarks.add(
            place,
            "taking every card as face up, as Solvitaire does; a suit in lower case marks one that is face down");
    return written;
}

}  // namespace patience::described
