#pragma once

#include <bit>

#include "games/described/engines/piles/context.hpp"
#include "games/described/search/key.hpp"

// A state's fingerprint is a sum, with a term for each card, which moves keep up to date. A card in a pile has the hash
// of that pile up to itself, so cards that are alike can change places and leave the sum as it was.

namespace patience::described::piles {

enum Place : int { face_up, face_down_in_pile, on_twin, in_a_cell, waiting, in_turn, pile_number, place_count };

inline constexpr auto random_terms = terms_from<place_count * card_numbers>({1, 2});

inline const Fingerprint& term(int card, Place place) {
    return random_terms[place * card_numbers + card];
}

/// Mixes a pile's hash in a way that can be undone, as a state keeps only the hash of the whole pile.
struct PileHash {
    static std::uint64_t with(std::uint64_t hash, int card, Place place) {
        return folded(folded((hash ^ term(card, place).low) * factor) * factor);
    }
    static std::uint64_t without(std::uint64_t hash, int card, Place place) {
        return folded(folded(hash) * inverse) * inverse ^ term(card, place).low;
    }

private:
    static constexpr std::uint64_t factor = 0xD6E8FEB86659FD93;
    static constexpr std::uint64_t inverse = 0xCFEE444D8B59A89B;
    static_assert(factor * inverse == 1);

    static std::uint64_t folded(std::uint64_t bits) { return bits ^ bits >> 32; }
};

/// What tells states apart, besides where their cards lie. It is one word, and one more term of the sum.
struct Counters {
    std::uint64_t waste : 8 = 0;
    std::uint64_t pass : 8 = 0;
    std::uint64_t redeals : 8 = 0;
    std::uint64_t hole_level : 8 = 0;
    std::uint64_t may_prepare : 16 = 0;
    std::uint64_t numbers_drawn : 16 = 0;
};

template <Goal TheGoal, typename Cards>
[[gnu::always_inline]] inline Key key_of(const State<Cards>& state, const Context<Cards>& context) {
    const Rules& rules = context.rules;
    StockMark mark;
    Counters counters{.may_prepare = state.may_prepare, .numbers_drawn = state.numbers_drawn};
    counters.redeals = state.redeals;
    if (TheGoal == Goal::hole) counters.hole_level = level_of(state.hole);

    if (state.talon != 0 && context.techniques.earlier_stock) {
        counters.waste = state.waste % rules.draw;
        mark = {state.pass, state.waste, counters.waste == 0};
    } else if (state.talon != 0) {
        // With no limit on passes, a waste of whole packets leads to the same cards as an empty one.
        const bool is_as_new = context.techniques.stock_in_one_move && rules.passes == Rules::unlimited &&
                               (state.waste % rules.draw == 0 || state.waste == size_of(state.talon));
        counters.waste = is_as_new ? 0 : state.waste;
        counters.pass = state.pass;
    }
    const auto word = std::bit_cast<std::uint64_t>(counters);
    Fingerprint sum = state.sum + Fingerprint{word * random_terms.back().low, word * random_terms.back().high};
    if (state.duty != nowhere) {
        const int card = context.likeness[state.tops[state.duty].card];
        sum = sum + Fingerprint{}.followed_by(context.techniques.twins ? card : state.piles[state.duty].hash);
    }
    for (int pile = context.piles_are_alike(state) ? rules.piles : 0; pile < rules.piles; ++pile)
        sum = sum + term_of_hash(PileHash::with(state.piles[pile].hash, pile, pile_number));
    return {sum, mark};
}

}  // namespace patience::described::piles
