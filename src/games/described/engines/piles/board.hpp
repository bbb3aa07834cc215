#pragma once

#include <algorithm>

#include "games/described/engines/piles/keys.hpp"
#include "games/described/engines/piles/scores.hpp"
#include "games/described/engines/piles/shorthand.hpp"
#include "games/described/search/shuffles.hpp"

namespace patience::described::piles {

/// Moves cards about in a state, and keeps its sums up to date.
template <typename Cards, Goal TheGoal>
class Board {
public:
    using State = piles::State<Cards>;

    explicit Board(Context<Cards>& context) : context_(context) {}

    /// It also tells the context where the cards start.
    State set_out(const Position& position) {
        const Rules& rules = context_.rules;
        State state{};
        state.pile_count = rules.piles;
        state.off = context_.deck;
        state.spaces = (PileSet{1} << rules.piles) - 1;
        state.pass = position.pass;
        state.redeals = position.redeals_left;
        shuffles_.start(position);
        state.hole = context_.tables.number_of(position.hole);
        state.duty = state.focus = nowhere;
        const auto number = [&](Card card) {
            const int copy = first_of(state.off & in_each_deck<Cards>(context_.tables.copies_of[card.index()]));
            state.off ^= only<Cards>(copy);
            return copy;
        };
        for (int pile = 0; pile < rules.piles; ++pile) {
            const Pile& cards = position.piles[pile];
            for (int height = 0; height < cards.size(); ++height)
                push(state, pile, number(cards.cards[height]), height < cards.hidden);
        }
        for (const std::optional<Card>& cell : position.cells) {
            if (cell) put(state, number(*cell), Play::to_cell);
        }
        context_.reserve.clear();
        for (const Card card : position.reserve) context_.reserve.push_back(number(card));
        state.stacked = rules.reserve_is_stacked ? context_.reserve.size() : 0;
        for (const int card : context_.reserve) state.open |= rules.reserve_is_stacked ? 0 : only<Cards>(card);

        context_.talon.clear();
        for (const Card card : position.waste) context_.talon.push_back(number(card));
        for (std::size_t left = position.stock.size(); left > 0; --left)
            context_.talon.push_back(number(position.stock[left - 1]));
        context_.stock_as_reserve = 0;
        if (context_.techniques.stock_in_one_move && rules.draw == 1 && rules.passes == Rules::unlimited &&
            rules.spaces != Spaces::waste_first) {
            for (const int card : context_.talon) context_.stock_as_reserve |= only<Cards>(card);
            state.open |= context_.stock_as_reserve;
        } else {
            state.talon = only<Cards>(static_cast<int>(context_.talon.size())) - 1;
            state.waste = position.waste.size();
        }
        for (const auto* place : {&context_.reserve, &context_.talon}) {
            for (const int card : *place) state.sum = state.sum + waiting_term(card, holds(state.open, card));
        }
        find_next_cards(state);
        return state;
    }

    /// From now on, each move is added to the line, if there is one.
    void record_in(std::vector<Shorthand>* line) { line_ = line; }

    void make(State& state, Play move) {
        if (line_ != nullptr) [[unlikely]] {
            const bool is_from_talon = move.source == Play::this_pass || move.source == Play::next_pass;
            record(state, move, is_from_talon ? context_.talon[move.from] : move.from);
        }
        if (move.source == Play::pile) return move_from_pile(state, move);
        if (move.source == Play::draw) return draw(state);
        if (move.source == Play::redeal) return redeal(state);
        if (move.source == Play::crossing) {
            move_from_pile(state, move);
            return make(state, {Play::pile, move.from, Play::off});
        }
        put(state, take(state, move), move.to);
        if (move.to >= most_piles) return;
        state.may_prepare = move.source == Play::foundation && context_.techniques.foundations_wait;
        if (state.may_prepare || (move.source == Play::open_reserve && context_.techniques.reserve_waits))
            state.duty = move.to;
    }

    void refill(State& state) {
        for (const int pile : each_of(PileSet{state.spaces})) {
            if (context_.rules.refill == Refill::waste) {
                if (state.talon != 0) push(state, pile, take_from_talon(state, state.top_place()));
            } else if (state.stacked > 0) {
                push(state, pile, take(state, {Play::stacked_reserve, context_.reserve[state.stacked - 1]}));
            } else if ((state.open & ~context_.stock_as_reserve) != 0) {
                const auto first =
                    std::ranges::find_if(context_.reserve, [&](int card) { return holds(state.open, card); });
                push(state, pile, take(state, {Play::open_reserve, *first}));
            }
        }
    }

    /// What a move of one card to a pile or a cell adds to the fingerprint and to the piles' cost.
    struct Change {
        Fingerprint sum;
        int cost;
    };

    /// The card is on top of a pile, and not on a face-down one.
    Change change_by_lifting(const State& state, int pile) const {
        const Stack top = state.top(pile);
        const Fingerprint own = term_in_pile(top.card, top.run, state.piles[pile].hash);
        return {Fingerprint{} - own,
                -state.seats[top.card].cost - cost_of_covering(state, top.cards ^ only<Cards>(top.card))};
    }
    Change change_by_leaving_cell(int card) const { return {Fingerprint{} - cell_term(card), 0}; }
    Change change_by_putting(const State& state, int card, int to) const {
        if (to == Play::to_cell) return {cell_term(card), 0};
        const Seating seating = seating_of(state, to, card, false);
        return {term_in_pile(card, seating.run, seating.hash),
                seating.cost + cost_of_covering(state, state.piles[to].cards)};
    }

private:
    struct Seating {
        int run;
        int cost;
        std::uint64_t hash;
    };

    [[gnu::always_inline]] Seating seating_of(const State& state, int pile, int card, bool is_face_down) const {
        const Stack under = state.top(pile);
        const bool fits = context_.fits(card, under, context_.tables.takes);
        const bool joins = context_.fits(card, under, context_.tables.joins);
        return {is_face_down ? 0
                : joins      ? under.run + 1
                             : 1,
                context_.weights[in_pile] + (is_face_down ? context_.weights[face_down] : 0) +
                    cost_of(card, under, fits, joins, context_),
                PileHash::with(state.piles[pile].hash, context_.likeness[card],
                               is_face_down ? face_down_in_pile : face_up)};
    }

    Fingerprint cell_term(int card) const { return term(context_.likeness[card], in_a_cell); }

    /// A card that waits for its turn is like no other.
    Fingerprint waiting_term(int card, bool is_open) const {
        return term(is_open && context_.rules.refill == Refill::none ? context_.likeness[card] : card,
                    is_open ? waiting : in_turn);
    }

    int cost_of_covering(const State& state, Cards under) const {
        return TheGoal == Goal::foundations ? context_.weights[over_next_card] * size_of(under & state.next) : 0;
    }

    /// `hash` is that of the pile up to the card.
    Fingerprint term_in_pile(int card, int run, std::uint64_t hash) const {
        return run > 1 && context_.techniques.twins ? term(context_.likeness[card], on_twin) : term_of_hash(hash);
    }

    /// A foundation is ready for a card if more cards that it could follow are off than cards that could take its
    /// place.
    Cards next_cards_of_any_suit(Cards off) const {
        Cards next = in_each_deck<Cards>(lowest_cards) & ~off;
        for (const int card : each_of(context_.deck & ~off & ~next)) {
            if (size_of(off & context_.from_table(context_.tables.follows_off, card)) >
                size_of(off & context_.from_table(context_.tables.rivals_off, card)))
                next |= only<Cards>(card);
        }
        return next;
    }

    void find_next_cards(State& state) const {
        const Cards before = state.next;
        state.next = TheGoal == Goal::hole ? context_.from_table(context_.tables.hole_takes, state.hole)
                     : context_.rules.foundations_by == Suiting::same_suit ? next_cards(state.off)
                                                                           : next_cards_of_any_suit(state.off);
        if constexpr (TheGoal == Goal::foundations) {
            state.cost += context_.weights[over_next_card] *
                          (cards_over<Cards>(state, state.next & ~before, context_) -
                           cards_over<Cards>(state, before & ~state.next & ~state.off, context_));
        }
    }

    void push(State& state, int pile, int card, bool is_face_down = false) {
        const Stack under = state.top(pile);
        const auto [run, cost, hash] = seating_of(state, pile, card, is_face_down);
        state.cost += cost + cost_of_covering(state, under.cards);
        state.sum = state.sum + term_in_pile(card, run, hash);
        state.exposed = (state.exposed & ~under.cards) | only<Cards>(card);
        state.spaces &= ~(1U << pile);
        state.piles[pile] = {under.cards | only<Cards>(card), hash};
        state.seats[card] = {state.tops[pile], static_cast<std::int16_t>(cost)};
        state.tops[pile] = {static_cast<std::uint8_t>(card), static_cast<std::uint8_t>(run)};
    }

    [[gnu::always_inline]] int pop(State& state, int pile) {
        const Stack top = state.top(pile);
        const Stack under = state.beneath(top);
        state.cost -= state.seats[top.card].cost + cost_of_covering(state, under.cards);
        state.sum = state.sum - term_in_pile(top.card, top.run, state.piles[pile].hash);
        state.exposed ^= only<Cards>(top.card) | (only<Cards>(under.card) & under.cards);
        state.spaces |= under.cards == 0 ? 1U << pile : 0;
        state.piles[pile] = {under.cards, PileHash::without(state.piles[pile].hash, context_.likeness[top.card],
                                                            top.run == 0 ? face_down_in_pile : face_up)};
        state.tops[pile] = state.seats[top.card].under;
        return top.card;
    }

    [[gnu::always_inline]] void put(State& state, int card, int to) {
        if (to == Play::off) {
            state.off |= only<Cards>(card);
            state.hole = card;
            find_next_cards(state);
        } else if (to == Play::to_cell) {
            state.cells |= only<Cards>(card);
            state.sum = state.sum + cell_term(card);
        } else {
            push(state, to, card);
        }
    }

    int take_from_talon(State& state, int place) {
        state.waste = state.count_before(place);
        state.talon ^= only<Cards>(place);
        state.sum = state.sum - waiting_term(context_.talon[place], false);
        return context_.talon[place];
    }

    /// From anywhere but a pile.
    int take(State& state, Play move) {
        const int card = move.from;
        if (move.source == Play::this_pass || move.source == Play::next_pass) {
            state.pass += move.source == Play::next_pass && context_.rules.passes != Rules::unlimited ? 1 : 0;
            return take_from_talon(state, move.from);
        }
        if (move.source == Play::cell) {
            state.cells ^= only<Cards>(card);
            state.sum = state.sum - cell_term(card);
        } else if (move.source == Play::foundation) {
            state.off ^= only<Cards>(card);
            find_next_cards(state);
        } else {
            state.open &= ~only<Cards>(card);
            state.stacked -= move.source == Play::stacked_reserve ? 1 : 0;
            state.sum = state.sum - waiting_term(card, move.source == Play::open_reserve);
        }
        return card;
    }

    void move_from_pile(State& state, Play move) {
        if (move.count == 1) {
            put(state, pop(state, move.from), move.to);
        } else {
            std::array<std::uint8_t, most_cards> lifted;
            for (int index = 0; index < move.count; ++index) lifted[index] = pop(state, move.from);
            for (int left = move.count; left > 0; --left) put(state, lifted[left - 1], move.to);
        }
        const bool is_face_down = state.tops[move.from].run == 0 && state.piles[move.from].cards != 0;
        if (is_face_down) push(state, move.from, pop(state, move.from));
    }

    void draw(State& state) {
        const int cards = size_of(state.talon);
        if (context_.rules.deals_to == DealsTo::hole) {
            put(state, take_from_talon(state, first_of(state.talon)), Play::off);
        } else if (context_.rules.deals_to == DealsTo::piles) {
            for (int pile = 0; pile < std::min(context_.rules.piles, cards); ++pile)
                push(state, pile, take_from_talon(state, first_of(state.talon)));
        } else {
            state.pass += state.waste == cards && context_.rules.passes != Rules::unlimited ? 1 : 0;
            state.waste = state.waste == cards ? 0 : std::min(state.waste + context_.rules.draw, cards);
        }
    }

    void redeal(State& state) {
        const Rules& rules = context_.rules;
        const bool is_top_first = rules.redeal_order == RedealOrder::top_first;
        std::array<std::uint8_t, most_cards> gathered;
        int count = 0;
        for (int pile = 0; pile < rules.piles; ++pile) {
            const int height = state.top(pile).height();
            for (int taken = 0; taken < height; ++taken)
                gathered[count + (is_top_first ? taken : height - 1 - taken)] = pop(state, pile);
            count += height;
        }
        const int packet = rules.redeal_packet;
        if (rules.shuffles_redeals()) {
            auto next = shuffles_.next(state.numbers_drawn, count).begin();
            for (int row = 0; row < packet; ++row) {
                for (int pile = 0; pile < (count + row) / packet; ++pile)
                    push(state, pile % rules.piles, gathered[*next++]);
            }
        } else {
            for (int first = 0, pile = 0; first < count; first += packet, pile = (pile + 1) % rules.piles) {
                const int size = std::min(packet, count - first);
                for (int laid = 0; laid < size; ++laid)
                    push(state, pile, gathered[first + (is_top_first ? size - 1 - laid : laid)]);
            }
        }
        if (state.redeals != Rules::endless && --state.redeals == 0) state.numbers_drawn = 0;
    }

    void record(const State& state, Play move, int card) const {
        Shorthand made{Zone::pile, move.from, context_.tables.card_of[card % second_deck], Zone::pile, 0, move.count};
        if (move.to < most_piles) made.to_pile = move.to;
        if (move.to == Play::to_cell) made.to = Zone::cell;
        if (move.to == Play::off) made.to = TheGoal == Goal::hole ? Zone::hole : Zone::foundation;
        constexpr std::array zones{Zone::pile,  Zone::pile,  Zone::cell,       Zone::reserve, Zone::reserve,
                                   Zone::waste, Zone::waste, Zone::foundation, Zone::stock,   Zone::redeal};
        made.from = zones[move.source];
        if (made.from == Zone::waste) {
            made.index = state.count_before(move.from) + 1;
        } else if (made.from == Zone::reserve) {
            const auto is_there = [&](int earlier) {
                return context_.rules.reserve_is_stacked || holds(state.open, earlier);
            };
            made.index = static_cast<int>(
                std::count_if(context_.reserve.begin(), std::ranges::find(context_.reserve, card), is_there));
            if (holds(context_.stock_as_reserve, card)) made = {Zone::waste, 0, made.card, made.to, made.to_pile, 1};
        }
        line_->push_back(made);
    }

    Context<Cards>& context_;
    Shuffles shuffles_;
    std::vector<Shorthand>* line_ = nullptr;
};

}  // namespace patience::described::piles
