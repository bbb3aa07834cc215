#include "games/described/engines/pairs/speller.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace patience::described::pairs {

std::optional<Spot> Speller::showing(Card card) const {
    const auto place = std::find(position_.places.begin(), position_.places.end(), card) - position_.places.begin();
    for (const Spot where : {spot(Zone::place, place), Spot{Zone::waste}, Spot{Zone::stock_top}}) {
        if (position_.card_moved({where, where}) == card) return where;
    }
    return std::nullopt;
}

bool Speller::try_to_remove(const std::vector<Card>& cards) {
    const std::optional<Spot> one = showing(cards.front());
    const std::optional<Spot> other = cards.size() == 1 ? Spot{Zone::foundation} : showing(cards.back());
    if (!one || !other) return false;
    const Move move = cards.size() == 1 ? Move{*one, *other} : pair_of(*one, *other);
    if (position_.obstacle(move) != nullptr) return false;
    position_.play(line_.emplace_back(move));
    return true;
}

void Speller::remove_lone_cards() {
    while (std::erase_if(at_once_, [&](Card card) { return try_to_remove({card}); }) > 0) {
    }
}

void Speller::draw() {
    constexpr std::size_t longest_line = 2 * deck_size * deck_size;
    if (position_.obstacle(Move::draw()) != nullptr || line_.size() > longest_line)
        throw Failure("the solver's line does not replay");
    position_.play(line_.emplace_back(Move::draw()));
}

void Speller::remove(const std::vector<Card>& cards) {
    // A lone card that was buried in the waste is a move of the search, but may have gone already.
    const auto is_gone = [&] { return std::ranges::count(position_.cards_in_play(), cards.front()) == 0; };
    for (remove_lone_cards(); !(cards.size() == 1 && is_gone()) && !position_.is_won() && !try_to_remove(cards);
         remove_lone_cards())
        draw();
}

std::vector<Move> Speller::finish() {
    for (remove_lone_cards(); !position_.is_won(); remove_lone_cards()) draw();
    return line_;
}

}  // namespace patience::described::pairs
