#pragma once

#include <algorithm>

#include "games/described/check/deck.hpp"
#include "games/described/rules/proof.hpp"

namespace patience::described::check {

/// What the game of piles knows of a card: the number of a card that is just like it, and two flags.
using Face = std::uint8_t;
inline constexpr Face suitless = 64;
inline constexpr Face face_down = 128;

constexpr int number_on(Face face) {
    return face % suitless;
}

/// Lemma "alike cards": cards that no rule tells apart have one face.
///
/// Lemma "suitless cards": only a foundation looks at more of a suit than building does. So until one wants a card, the
/// card needs no more; and the proof says which cards are never wanted.
struct Faces {
    Faces(const Deck& deck, const Position& position, const Proof& proof) {
        const Rules& rules = deck.rules;
        Cards in_play = deck.set_of(position.reserve) | deck.set_of(position.stock) | deck.set_of(position.waste);
        for (const Pile& pile : position.piles) in_play |= deck.set_of(pile.cards);
        for (const std::optional<Card>& cell : position.cells) in_play |= cell ? only(deck.number_of(*cell)) : 0;
        for (const int card : each_of(proof.lemmas.has(Lemma::suitless_cards) ? in_play : 0))
            never_wanted |= level_of(card) >= proof.suited[static_cast<int>(deck.cards[card].suit())] ? only(card) : 0;

        const auto build_alike = [&](int one, int other) {
            const int difference =
                static_cast<int>(deck.cards[one].suit()) - static_cast<int>(deck.cards[other].suit());
            const auto overlooks_it = [&](Suiting by) {
                return rules.resolved(by) == Suiting::any_suit ||
                       (difference % 2 == 0 && (rules.resolved(by) == Suiting::same_colour ||
                                                rules.resolved(by) == Suiting::alternate_colours));
            };
            return rules.build == Build::none ||
                   std::ranges::all_of(std::array{rules.build_by, rules.runs_by, rules.runs_land_by}, overlooks_it);
        };
        const auto go_off_alike = [&](int one, int other) {
            const auto takes_both_or_neither = [&](Cards own) { return holds(own, one) == holds(own, other); };
            return proof.lemmas.has(Lemma::alike_cards) && std::ranges::all_of(deck.belonging, takes_both_or_neither);
        };
        for (const int card : each_of(deck.all)) {
            const bool is_suitless = holds(never_wanted, card);
            int first = suit_count * level_of(card);
            while (first != card && !(build_alike(first, card) && (is_suitless || go_off_alike(first, card)))) ++first;
            of_card[card] = first | (is_suitless ? suitless : 0);
            cards_with[of_card[card]] |= only(card);
        }
    }

    Cards never_wanted = 0;
    std::array<Face, deck_size> of_card{};
    std::array<Cards, face_down> cards_with{};
};

}  // namespace patience::described::check
