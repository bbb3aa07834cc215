// Where cards only go to a hole, a position is the cards that are left on the table, the hole's rank and the number of
// cards drawn. Drawing is always allowed, so it can wait until a card needs it, and having drawn fewer is never worse.

#include "games/described/check/games.hpp"
#include "games/described/check/walk.hpp"

namespace patience::described::check {
namespace {

class HoleGame {
public:
#pragma pack(push, 4)
    struct State {
        Turning turning;
        Cards left : deck_size;
        Cards hole : 64 - deck_size;  ///< Its rank, from 0.
    };
#pragma pack(pop)

    HoleGame(const Deck& deck, const Position& position, bool skips_dead_ends)
        : rules_(deck.rules), skips_dead_ends_(skips_dead_ends) {
        start_.hole = level_of(deck.number_of(position.hole));
        start_.left = deck.set_of(position.cards_in_play()) & ~deck.set_of(position.stock);
        const ByCard covers = deck.covers_in(position);
        for (const int card : each_of(Cards{start_.left})) {
            for (const int cover : each_of(covers[card])) under_[cover] |= only(card);
        }
        for (const Pile& pile : position.piles) {
            for (int height = 1; height < pile.size(); ++height)
                under_[deck.number_of(pile.cards[height])] = only(deck.number_of(pile.cards[height - 1]));
        }
        for (const Card card : talon_of(position)) stock_.push_back(level_of(deck.number_of(card)));
        for (int rank = 0; rank < rules_.ranks; ++rank) {
            for (const int other : each_of(Cards{neighbours_of(rank, rules_)})) following_[rank] |= all_at(other);
        }
    }

    static std::size_t bytes() {
        return sizeof(State);
    }
    State start() const {
        return start_;
    }
    static bool is_won(const State& state) {
        return state.left == 0;
    }
    static bool leads_to(Turning one, Turning other) {
        return one.drawn <= other.drawn;
    }

    void add_children(const State& state, std::vector<State>& children) {
        Cards tops = state.left;
        for (const int card : each_of(Cards{state.left})) tops &= ~under_[card];
        const std::size_t first = children.size();
        for (std::size_t drawn = state.turning.drawn; drawn <= stock_.size() && tops != 0; ++drawn) {
            const Cards playable = tops & following_[drawn == state.turning.drawn ? state.hole : stock_[drawn - 1]];
            tops ^= playable;
            for (const int card : each_of(playable)) {
                const State child{
                    {static_cast<std::uint16_t>(drawn)}, state.left ^ only(card), static_cast<Cards>(level_of(card))};
                if (!skips_dead_ends_ || !is_dead_end(child)) children.push_back(child);
            }
        }
        // The last is tried first, and fewer draws then have less to do again.
        std::reverse(children.begin() + first, children.end());
    }

private:
    static constexpr std::size_t recent_answers = 1 << 13;

    bool is_dead_end(const State& state) {
        // The number of cards of each rank, in four bits each.
        const std::uint64_t pairs = state.left - (state.left >> 1 & 0x5555555555555);
        const std::uint64_t counts = (pairs & 0x3333333333333) + (pairs >> 2 & 0x3333333333333);
        const std::uint64_t question = (counts << 4 | state.hole) << 7 | state.turning.drawn;
        auto& [asked, answer] = recent_[mix_bits(question) % recent_answers];
        if (std::exchange(asked, question) == question) return answer;
        ByRank played{};
        for (int rank = 0; rank < rules_.ranks; ++rank) played[rank] = size_of(state.left & all_at(rank));
        ByRank dealt{};
        for (const int rank : std::span(stock_).subspan(state.turning.drawn)) ++dealt[rank];
        return answer = ranks_cannot_follow(played, dealt, state.hole, rules_);
    }

    const Rules& rules_;
    bool skips_dead_ends_;
    State start_{};
    ByCard under_{};
    std::vector<int> stock_;  ///< Its ranks, in the order of drawing.
    std::array<Cards, rank_count> following_{};
    std::vector<std::pair<std::uint64_t, bool>> recent_{recent_answers};
};

}  // namespace

void exhaust_hole_game(const Deck& deck, const Position& position, const Proof& proof, Effort& effort) {
    HoleGame game(deck, position, proof.lemmas.has(Lemma::dead_ends));
    exhaust(game, effort);
}

}  // namespace patience::described::check
