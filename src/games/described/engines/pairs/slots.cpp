#include "games/described/engines/pairs/slots.hpp"

namespace patience::described::pairs {

void Slots::lay_out(const Position& position) {
    const Rules& rules = *position.rules;
    shape = talon = stock = lone = 0;
    int slot = 0;
    const auto add = [&](Card card, Cards& to) {
        cards_[slot] = card;
        lone |= rules.match.goes_alone(card) ? only(slot) : 0;
        to |= only(slot);
    };
    for (; slot < rules.shape.size(); ++slot) {
        if (const std::optional<Card> card = position.places[slot]) add(*card, shape);
    }
    for (auto card = position.waste.begin(); card != position.waste.end(); ++card, ++slot) add(*card, talon);
    for (auto card = position.stock.rbegin(); card != position.stock.rend(); ++card, ++slot) add(*card, stock);
    talon |= stock;
    must_go = rules.allows_leftovers ? shape : shape | talon;

    under.fill(0);
    std::array<Cards, deck_size> beneath{};
    for (const int card : each_of(shape)) {
        over[card] = rules.shape.places()[card].covered_by & shape;
        for (const int cover : each_of(over[card])) {
            under[cover] |= only(card);
            beneath[cover] |= beneath[card] | only(card);
        }
    }
    partners.fill(0);
    const Cards paired = (shape | talon) & ~lone;
    for (const int card : each_of(paired)) {
        for (const int earlier : each_of(paired & (only(card) - 1) & ~beneath[card])) {
            if (!rules.match.holds(cards_[card], cards_[earlier])) continue;
            partners[card] |= only(earlier);
            partners[earlier] |= only(card);
        }
    }
    find_groups();
}

void Slots::find_groups() {
    groups_.clear();
    for (Cards rest = must_go & ~lone; rest != 0;) {
        Cards group = 0;
        for (Cards fresh = rest & -rest; fresh != 0; fresh &= ~group) {
            group |= fresh;
            for (const int card : each_of(Cards{fresh})) fresh |= partners[card];
        }
        if (size_of(group) <= largest_group) groups_.push_back({group});
        rest &= ~group;
    }
}

std::vector<Card> Slots::cards_among(Cards slots) const {
    std::vector<Card> cards;
    for (const int slot : each_of(slots)) cards.push_back(cards_[slot]);
    return cards;
}

bool Slots::can_pair_off(Cards cards) const {
    if ((cards & must_go) == 0) return true;
    const int card = first_of(cards & must_go);
    for (const int partner : each_of(partners[card] & cards)) {
        if (can_pair_off(cards ^ only(card) ^ only(partner))) return true;
    }
    return false;
}

bool Slots::could_all_go(Cards left) {
    for (Group& group : groups_) {
        std::uint8_t& answer = group.answers[extract_bits(left, group.cards)];
        if (answer == 0) answer = can_pair_off(left & group.cards) ? 1 : 2;
        if (answer != 1) return false;
    }
    return true;
}

}  // namespace patience::described::pairs
