// A game of discards, with every card in its place.

#include "games/described/check/games.hpp"

namespace patience::described::check {
namespace {

class DiscardGame {
public:
    struct State {
        Turning turning;  ///< Its `drawn` is the cards that are still in the stock.
        /// By `Card::index`: the card that it lies on, or `table` plus its pile; `absent` if it is in none.
        std::array<std::uint8_t, deck_size> under;
    };

    DiscardGame(const Position& position, bool makes_safe_moves)
        : start_(position), rules_(*position.rules), makes_safe_moves_(makes_safe_moves) {
        const auto strength_of = [](Card card) {
            return card.rank() == Rank::ace ? rank_count + 1 : value_of(card.rank());
        };
        for (int card = 0; card < deck_size; ++card) {
            for (int other = card - card % rank_count; other / rank_count == card / rank_count; ++other) {
                if (strength_of(Card::at(other)) <= strength_of(Card::at(card))) continue;
                higher_[card] |= only(other);
                lower_[other] |= only(card);
            }
        }
        for (const Card card : position.stock) in_stock_.push_back(in_stock_.back() | only(card.index()));
    }

    static std::size_t bytes() { return sizeof(State); }
    static bool leads_to(Turning one, Turning other) { return one == other; }
    static bool is_won(const State& state) {
        return state.turning.drawn + deck_size - std::ranges::count(state.under, absent) == suit_count;
    }

    State start() const {
        State state{{static_cast<std::uint16_t>(start_.stock.size())}, {}};
        state.under.fill(absent);
        for (int pile = 0; pile < rules_.piles; ++pile) {
            int top = table + pile;
            for (const Card card : start_.piles[pile].cards)
                state.under[card.index()] = std::exchange(top, card.index());
        }
        return state;
    }

    void add_children(const State& state, std::vector<State>& children) const {
        std::array<std::uint8_t, absent + 1> over;
        over.fill(absent);
        Cards left = in_stock_[state.turning.drawn];
        for (int card = 0; card < deck_size; ++card) {
            over[state.under[card]] = card;
            left |= state.under[card] != absent ? only(card) : 0;
        }
        std::array<int, most_piles> tops;
        Cards showing = 0;
        for (int pile = 0; pile < rules_.piles; ++pile) {
            for (tops[pile] = table + pile; over[tops[pile]] != absent;) tops[pile] = over[tops[pile]];
            showing |= tops[pile] < table ? only(tops[pile]) : 0;
        }
        for (const int card : each_of(showing)) {
            if ((higher_[card] & showing) == 0) continue;
            const bool is_safe =
                makes_safe_moves_ && (rules_.must_discard || state.turning.drawn == 0 || (lower_[card] & left) == 0);
            if (is_safe) children.clear();
            children.emplace_back(state).under[card] = absent;
            if (is_safe) return;
        }
        if (state.turning.drawn > 0 && (children.empty() || !rules_.must_discard)) {
            State& dealt = children.emplace_back(state);
            for (int pile = 0; pile < rules_.piles && dealt.turning.drawn > 0; ++pile)
                dealt.under[start_.stock[--dealt.turning.drawn].index()] = tops[pile];
        }
        for (const int top : std::span(tops).first(rules_.piles)) {
            for (const int card : each_of(top >= table ? showing : 0)) children.emplace_back(state).under[card] = top;
        }
    }

private:
    static constexpr int table = deck_size;
    static constexpr std::uint8_t absent = table + most_piles;

    const Position& start_;
    const Rules& rules_;
    bool makes_safe_moves_;
    ByCard higher_{};  ///< In its suit.
    ByCard lower_{};
    std::vector<Cards> in_stock_{0};  ///< By the size of the stock.
};

}  // namespace

void exhaust_discard_game(const Position& position, const Proof& proof, Effort& effort) {
    DiscardGame game(position, proof.lemmas.has(Lemma::safe_moves));
    exhaust(game, effort);
}

}  // namespace patience::described::check
