#include "games/described/text/card_count.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace patience::described {

CardCount::CardCount(const Position& position) {
    for (const Suit suit : position.suits) {
        for (int value = 1; value <= position.rules->ranks; ++value)
            in_pack_[Card(rank_of_value(value), suit).index()] += position.rules->decks;
    }
}

void CardCount::add(Card card, const Place& place) {
    if (!card.is_seen()) return void(++unseen_);
    if (in_pack_[card.index()] == 0) throw InputError(place, fmt::format("this game's deck has no {}", to_text(card)));
    const int times = ++counted_[card.index()];
    if (times > in_pack_[card.index()])
        throw InputError(place, fmt::format("{} is there {}", to_text(card),
                                            times == 2   ? "twice"
                                            : times == 3 ? "three times"
                                                         : counted(times, "time")));
}

std::vector<Card> CardCount::missing() const {
    std::vector<Card> cards;
    for (int index = 0; index < deck_size; ++index)
        cards.insert(cards.end(), in_pack_[index] - counted_[index], Card::at(index));
    return cards;
}

void CardCount::require_none_missing(const Place& place, const std::string& advice) const {
    const std::vector<Card> cards = missing();
    if (cards.size() == unseen_) return;
    if (unseen_ == 0) throw InputError(place, fmt::format("the deal lacks {}{}", to_text(cards), advice));
    throw InputError(place, fmt::format("the table has {} ??, but {} not named{}{}{}", unseen_,
                                        counted(cards.size(), "card is", "cards are"), cards.empty() ? "" : ": ",
                                        to_text(cards), cards.size() > unseen_ ? advice : ""));
}

}  // namespace patience::described
