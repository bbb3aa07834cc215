// The plain rules of the games with a spread.

#include <algorithm>

#include "core/bits.hpp"
#include "games/described/rules/position.hpp"

namespace patience::described {
namespace {

bool follows_in_row(const Rules& rules, std::optional<Card> left, std::optional<Card> right) {
    return left && right && left->is_seen() && right->is_seen() &&
           value_of(right->rank()) == value_of(left->rank()) + 1 && suits_agree(rules.build_by, *left, *right);
}

}  // namespace

bool Position::is_covered(std::size_t place) const {
    for (const int over : each_of(rules->shape.size() > 0 ? rules->shape.places()[place].covered_by : 0)) {
        if (places[over]) return true;
    }
    return false;
}

int Position::finished_start(int row) const {
    const auto cards = std::span(places).subspan(static_cast<std::size_t>(row) * rules->ranks, rules->ranks);
    if (cards.front().value_or(Card()).rank() != Rank::two) return 0;
    int length = 1;
    while (length < rules->ranks && follows_in_row(*rules, cards[length - 1], cards[length])) ++length;
    return length;
}

const char* Position::obstacle_in_shape(Move move, Card card) const {
    const auto is_buried = [&](Spot where) { return where.zone == Zone::place && is_covered(where.index); };
    if (is_buried(move.from)) return "that card is covered";
    if (rules->goal == Goal::hole)
        return move.to == Spot{Zone::hole} ? obstacle_to_going_off(move, card) : "it cannot go there";
    if (move.to == Spot{Zone::foundation}) return rules->match.goes_alone(card) ? nullptr : "it does not go alone";
    const std::optional<Card> other = card_moved({move.to, move.from});
    if (!other || move != pair_of(move.from, move.to)) return "there is no such pair";
    if (is_buried(move.to)) return "the other card is covered";
    const bool is_pair =
        rules->match.holds(card, *other) && !rules->match.goes_alone(card) && !rules->match.goes_alone(*other);
    return is_pair ? nullptr : "those are not a pair";
}

const char* Position::obstacle_in_gap(std::size_t gap, Card card) const {
    if (places[gap]) return "that is not a gap";
    const int row = static_cast<int>(gap) / rules->ranks;
    const int column = static_cast<int>(gap) % rules->ranks;
    const bool can_start = card.rank() == Rank::two && (!rules->has_fixed_suits || card.suit() == suit_of_row(row));
    const bool follows = column == 0 ? can_start : follows_in_row(*rules, places[gap - 1], card);
    const bool leads = column == rules->ranks - 1 ? value_of(card.rank()) == rules->ranks
                                                  : follows_in_row(*rules, card, places[gap + 1]);
    return (follows && rules->build != Build::down) || (leads && rules->build != Build::up)
               ? nullptr
               : "that gap does not take it";
}

const char* Position::obstacle_in_spread(Move move, Card card) const {
    if (rules->shape.size() > 0) return obstacle_in_shape(move, card);
    if (move.to.zone != Zone::place || move.to.index >= places.size()) return "it cannot go there";
    if (rules->goal == Goal::sequences) return obstacle_in_gap(move.to.index, card);
    const int leftwards = move.from.index - move.to.index;
    if (std::ranges::count(leftwards > 0 ? rules->jumps_left : rules->jumps_right, std::abs(leftwards)) == 0)
        return "a pile cannot jump that way, or that far";
    return rules->match.holds(card, places[move.to.index].value_or(card)) ? nullptr : "those cards do not match";
}

void Position::add_moves_in_spread(std::vector<Move>& moves) const {
    std::vector<Spot> sources{{Zone::stock_top}, {Zone::waste}};
    std::vector<Spot> targets{{Zone::hole}, {Zone::foundation}, {Zone::waste}};
    for (std::size_t place = 0; place < places.size(); ++place) {
        if (is_covered(place)) continue;
        if (places[place]) sources.push_back(spot(Zone::place, place));
        if (places[place].has_value() != (rules->goal == Goal::sequences)) targets.push_back(spot(Zone::place, place));
    }
    for (const Spot from : sources) {
        for (const Spot to : targets) {
            if (obstacle({from, to}) == nullptr) moves.push_back({from, to});
        }
    }
}

void Position::play_in_spread(Move move, Card card) {
    remove(move.from, 1);
    if (rules->goal == Goal::hole) {
        hole = card;
    } else if (rules->goal == Goal::pairs) {
        if (move.to.zone != Zone::foundation) remove(move.to, 1);
    } else {
        places[move.to.index] = card;
        if (rules->goal == Goal::one_pile) places.erase(places.begin() + move.from.index);
    }
}

void Position::count_cards_off() {
    const auto in_spread =
        static_cast<int>(std::ssize(places) - std::count(places.begin(), places.end(), std::nullopt));
    cards_off = rules->cards() - in_spread - static_cast<int>(stock.size() + waste.size());
    for (int row = 0; rules->goal == Goal::sequences && row < suit_count; ++row) cards_off += finished_start(row);
    if (rules->goal == Goal::one_pile ? in_spread == 1 : in_spread == 0 && rules->allows_leftovers)
        cards_off = rules->cards();
}

}  // namespace patience::described
