#include "games/described/rules/view.hpp"

#include <algorithm>
#include <utility>

#include "games/described/rules/deal.hpp"

namespace patience::described {
namespace {

/// Gives the visitor each card that could be unseen, and whether the rules hide it.
void for_each_card(auto& position, const auto& visit) {
    const Rules& rules = *position.rules;
    for (auto& pile : position.piles) {
        for (int height = 0; height < pile.size(); ++height) visit(pile.cards[height], height < pile.hidden);
    }
    for (auto& card : position.reserve) visit(card, rules.reserve_is_stacked && &card != &position.reserve.back());
    for (auto& card : position.stock) {
        const bool is_showing = rules.stock_top_plays && &card == &position.stock.back();
        visit(card, !is_stock_known(rules) && position.pass == 1 && !is_showing);
    }
    for (auto& card : position.waste) visit(card, false);
    for (std::size_t place = 0; place < position.places.size(); ++place) {
        if (auto& card = position.places[place]) visit(*card, rules.hides_cards() && position.is_covered(place));
    }
}

}  // namespace

int unseen_in_deal(const Rules& rules) {
    return static_cast<int>(View::of(dealt(rules, Shuffle::splitmix_v1, 0)).unseen().size());
}

Card* turned_card(Position& table, int in_waste) {
    Card* found = nullptr;
    const auto look_at = [&](std::vector<Card>& cards, std::ptrdiff_t face_up) {
        const auto card = std::find(cards.end() - std::min(face_up, std::ssize(cards)), cards.end(), Card::unseen());
        if (found == nullptr && card != cards.end()) found = &*card;
    };
    for (Pile& pile : table.piles) look_at(pile.cards, pile.size() - pile.hidden);
    look_at(table.reserve, table.rules->reserve_is_stacked ? 1 : most_cards);
    look_at(table.waste, in_waste);
    look_at(table.stock, table.rules->stock_top_plays ? 1 : 0);
    for (std::size_t place = 0; found == nullptr && place < table.places.size(); ++place) {
        std::optional<Card>& card = table.places[place];
        if (card && !card->is_seen() && !(table.rules->hides_cards() && table.is_covered(place))) found = &*card;
    }
    return found == nullptr && !table.hole.is_seen() ? &table.hole : found;
}

int shown_in_waste(const Position& table, Move move) {
    return move == Move::draw() ? std::min(table.rules->draw, static_cast<int>(table.stock.size())) : 1;
}

bool play_and_turn(Position& table, Move move) {
    const int in_waste = shown_in_waste(table, move);
    table.play(move);
    return turned_card(table, in_waste) != nullptr;
}

View View::of(Position position) {
    std::vector<Card> unseen;
    position.redeal_seed.reset();
    for_each_card(position, [&](Card& card, bool is_hidden) {
        if (is_hidden) unseen.push_back(std::exchange(card, Card::unseen()));
    });
    return {std::move(position), std::move(unseen)};
}

View::View(Position table, std::vector<Card> unseen) : table_(std::move(table)), unseen_(std::move(unseen)) {
    std::ranges::sort(unseen_, {}, [](Card card) { return card.index(); });
}

bool View::knows_hidden_card() const {
    bool knows = false;
    for_each_card(table_, [&](Card card, bool is_hidden) { knows |= is_hidden && card.is_seen(); });
    return knows;
}

Position View::filled(std::span<const Card> order) const {
    Position position = table_;
    auto next = order.begin();
    for_each_card(position, [&](Card& card, bool /*is_hidden*/) { card = card.is_seen() ? card : *next++; });
    return position;
}

Position View::sample(Random& random) const {
    std::vector<Card> order = unseen_;
    random.shuffle(order);
    Position position = filled(order);
    if (position.lacks_redeal_seed()) position.redeal_seed = RedealSeed{.seed = random.next()};
    return position;
}

std::uint64_t View::fingerprint() const {
    std::uint64_t hash = table_.cards_off;
    for_each_card(table_, [&](Card card, bool /*is_hidden*/) { hash = mix_bits(hash + card.index() + 1); });
    return hash;
}

}  // namespace patience::described
