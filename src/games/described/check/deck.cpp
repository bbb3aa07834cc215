#include "games/described/check/deck.hpp"

namespace patience::described::check {

Deck::Deck(const Position& position) : rules(*position.rules), base(position.base), suits_of_pack(position.suits) {
    for (int index = 0; index < deck_size; ++index) {
        const Card card = Card::at(index);
        if (value_of(card.rank()) > rules.ranks) continue;
        const int level = position.height_for(card);
        const int suit = static_cast<int>(card.suit());
        const int colour = (suit + (rules.build_by == Suiting::alternate_colours ? level : 0)) % 2;
        const int number = numbers[index] = suit_count * level + 2 * colour + suit / 2;
        cards[number] = card;
        all |= only(number);
        suits[suit] |= only(number);
        kings |= card.rank() == Rank::king ? only(number) : 0;
        for (std::size_t foundation = 0; foundation < position.foundations.size(); ++foundation)
            belonging[foundation] |= position.belongs_on(foundation, card) ? only(number) : 0;
    }
    for (const int card : each_of(all)) {
        suit_of[card] = suits[static_cast<int>(cards[card].suit())];
        for (const Cards own : belonging) followers[card] |= holds(own, card) ? own & all_at(level_of(card) + 1) : 0;
        for (const int other : each_of(all)) {
            const auto if_fits = [&](Suiting by) {
                return position.fits(cards[card], cards[other], by) ? only(other) : 0;
            };
            if (if_fits(Suiting::any_suit) == 0) continue;
            parents[card] |= if_fits(rules.build_by);
            parents_of_run[card] |= if_fits(rules.runs_land_by);
            parents_in_run[card] |= if_fits(rules.runs_by);
            if (holds(parents[card] | parents_of_run[card] | parents_in_run[card], other))
                children[other] |= only(card);
        }
    }
    for (const int card : each_of(all)) {
        for (Cards fresh = children[card]; fresh != 0; fresh &= ~descendants[card]) {
            descendants[card] |= fresh;
            for (const int child : each_of(Cards{fresh})) fresh |= children[child];
        }
    }
}

ByCard Deck::covers_in(const Position& position) const {
    ByCard covers{};
    for (int place = 0; place < rules.shape.size(); ++place) {
        const std::optional<Card> card = position.places[place];
        for (const int over : each_of(rules.shape.places()[place].covered_by)) {
            const std::optional<Card> cover = position.places[over];
            if (card && cover) covers[number_of(*card)] |= only(number_of(*cover));
        }
    }
    return covers;
}

Cards Deck::set_of(const std::vector<Card>& list) const {
    Cards set = 0;
    for (const Card card : list) set |= only(number_of(card));
    return set;
}

}  // namespace patience::described::check
