#include "games/described/text/blind_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "games/described/text/notation.hpp"

namespace patience::described {

BlindGame::BlindGame(const View& written)
    : table_(written.table()), unseen_(written.unseen()), is_dealt_(written.is_whole()) {
    if (is_dealt_ || !unseen_.empty()) return;
    // It lacks only the seed of its redeals.
    const View hidden = View::of(table_);
    table_ = hidden.table();
    unseen_ = hidden.unseen();
}

std::string BlindGame::awaited() const {
    Position table = table_;
    const Card* card = turned_card(table, shown_in_waste_);
    if (card == nullptr) return "";
    const auto holds_it = [&](const std::vector<Card>& cards) {
        return std::ranges::any_of(cards, [&](const Card& other) { return &other == card; });
    };
    if (const auto pile = std::ranges::find_if(table.piles, holds_it, &Pile::cards); pile != table.piles.end())
        return fmt::format("on P{}", pile - table.piles.begin() + 1);
    for (std::size_t place = 0, row = 0, first = 0; place < table.places.size(); ++place) {
        if (place == first + table.rules->rows_of_spread()[row]) first = place, ++row;
        if (const std::optional<Card>& own = table.places[place]; own && &*own == card)
            return fmt::format("in row {}, at place {}", row + 1, place - first + 1);
    }
    if (holds_it(table.stock)) return "on the stock";
    return holds_it(table.waste) ? "in the waste" : holds_it(table.reserve) ? "on the reserve" : "in the hole";
}

std::vector<std::string> BlindGame::play(std::string_view typed) {
    return plain_moves(tabletop::play_typed_moves(typed, [&](const tabletop::TypedMove& move) -> OpenGame::Moves {
        if (move.from.starts_with('=')) return {name(parse_card(move.from.substr(1)))};
        if (const std::string place = awaited(); !place.empty())
            throw InputError(fmt::format("first say which card turned up {}, as in =9D", place));
        return {play(parse_move(view().table(), move))};
    }));
}

std::string BlindGame::play(Move move) {
    std::string spelling = to_text(move, view().table());
    shown_in_waste_ = shown_in_waste(table_, move);
    // A redeal that cannot be foreseen turns the cards that it gathers into unseen ones.
    std::vector<Card> gathered = move == Move::redeal() ? table_.cards_in_play() : std::vector<Card>();
    table_.play(move);
    for (const Card card : gathered.empty() ? gathered : table_.cards_in_play()) {
        if (const auto kept = std::ranges::find(gathered, card); kept != gathered.end()) gathered.erase(kept);
    }
    unseen_.insert(unseen_.end(), gathered.begin(), gathered.end());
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
