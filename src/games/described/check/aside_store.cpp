#include "games/described/check/aside_store.hpp"

#include "games/described/check/conditions.hpp"
#include "games/described/check/stock.hpp"
#include "games/described/check/walk.hpp"

namespace patience::described::check {

static_assert(std::has_unique_object_representations_v<Aside>);

AsideStore::AsideStore(const Deck& deck, const Position& position, const Faces& faces, Lemmas lemmas, Allowance& memory)
    : reserve_places((Aside::Places{1} << position.reserve.size()) - 1),
      deck_(deck),
      rules_(deck.rules),
      faces_(faces),
      lemmas_(lemmas),
      keys_(sizeof(Aside) / sizeof(KeyList::Word), 0, 3 * sizeof(Entry), memory) {
    std::vector<Card> cards = position.reserve;
    for (const Card card : talon_of(position)) cards.push_back(card);
    for (const Card card : cards) dealt.push_back(faces.of_card[deck.number_of(card)]);
    Aside start{.places = (Aside::Places{1} << dealt.size()) - 1,
                .redeals = static_cast<std::uint8_t>(position.redeals_left)};
    if (rules_.goal == Goal::foundations) std::ranges::copy(position.foundations, start.counts.begin());
    if (rules_.goal == Goal::hole) {
        start.hole = level_of(deck.number_of(position.hole));
        for (const Pile& pile : position.piles) cards.insert(cards.end(), pile.cards.begin(), pile.cards.end());
        for (const std::optional<Card>& cell : position.cells) {
            if (cell) cards.push_back(*cell);
        }
        for (const Card card : cards) ++start.counts[level_of(deck.number_of(card))];
    }
    number_of(start);
}

std::uint32_t AsideStore::after_going_off(std::uint32_t number, int card) {
    return changed(number, [&](Aside& aside) {
        if (rules_.goal == Goal::hole) return static_cast<void>(--aside.counts[aside.hole = level_of(card)]);
        int foundation = 0;
        while (aside.counts[foundation] != level_of(card) || !holds(deck_.belonging[foundation], card)) ++foundation;
        ++aside.counts[foundation];
    });
}

std::uint32_t AsideStore::number_of(const Aside& aside) {
    const std::uint32_t number = keys_.find_or_add(&aside);
    if (number < entries_.size()) return number;
    Entry& entry = entries_.emplace_back(Entry{aside});
    if (rules_.goal == Goal::hole) look_at_hole(entry);
    for (int foundation = 0; rules_.goal == Goal::foundations && foundation < rules_.decks * suit_count; ++foundation) {
        entry.next |= deck_.belonging[foundation] & all_at(aside.counts[foundation]);
        entry.off |= deck_.belonging[foundation] & (only(suit_count * aside.counts[foundation]) - 1);
    }
    if ((entry.next & faces_.never_wanted) != 0)
        throw Refuted{"a foundation can come to want a card that it calls suitless"};
    for (const int card : each_of(lemmas_.has(Lemma::safe_moves) ? entry.next : 0))
        entry.safe |= is_safe(card, entry) ? only(card) : 0;
    return number;
}

/// Whatever could be built on it is off, or could go off in place of that.
bool AsideStore::is_safe(int card, const Entry& entry) const {
    if (rules_.foundations_by != Suiting::same_suit) {
        const int lowest = *std::min_element(entry.counts.begin(), entry.counts.begin() + suit_count);
        return lowest == level_of(card) && (rules_.build == Build::none || builds_towards_base(rules_));
    }
    if (!rules_.take_back && (deck_.children[card] & ~entry.off) == 0) return true;
    if (rules_.build == Build::none || builds_towards_base(rules_))
        return (deck_.descendants[card] & ~entry.off & ~(rules_.move == Movable::any_cards ? 0 : entry.next)) == 0;
    return rules_.build_by == Suiting::same_suit && rules_.move == Movable::one_card && !rules_.take_back;
}

void AsideStore::look_at_hole(Entry& entry) const {
    for (const int rank : each_of(Cards{neighbours_of(entry.hole, rules_)})) entry.next |= all_at(rank);
    ByRank played{};
    ByRank to_deal{};
    std::copy_n(entry.counts.begin(), rank_count, played.begin());
    for (const int place : each_of(rules_.deals_to == DealsTo::hole ? entry.places & ~reserve_places : 0)) {
        ++to_deal[level_of(number_on(dealt[place]))];
        --played[level_of(number_on(dealt[place]))];
    }
    entry.is_dead_end = lemmas_.has(Lemma::dead_ends) && ranks_cannot_follow(played, to_deal, entry.hole, rules_);
}

}  // namespace patience::described::check
