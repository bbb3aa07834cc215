// In a row of piles that jump onto one another, a position is their top cards.

#include "games/described/check/games.hpp"

namespace patience::described::check {
namespace {

class JumpGame {
public:
    struct State {
        Turning turning;
        std::array<std::uint8_t, deck_size + 4> row;  ///< Each is 1 more than a `Card::index`, and zeros follow.
    };

    JumpGame(const Position& position, bool skips_dead_ends)
        : rules_(*position.rules), skips_dead_ends_(skips_dead_ends) {
        const std::vector<Card> cards = position.cards_in_play();
        for (const Card card : cards) {
            start_.row[longest_++] = card.index() + 1;
            for (const Card other : cards)
                matches_[card.index() + 1] |= rules_.match.holds(card, other) ? only(other.index() + 1) : 0;
        }
    }

    std::size_t bytes() const { return sizeof(Turning) + (longest_ / 4 + 1) * 4; }
    State start() const { return start_; }
    static bool is_won(const State& state) { return state.row[1] == 0; }
    static bool leads_to(Turning /*one*/, Turning /*other*/) { return true; }

    void add_children(const State& state, std::vector<State>& children) const {
        int size = 0;
        Cards tops = 0;
        while (state.row[size] != 0) tops |= only(state.row[size++]);
        const auto jump = [&](int from, int to) {
            if (!holds(matches_[state.row[from]], state.row[to])) return;
            if (skips_dead_ends_ && !are_linked(tops ^ only(state.row[to]))) return;
            State& child = children.emplace_back(state);
            child.row[to] = child.row[from];
            std::copy(&child.row[from + 1], &child.row[size + 1], &child.row[from]);
        };
        for (const int distance : rules_.jumps_left) {
            for (int from = distance; from < size; ++from) jump(from, from - distance);
        }
        for (const int distance : rules_.jumps_right) {
            for (int to = distance; to < size; ++to) jump(to - distance, to);
        }
    }

private:
    /// Whether a chain of matches joins each two of them. Covering a card never makes one.
    bool are_linked(Cards cards) const {
        Cards linked = cards & -cards;
        for (Cards followed = 0; linked != cards && followed != linked;) {
            const int card = first_of(linked ^ followed);
            followed |= only(card);
            linked |= matches_[card] & cards;
        }
        return linked == cards;
    }

    const Rules& rules_;
    bool skips_dead_ends_;
    State start_{};
    std::size_t longest_ = 0;
    std::array<Cards, deck_size + 1> matches_{};
};

}  // namespace

void exhaust_jump_game(const Position& position, const Proof& proof, Effort& effort) {
    JumpGame game(position, proof.lemmas.has(Lemma::dead_ends));
    exhaust(game, effort);
}

}  // namespace patience::described::check
