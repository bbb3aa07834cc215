#include "games/described/rules/position.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace patience::described {

namespace {

Card take_last(std::vector<Card>& cards) {
    const Card card = cards.back();
    cards.pop_back();
    return card;
}

}  // namespace

Position::Position(const Rules& of_game)
    : rules(&of_game),
      base(of_game.base.value_or(Rank::ace)),
      piles(of_game.piles),
      places(of_game.goal == Goal::sequences ? of_game.cards() : of_game.cards_in_spread()),
      cells(of_game.cells),
      foundations(of_game.has_foundations() ? of_game.decks * suit_count : 0),
      redeals_left(of_game.redeals) {
    use_suits(suits);
}

void Position::use_suits(std::span<const Suit> chosen) {
    for (int suit = 0; suit < suit_count; ++suit) suits[suit] = chosen[suit % rules->suits];
}

std::vector<Card> Position::cards_in_play() const {
    std::vector<Card> cards = reserve;
    for (const auto* talon : {&stock, &waste}) cards.insert(cards.end(), talon->begin(), talon->end());
    for (const Pile& pile : piles) cards.insert(cards.end(), pile.cards.begin(), pile.cards.end());
    for (const auto* singles : {&cells, &places}) {
        for (const std::optional<Card>& card : *singles) {
            if (card) cards.push_back(*card);
        }
    }
    return cards;
}

Card Position::foundation_card(std::size_t foundation, int height) const {
    const int steps = height * rules->foundations_step % rules->ranks;
    const int value = value_of(base) - 1 + rules->ranks + (rules->foundations_go_down ? -steps : steps);
    return {rank_of_value(value % rules->ranks + 1), suits[foundation % suit_count]};
}

bool Position::belongs_on(std::size_t foundation, Card card) const {
    const Card first = foundation_card(foundation, 0);
    const int height = height_for(card);
    if (height == 0 || rules->foundations_by == Suiting::same_suit) return card.suit() == first.suit();
    const bool changes_colour = rules->foundations_by == Suiting::alternate_colours && height % 2 == 1;
    return rules->foundations_by == Suiting::any_suit || (is_red(card) != is_red(first)) == changes_colour;
}

int Position::ranks_from_base(Card card) const {
    const int above_base = value_of(card.rank()) - value_of(base);
    const int steps = rules->foundations_go_down ? -above_base : above_base;
    return steps < 0 ? steps + rules->ranks : steps;
}

int Position::height_for(Card card) const {
    int steps = ranks_from_base(card);
    if (rules->foundations_step == 1) return steps;
    while (steps % rules->foundations_step != 0) steps += rules->ranks;
    return steps / rules->foundations_step;
}

std::optional<Card> Position::card_moved(Move move) const {
    const std::size_t index = move.from.index;
    if (move.from.zone == Zone::pile) {
        if (index >= piles.size() || move.count == 0 || move.count > piles[index].size()) return std::nullopt;
        return piles[index].cards[piles[index].size() - move.count];
    }
    if (move.count != 1) return std::nullopt;
    if (move.from.zone == Zone::cell && index < cells.size()) return cells[index];
    if (move.from.zone == Zone::reserve && index < reserve.size()) return reserve[index];
    if (move.from.zone == Zone::waste && !waste.empty()) return waste.back();
    if (move.from.zone == Zone::place && index < places.size()) return places[index];
    if (move.from.zone == Zone::stock_top && rules->stock_top_plays && !stock.empty()) return stock.back();
    if (move.from.zone == Zone::foundation && index < foundations.size() && foundations[index] > 0)
        return rules->foundations_by == Suiting::same_suit ? foundation_card(index, foundations[index] - 1)
                                                           : foundation_tops[index];
    return std::nullopt;
}

bool Position::fits(Card card, Card under, Suiting suiting) const {
    // Ranks run as they do on the foundations, so with a base of Five a King goes on an Ace, and nothing on a Five.
    const int fall = (ranks_from_base(under) - ranks_from_base(card)) * (rules->foundations_go_down ? -1 : 1);
    const auto is_step = [&](int gap) {
        return rules->build_wraps ? (gap - rules->build_step) % rules->ranks == 0 : gap == rules->build_step;
    };
    const Build build = rules->build;
    const bool ranks_agree = ((build == Build::down || build == Build::both) && is_step(fall)) ||
                             ((build == Build::up || build == Build::both) && is_step(-fall)) ||
                             (build == Build::same_rank && fall == 0) || build == Build::any_rank;
    return ranks_agree && suits_agree(rules->resolved(suiting), card, under);
}

bool Position::is_beaten(Card card) const {
    const auto beats_it = [&](const Pile& pile) {
        if (pile.cards.empty() || pile.cards.back().suit() != card.suit()) return false;
        return pile.cards.back().rank() == Rank::ace || pile.cards.back().rank() > card.rank();
    };
    return card.rank() != Rank::ace && std::ranges::any_of(piles, beats_it);
}

int Position::run_length(const Pile& pile) const {
    int start = pile.size() - 1;
    while (start > pile.hidden && fits(pile.cards[start], pile.cards[start - 1], rules->runs_by)) --start;
    return pile.cards.empty() ? 0 : pile.size() - start;
}

bool Position::has_space() const {
    return std::ranges::count(piles, 0, &Pile::size) > 0;
}

std::optional<std::size_t> Position::foundation_for(Card card) const {
    const int height = height_for(card);
    for (std::size_t index = 0; index < foundations.size(); ++index) {
        if (foundations[index] == height && belongs_on(index, card)) return index;
    }
    return std::nullopt;
}

const char* Position::obstacle_to_drawing() const {
    const auto can_discard = [&](const Pile& pile) { return !pile.cards.empty() && is_beaten(pile.cards.back()); };
    if (rules->must_discard && !stock.empty() && std::ranges::any_of(piles, can_discard))
        return "a card must first be discarded";
    if (!stock.empty())
        return rules->deals_over_spaces || !has_space() ? nullptr : "no pile may be empty when the stock is dealt";
    if (waste.empty()) return "the stock is empty";
    return rules->passes == Rules::unlimited || pass < rules->passes ? nullptr
                                                                     : "that was the last pass through the stock";
}

const char* Position::obstacle_to_lifting(const Pile& pile, int count) const {
    if (count > pile.size() - pile.hidden) return "that card is face down";
    if (rules->move == Movable::one_card) return count == 1 ? nullptr : "only one card moves at a time";
    if (rules->move == Movable::any_cards) return nullptr;
    if (count > run_length(pile)) return "those cards are not a run";
    if (rules->move == Movable::whole_runs && count < run_length(pile)) return "a run moves only as a whole";
    if (rules->move == Movable::top_or_whole_pile && count > 1 && count < pile.size())
        return "only the top card or a whole pile moves to another";
    return rules->move == Movable::whole_piles && count < pile.size() ? "only a whole pile moves to another" : nullptr;
}

const char* Position::obstacle_on_pile(Move move, Card card) const {
    if (move.to.index >= piles.size()) return "there is no such pile";
    const bool is_from_pile = move.from.zone == Zone::pile;
    if (const char* cause = is_from_pile ? obstacle_to_lifting(piles[move.from.index], move.count) : nullptr)
        return cause;
    if (rules->goal == Goal::discards && !piles[move.to.index].cards.empty())
        return "a card moves only to an empty pile";
    if (rules->spaces == Spaces::waste_first && move.from.zone != Zone::waste && has_space())
        return "an empty pile must first be filled from the waste";

    const Pile& target = piles[move.to.index];
    if (!target.cards.empty()) {
        const bool is_run =
            move.count > 1 ||
            (is_from_pile && (rules->move == Movable::whole_runs || rules->move == Movable::whole_piles));
        return fits(card, target.cards.back(), is_run ? rules->runs_land_by : rules->build_by)
                   ? nullptr
                   : "it does not fit on that card";
    }
    if (rules->spaces == Spaces::none) return "an empty pile stays empty";
    if (rules->spaces == Spaces::kings && card.rank() != Rank::king) return "only a King goes into an empty pile";
    return rules->spaces == Spaces::one_card && move.count > 1 ? "only one card goes into an empty pile" : nullptr;
}

const char* Position::obstacle_to_going_off(Move move, Card card) const {
    if ((move.to.zone == Zone::hole) != (rules->goal == Goal::hole) || move.from.zone == Zone::foundation)
        return "it cannot go there";
    if (rules->goal == Goal::whole_suits) {
        constexpr const char* only_whole = "only a whole suit, in order and face up, comes off";
        if (move.from.zone != Zone::pile || move.count != rules->ranks) return only_whole;
        const Pile& pile = piles[move.from.index];
        for (int depth = 0; depth < move.count; ++depth) {
            const int place = pile.size() - 1 - depth;
            if (place < pile.hidden || pile.cards[place] != Card(rank_of_value(depth + 1), card.suit()))
                return only_whole;
        }
        return nullptr;
    }
    if (move.count > 1) return "that card is covered";
    if (rules->goal == Goal::foundations) return foundation_for(card) ? nullptr : "no foundation takes it yet";
    if (rules->goal == Goal::discards) return is_beaten(card) ? nullptr : "no higher card of its suit is showing";
    const int gap = std::abs(value_of(card.rank()) - value_of(hole.rank()));
    return gap == 1 || (rules->hole_wraps && gap == rules->ranks - 1) ? nullptr
                                                                      : "it is not one rank from the hole's card";
}

const char* Position::obstacle(Move move) const {
    if (is_won() && !rules->has_foundations()) return "the game is won";
    if (move == Move::draw()) return obstacle_to_drawing();
    if (move == Move::redeal()) return redeals_left > 0 ? nullptr : "no redeal is left";
    const std::optional<Card> card = card_moved(move);
    if (!card) return "there is no such card to move";
    if (move.from == move.to) return "it is there already";
    if (rules->has_spread()) return obstacle_in_spread(move, *card);
    if (move.from.zone == Zone::foundation && !rules->take_back) return "no card leaves a foundation";
    if (move.from.zone == Zone::reserve && rules->reserve_is_stacked && move.from.index + 1U != reserve.size())
        return "only the reserve's top card plays";
    if (move.to.zone == Zone::pile) return obstacle_on_pile(move, *card);
    if (move.to.zone == Zone::foundation || move.to.zone == Zone::hole) return obstacle_to_going_off(move, *card);
    if (move.to.zone != Zone::cell) return "it cannot go there";
    if (move.count > 1) return "a cell holds one card";
    return move.to.index < cells.size() && !cells[move.to.index] ? nullptr : "that is not a free cell";
}

std::vector<Move> Position::legal_moves() const {
    std::vector<Move> moves;
    const auto consider = [&](Move move) {
        if (obstacle(move) == nullptr) moves.push_back(move);
    };
    const Spot free_cell = spot(Zone::cell, std::find(cells.begin(), cells.end(), std::nullopt) - cells.begin());
    const auto move_anywhere = [&](Spot from, std::uint8_t count) {
        if (!card_moved({from, from, count})) return;
        consider({from, {rules->goal == Goal::hole ? Zone::hole : Zone::foundation}, count});
        for (std::size_t pile = 0; pile < piles.size(); ++pile) consider({from, spot(Zone::pile, pile), count});
        if (from.zone != Zone::cell) consider({from, free_cell, count});
    };
    for (std::size_t pile = 0; pile < piles.size(); ++pile) {
        const int most = rules->move == Movable::any_cards  ? piles[pile].size()
                         : rules->move == Movable::one_card ? 1
                                                            : run_length(piles[pile]);
        for (int count = 1; count <= most; ++count) move_anywhere(spot(Zone::pile, pile), count);
        if (rules->goal == Goal::whole_suits && most < rules->ranks)
            consider({spot(Zone::pile, pile), {Zone::foundation}, static_cast<std::uint8_t>(rules->ranks)});
    }
    for (std::size_t cell = 0; cell < cells.size(); ++cell) move_anywhere(spot(Zone::cell, cell), 1);
    for (std::size_t card = 0; card < reserve.size(); ++card) move_anywhere(spot(Zone::reserve, card), 1);
    rules->has_spread() ? add_moves_in_spread(moves) : move_anywhere({Zone::waste}, 1);
    for (std::size_t index = 0; rules->take_back && index < foundations.size(); ++index)
        move_anywhere(spot(Zone::foundation, index), 1);
    consider(Move::draw());
    consider(Move::redeal());
    return moves;
}

void Position::draw() {
    if (stock.empty()) {
        while (!waste.empty()) stock.push_back(take_last(waste));
        pass += rules->passes == Rules::unlimited ? 0 : 1;
    } else if (rules->deals_to == DealsTo::hole) {
        hole = take_last(stock);
        ++cards_off;
    } else if (rules->deals_to == DealsTo::piles) {
        for (std::size_t pile = 0; pile < piles.size() && !stock.empty(); ++pile)
            piles[pile].cards.push_back(take_last(stock));
    } else {
        for (int turned = 0; turned < rules->draw && !stock.empty(); ++turned) waste.push_back(take_last(stock));
    }
}

void Position::remove(Spot from, int count) {
    if (from.zone == Zone::pile) piles[from.index].cards.resize(piles[from.index].size() - count);
    if (from.zone == Zone::cell) cells[from.index].reset();
    if (from.zone == Zone::reserve) reserve.erase(reserve.begin() + from.index);
    if (from.zone == Zone::waste) waste.pop_back();
    if (from.zone == Zone::stock_top) stock.pop_back();
    if (from.zone == Zone::place) places[from.index].reset();
    if (from.zone == Zone::foundation) {
        --foundations[from.index];
        --cards_off;
    }
}

void Position::play(Move move) {
    if (move == Move::draw()) draw();
    if (move == Move::redeal()) redeal();
    if (const std::optional<Card> card = card_moved(move); card && rules->has_spread()) {
        play_in_spread(move, *card);
    } else if (card) {
        if (move.to.zone == Zone::pile) {
            for (int left = move.count; left > 0; --left)
                piles[move.to.index].cards.push_back(
                    card_moved({move.from, move.to, static_cast<std::uint8_t>(left)}).value_or(*card));
        } else if (move.to.zone == Zone::cell) {
            cells[move.to.index] = card;
        } else {
            const Card first = rules->goal == Goal::whole_suits ? Card(Rank::ace, card->suit()) : *card;
            if (const auto foundation = foundation_for(first)) {
                foundations[*foundation] += move.count;
                if (rules->foundations_by != Suiting::same_suit) foundation_tops[*foundation] = *card;
            }
            if (rules->goal == Goal::hole) hole = *card;
            cards_off += move.count;
        }
        remove(move.from, move.count);
    }
    settle();
}

void Position::settle() {
    if (rules->goal == Goal::discards && cards_off == rules->cards() - suit_count) cards_off = rules->cards();
    if (rules->has_spread()) count_cards_off();
    for (Pile& pile : piles) {
        pile.hidden = std::min(pile.hidden, std::max(pile.size() - 1, 0));
        if (!pile.cards.empty()) continue;
        if (rules->refill == Refill::reserve && !reserve.empty()) {
            const Spot source = spot(Zone::reserve, rules->reserve_is_stacked ? reserve.size() - 1 : 0);
            pile.cards.push_back(reserve[source.index]);
            remove(source, 1);
        } else if (rules->refill == Refill::waste && !(waste.empty() && stock.empty())) {
            pile.cards.push_back(take_last(waste.empty() ? stock : waste));
        }
    }
}

}  // namespace patience::described
