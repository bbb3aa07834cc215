#pragma once

#include "games/described/check/aside_store.hpp"
#include "games/described/check/pile_store.hpp"
#include "games/described/check/stock.hpp"

namespace patience::described::check {

/// Holds whole positions as a few numbers, and does what the rules, or the lemmas, do without being asked.
template <typename Id>
class PileTable {
public:
    struct State {
        Turning turning;
        std::uint32_t aside;
        /// The piles, and then the cells, each of which is a pile of one card or none.
        std::array<Id, most_piles + most_cells> places;
    };

    PileTable(const Deck& of_game, const Position& position, const Proof& proof, Allowance& memory)
        : deck(of_game),
          rules(deck.rules),
          lemmas(proof.lemmas),
          faces(deck, position, proof),
          piles(deck, memory),
          asides(deck, position, faces, lemmas, memory),
          place_count(rules.piles + rules.cells),
          sight_(rules) {
        sight_.base = position.base;
        start.turning = {static_cast<std::uint16_t>(position.waste.size()), static_cast<std::uint16_t>(position.pass)};
        const auto add = [&](int place, Card card, bool is_hidden) {
            put(start, place, faces.of_card[deck.number_of(card)] | (is_hidden ? face_down : 0));
        };
        for (int pile = 0; pile < rules.piles; ++pile) {
            const Pile& own = position.piles[pile];
            for (int height = 0; height < own.size(); ++height) add(pile, own.cards[height], height < own.hidden);
        }
        for (int cell = 0; cell < rules.cells; ++cell) {
            if (const std::optional<Card>& card = position.cells[cell]) add(rules.piles + cell, *card, false);
        }
        settle(start);
    }

    const auto& top(const State& state, int place) const { return piles[state.places[place]]; }
    Aside::Places reserve(const State& state) const { return asides[state.aside].places & asides.reserve_places; }
    Aside::Places talon(const State& state) const { return asides[state.aside].places & ~asides.reserve_places; }
    bool has_deals_to_come(const State& state) const {
        return asides[state.aside].redeals > 0 || (rules.deals_to == DealsTo::piles && talon(state) != 0);
    }
    /// Lemma "pile order": only a deal tells one pile from another.
    bool piles_are_alike(const State& state) const {
        return lemmas.has(Lemma::pile_order) && !has_deals_to_come(state);
    }
    static bool is_among(Cards cards, Face face) { return face < suitless && holds(cards, face); }

    void put(State& state, int place, Face face) { state.places[place] = piles.with(state.places[place], face); }
    Face lift(State& state, int place) {
        const auto stack = top(state, place);
        state.places[place] = piles.turned_up(stack.under);
        return stack.face;
    }
    /// From the reserve or the talon.
    Face take(State& state, int place) {
        state.aside = asides.changed(state.aside, [&](Aside& aside) { aside.places ^= Aside::Places{1} << place; });
        return asides.dealt[place];
    }
    /// The place of the talon's card that has so many before it.
    int place_in_talon(const State& state, int before) const {
        Aside::Places rest = talon(state);
        for (; before > 0; --before) rest &= rest - 1;
        return first_of(rest);
    }
    /// With no waste, it is the stock's next card.
    Face take_from_waste(State& state) {
        state.turning.drawn -= state.turning.drawn > 0 ? 1 : 0;
        return take(state, place_in_talon(state, state.turning.drawn));
    }
    /// The cards of the reserve that can be played.
    Aside::Places open_reserve(const State& state) const {
        const Aside::Places left = reserve(state);
        return rules.reserve_is_stacked ? left ^ left >> 1 : left;
    }
    void send_off(State& state, Face face) { state.aside = asides.after_going_off(state.aside, number_on(face)); }

    void settle(State& state) {
        for (int pile = 0; rules.refill != Refill::none && pile < rules.piles; ++pile) {
            if (state.places[pile] != 0 || !will_refill(state)) continue;
            put(state, pile,
                rules.refill == Refill::waste ? take_from_waste(state) : take(state, first_of(open_reserve(state))));
        }
        while (make_safe_move(state)) {
        }
        if (piles_are_alike(state)) sort(state, 0, rules.piles);
        sort(state, rules.piles, place_count);
    }

    /// One of the positions that the state stands for, in a game of one deck with no cells. The cards that are missing
    /// are off.
    const Position& in_sight(const State& state) {
        Cards used = 0;
        const auto card_with = [&](Face face) {
            const int card = first_of(faces.cards_with[face % face_down] & ~used);
            used |= only(card);
            return deck.cards[card];
        };
        for (int pile = 0; pile < rules.piles; ++pile) {
            Pile& own = sight_.piles[pile];
            own.cards.resize(top(state, pile).height);
            own.hidden = 0;
            for (Id rest = state.places[pile]; rest != 0; rest = piles[rest].under) {
                own.cards[piles[rest].height - 1] = card_with(piles[rest].face);
                own.hidden += piles[rest].run == 0 ? 1 : 0;
            }
        }
        for (auto* cards : {&sight_.reserve, &sight_.waste, &sight_.stock}) cards->clear();
        for (const int place : each_of(reserve(state))) sight_.reserve.push_back(card_with(asides.dealt[place]));
        for (const int place : each_of(talon(state)))
            (sight_.waste.size() < state.turning.drawn ? sight_.waste : sight_.stock)
                .push_back(card_with(asides.dealt[place]));
        std::ranges::reverse(sight_.stock);
        return sight_;
    }

    const Deck& deck;
    const Rules& rules;
    const Lemmas lemmas;
    const Faces faces;
    PileStore<Id> piles;
    AsideStore asides;
    const int place_count;
    State start{};

private:
    static void sort(State& state, int first, int end) {
        for (int place = first + 1; place < end; ++place) {
            const Id pile = state.places[place];
            int to = place;
            for (; to > first && state.places[to - 1] > pile; --to) state.places[to] = state.places[to - 1];
            state.places[to] = pile;
        }
    }

    bool will_refill(const State& state) const {
        return rules.refill != Refill::none && (rules.refill == Refill::waste ? talon(state) : reserve(state)) != 0;
    }

    /// The card's leaving must change nothing else: it forces no card into a space, and shifts no packet.
    bool make_safe_move(State& state) {
        const Cards safe = asides[state.aside].safe;
        // Lemma "waiting cards": a card that lies on a parent can come back when it is needed.
        const Cards can_wait = lemmas.has(Lemma::waiting_cards) && rules.take_back ? asides[state.aside].next : 0;
        if ((safe | can_wait) == 0) return false;
        const bool is_forced = will_refill(state) || rules.spaces == Spaces::waste_first;
        for (int place = 0; place < place_count; ++place) {
            const auto stack = top(state, place);
            if (!is_among(safe | can_wait, stack.face) || (!holds(safe, stack.face) && stack.run < 2)) continue;
            if (is_forced && stack.height == 1 && place < rules.piles) continue;
            send_off(state, lift(state, place));
            return true;
        }
        if (is_forced) return false;
        for (const int place : each_of(open_reserve(state))) {
            if (!is_among(safe, asides.dealt[place])) continue;
            send_off(state, take(state, place));
            return true;
        }
        const bool has_top = rules.draw == 1 && state.turning.drawn > 0;
        if (!has_top || !is_among(safe, asides.dealt[place_in_talon(state, state.turning.drawn - 1)])) return false;
        send_off(state, take_from_waste(state));
        return true;
    }

    Position sight_;
};

}  // namespace patience::described::check
