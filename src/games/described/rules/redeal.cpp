// The plain rules of redealing.

#include <algorithm>
#include <utility>

#include "games/described/rules/position.hpp"

namespace patience::described {

void Position::redeal() {
    rules->goal == Goal::sequences ? redeal_rows() : redeal_piles();
    if (redeals_left != Rules::endless && --redeals_left == 0) redeal_seed.reset();
}

std::vector<Card> Position::shuffled(const std::vector<Card>& gathered) {
    std::vector<Card> cards(gathered.size(), Card::unseen());
    if (redeal_seed) {
        std::ranges::transform(redeal_seed->shuffle(static_cast<int>(cards.size())), cards.begin(),
                               [&](int index) { return gathered[index]; });
    }
    return cards;
}

void Position::redeal_piles() {
    const bool is_top_first = rules->redeal_order == RedealOrder::top_first;
    std::vector<Card> cards;
    for (Pile& pile : piles) {
        if (is_top_first) std::ranges::reverse(pile.cards);
        std::ranges::copy(std::exchange(pile.cards, {}), std::back_inserter(cards));
    }
    const std::size_t packet = rules->redeal_packet;
    if (rules->shuffles_redeals()) {
        cards = shuffled(cards);
        auto next = cards.begin();
        for (std::size_t row = 0; row < packet; ++row) {
            for (std::size_t pile = 0; pile < (cards.size() + row) / packet; ++pile)
                piles[pile % piles.size()].cards.push_back(*next++);
        }
        return;
    }
    for (std::size_t first = 0; first < cards.size(); first += packet) {
        const std::span dealt = std::span(cards).subspan(first, std::min(packet, cards.size() - first));
        if (is_top_first) std::ranges::reverse(dealt);
        std::ranges::copy(dealt, std::back_inserter(piles[first / packet % piles.size()].cards));
    }
}

void Position::redeal_rows() {
    std::vector<Card> gathered;
    std::vector<int> to_fill;
    for (int row = 0; row < suit_count; ++row) {
        const int gap = row * rules->ranks + finished_start(row);
        for (int place = gap; place < (row + 1) * rules->ranks; ++place) {
            if (const std::optional<Card> card = std::exchange(places[place], std::nullopt)) gathered.push_back(*card);
            if (place != gap) to_fill.push_back(place);
        }
    }
    auto next = to_fill.begin();
    for (const Card card : shuffled(gathered)) places[*next++] = card;
}

}  // namespace patience::described
