#pragma once

#include <algorithm>
#include <utility>

#include "core/bits.hpp"
#include "core/hash.hpp"
#include "games/described/engines/hole/walk.hpp"
#include "games/described/rules/position.hpp"
#include "games/described/rules/proof.hpp"

// Where cards only go off, a position is the cards that have left the piles, the hole's rank, and the number of cards
// drawn. Drawing is always allowed, so of two positions that differ only in that number, the one that has drawn fewer
// can do all that the other can. A move therefore plays a card after the fewest draws that let it go.

namespace patience::described::hole {

/// Bit 4 * rank + suit stands for a card, with ranks counted from 0.
using Cards = std::uint64_t;

/// In a shape, a card can lie under several.
template <bool HasShape>
class HoleEngine {
public:
    struct State {
        Cards left;  ///< In the piles.
        Cards tops;
        std::uint8_t hole;
        std::uint8_t drawn;
        int promise;
    };
    static constexpr int hole_shift = deck_size;
    static constexpr int drawn_shift = hole_shift + 4;
    static constexpr std::uint64_t key_of_cards = (std::uint64_t{1} << drawn_shift) - 1;

    explicit HoleEngine(const Rules& rules, bool skips_dead_ends = true)
        : rules_(rules), skips_dead_ends_(skips_dead_ends), start_(rules) {
        for (int rank = 0; rank < rules.ranks; ++rank) {
            for (int other = 0; other < rules.ranks; ++other) {
                const int gap = std::abs(rank - other);
                if (gap == 1 || (rules.hole_wraps && gap == rules.ranks - 1)) follows_[rank] |= Cards{0xF} << 4 * other;
            }
        }
    }

    static int rank_of(Card card) { return value_of(card.rank()) - 1; }
    static int number_of(Card card) { return 4 * rank_of(card) + static_cast<int>(card.suit()); }

    State start(const Position& position) {
        start_ = position;
        State state{0, 0, static_cast<std::uint8_t>(rank_of(position.hole)), 0, 0};
        for (const Pile& pile : position.piles) {
            Cards under = 0;
            for (int height = 0; height < pile.size(); ++height) {
                const int card = number_of(pile.cards[height]);
                under_[card] = std::exchange(under, Cards{1} << card);
                height_[card] = height;
                state.left |= under;
            }
            state.tops |= under;
        }
        if constexpr (HasShape) add_shape(state);
        stock_ = static_cast<int>(position.stock.size());
        drawn_to_play_[stock_].fill(never);
        still_to_draw_[stock_] = {};
        for (int drawn = stock_ - 1; drawn >= 0; --drawn) {
            const int next = rank_of(position.stock[stock_ - 1 - drawn]);
            still_to_draw_[drawn] = still_to_draw_[drawn + 1];
            ++still_to_draw_[drawn][next];
            const Cards playable = follows_[next];
            for (int rank = 0; rank < rules_.ranks; ++rank)
                drawn_to_play_[drawn][rank] =
                    (playable >> 4 * rank & 1) != 0 ? drawn + 1 : drawn_to_play_[drawn + 1][rank];
        }
        if (skips_dead_ends_ && (stock_ > 0 || walks_have_stock_)) walks_.assign(walks_.size(), 0);
        walks_have_stock_ = stock_ > 0;
        return state;
    }

    static int games() { return 1; }
    static bool ends_in_real_game() { return true; }
    static void see_in(int /*game*/, State& /*state*/) {}
    static bool is_won(int /*game*/, const State& state) { return state.left == 0; }
    static bool is_as_good(std::uint64_t key, std::uint64_t other) { return key <= other; }

    static std::uint64_t key(int /*game*/, const State& state) {
        return state.left | std::uint64_t{state.hole} << hole_shift | std::uint64_t{state.drawn} << drawn_shift;
    }

    static Proof proof_with(bool dead_ends) {
        return {.lemmas =
                    Lemmas().add(Lemma::alike_cards).add(Lemma::stock_in_one_move).add(Lemma::dead_ends, dead_ends)};
    }
    Proof proof(int /*game*/) const { return proof_with(skips_dead_ends_); }

    /// The rest of the stock can always follow.
    int cards_off(const State& state) const { return rules_.cards() - std::popcount(state.left); }

    void add_children(int /*game*/, const State& state, std::vector<State>& children) const {
        for_each_child(state, [&](int /*card*/, const State& child) { children.push_back(child); });
    }

    [[gnu::always_inline]] void for_each_child(const State& state, const auto& visit) const {
        const Cards at_once = follows_[state.hole];
        for (const int card : each_of(state.tops & (state.drawn < stock_ ? ~Cards{0} : at_once))) {
            const Cards played = Cards{1} << card;
            const int drawn = (played & at_once) != 0 ? state.drawn : drawn_to_play_[state.drawn][card / 4];
            if (drawn == never) continue;
            const int of_its_rank = std::popcount(state.left & Cards{0xF} << card / 4 * 4);
            visit(card,
                  State{state.left ^ played, state.tops ^ played ^ uncovered_by(card, state.left ^ played),
                        static_cast<std::uint8_t>(card / 4), static_cast<std::uint8_t>(drawn),
                        promise_of_height * height_[card] + promise_of_rank * of_its_rank - cost_of_draw * drawn});
        }
    }

    /// Whether the ranks that are left could not all reach the hole, however they lay.
    bool is_dead(const State& state) {
        if (HasShape && !skips_dead_ends_) return false;
        constexpr Cards pairs = 0x5555555555555;
        constexpr Cards fours = 0x3333333333333;
        const Cards in_pairs = state.left - (state.left >> 1 & pairs);
        const Cards counts = (in_pairs & fours) + (in_pairs >> 2 & fours);
        const std::uint64_t tally = key(0, {counts, 0, state.hole, state.drawn, 0});
        std::uint64_t& known = walks_[mix_bits(tally) % walks_.size()];
        if (known / 2 != tally) {
            RankTally left{};
            for (int rank = 0; rank < rules_.ranks; ++rank) left[rank] = static_cast<int>(counts >> 4 * rank & 0xF);
            known = 2 * tally + (could_all_reach_hole(left, still_to_draw_[state.drawn], state.hole, rules_.ranks,
                                                      rules_.hole_wraps)
                                     ? 0
                                     : 1);
        }
        return known % 2 == 1;
    }

    std::vector<Move> spell(const std::vector<State>& line) const {
        std::vector<Move> moves;
        for (std::size_t step = 1; step < line.size(); ++step) {
            moves.insert(moves.end(), line[step].drawn - line[step - 1].drawn, Move::draw());

            const int card = std::countr_zero(line[step - 1].left ^ line[step].left);
            moves.push_back({spot_of(card), {Zone::hole}});
        }
        if (!rules_.allows_leftovers) moves.insert(moves.end(), stock_ - line.back().drawn, Move::draw());
        return moves;
    }

private:
    /// A card's height there is half the number of cards that it keeps from being played.
    void add_shape(State& state) {
        std::array<Cards, deck_size> beneath{};
        under_.fill(0);
        for (std::size_t place = 0; place < start_.places.size(); ++place) {
            const std::optional<Card> own = start_.places[place];
            if (!own) continue;
            const int card = number_of(*own);
            height_[card] = size_of(beneath[card]) / 2;
            over_[card] = 0;
            for (const int above : each_of(rules_.shape.places()[place].covered_by)) {
                const std::optional<Card> cover = start_.places[above];
                if (!cover) continue;
                over_[card] |= Cards{1} << number_of(*cover);
                under_[number_of(*cover)] |= Cards{1} << card;
                beneath[number_of(*cover)] |= beneath[card] | Cards{1} << card;
            }
            state.left |= Cards{1} << card;
            state.tops |= over_[card] == 0 ? Cards{1} << card : 0;
        }
    }

    Cards uncovered_by(int card, Cards left) const {
        if constexpr (!HasShape) return under_[card];
        Cards bare = 0;
        for (const int under : each_of(under_[card])) bare |= Cards{(over_[under] & left) == 0} << under;
        return bare;
    }

    Spot spot_of(int card) const {
        const auto lies_there = [&](std::optional<Card> there) { return there && number_of(*there) == card; };
        if constexpr (HasShape)
            return spot(Zone::place, std::ranges::find_if(start_.places, lies_there) - start_.places.begin());
        const auto holds_it = [&](const Pile& pile) { return std::ranges::any_of(pile.cards, lies_there); };
        return spot(Zone::pile, std::ranges::find_if(start_.piles, holds_it) - start_.piles.begin());
    }

    static constexpr std::uint8_t never = 0xFF;
    static constexpr int promise_of_height = 20;
    static constexpr int promise_of_rank = 30;
    static constexpr int cost_of_draw = 100;

    const Rules& rules_;
    bool skips_dead_ends_;
    Position start_;
    int stock_ = 0;
    std::array<Cards, rank_count> follows_{};
    std::array<Cards, deck_size> under_{};
    std::array<Cards, deck_size> over_{};
    std::array<int, deck_size> height_{};
    /// By the cards drawn and a rank: how many will have been drawn when that rank can next be played.
    std::array<std::array<std::uint8_t, rank_count>, deck_size> drawn_to_play_{};
    std::array<RankTally, deck_size> still_to_draw_{};  ///< By the cards drawn.
    /// Recent answers of `is_dead`: twice the tally of ranks, plus 1 for a dead end. Without a stock they hold for
    /// every deal.
    std::vector<std::uint64_t> walks_ = std::vector<std::uint64_t>(1 << 15);
    bool walks_have_stock_ = false;
};

}  // namespace patience::described::hole
