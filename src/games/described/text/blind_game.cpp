#include "games/described/text/blind_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "games/described/text/notation.hpp"

namespace patience::described {

std::string BlindGame::awaited() const {
    Position table = table_;
    const Card* card = turned_card(table, shown_in_waste_);
    if (card == nullptr) return "";
    const auto holds_it = [&](const std::vector<Card>& cards) {
        return std::ranges::any_of(cards, [&](const Card& other) { return &other == card; });
    };
    if (const auto pile = std::ranges::find_if(table.piles, holds_it, &Pile::cards); pile != table.piles.end())
        return fmt::format("on P{}", pile - table.piles.begin() + 1);
    return holds_it(table.waste) ? "in the waste" : holds_it(table.reserve) ? "on the reserve" : "in the hole";
}

std::vector<std::string> BlindGame::play(std::string_view typed) {
    return tabletop::play_typed_moves(typed, [&](const tabletop::TypedMove& move) {
        if (move.from.starts_with('=')) return name(parse_card(move.from.substr(1)));
        if (const std::string place = awaited(); !place.empty())
            throw InputError(fmt::format("first say which card turned up {}, as in =9D", place));
        return play(parse_move(view().table(), move));
    });
}

std::string BlindGame::play(Move move) {
    std::string spelling = to_text(move, view().table());
    shown_in_waste_ = shown_in_waste(table_, move);
    table_.play(move);
    return spelling;
}

std::string BlindGame::name(Card card) {
    Card* place = turned_card(table_, shown_in_waste_);
    if (place == nullptr) throw InputError("no card is waiting to be named");
    const auto unseen = std::ranges::find(unseen_, card);
    if (unseen == unseen_.end())
        throw InputError(fmt::format("{} cannot be there; the cards that have not been seen are {}", to_text(card),
                                     to_text(unseen_)));
    unseen_.erase(unseen);
    *place = card;
    return '=' + to_text(card);
}

}  // namespace patience::described
