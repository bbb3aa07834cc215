#include "games/described/engines/discards/engine.hpp"

#include "core/bits.hpp"
#include "games/described/search/small_engine.hpp"

namespace patience::described::discards {
namespace {

/// A card is 16 * suit + its strength, from 0 for a Two to 12 for an Ace.
class DiscardGame {
public:
    using Move = described::Move;
    using Cards = std::uint64_t;
    struct State {
        Fingerprint sum;
        Cards left;
        Cards showing;
        std::uint8_t dealt;
        std::array<std::uint8_t, most_piles> tops;  ///< An empty pile's is `table` plus its number.
        std::array<std::uint8_t, 64> under;
    };

    DiscardGame(const Rules& rules, const Techniques& techniques)
        : rules_(rules), makes_safe_moves_(techniques.spent_cards) {}

    State start(const Position& position, const Plan& /*plan*/) {
        State state{};
        for (const Card card : position.cards_in_play()) state.left |= only(number_of(card));
        for (int pile = 0; pile < rules_.piles; ++pile) {
            state.tops[pile] = table + pile;
            for (const Card card : position.piles[pile].cards) put(state, pile, number_of(card));
        }
        stock_.assign(position.stock.rbegin(), position.stock.rend());
        start_ = state;
        settle(state);
        return state;
    }

    void for_each_move(const State& state, const auto& visit) const {
        bool can_discard = false;
        for (int pile = 0; pile < rules_.piles; ++pile) {
            if (state.tops[pile] >= table) continue;
            if (is_beaten(state, state.tops[pile])) {
                can_discard = true;
                visit(Move{spot(Zone::pile, pile), {Zone::foundation}});
            }
            for (int space = 0; space < rules_.piles; ++space) {
                if (state.tops[space] >= table) visit(Move{spot(Zone::pile, pile), spot(Zone::pile, space)});
            }
        }
        if (state.dealt < stock_.size() && !(can_discard && rules_.must_discard)) visit(Move::draw());
    }

    void play(State& state, Move move) {
        make(state, move);
        settle(state);
    }

    static Fingerprint key(const State& state) { return state.sum + Fingerprint{}.followed_by(state.dealt); }
    static bool is_hopeless(const State& /*state*/) { return false; }
    /// Discards come first; then filling a space, a deal, and last a move from one space to another.
    int score(const State& state) const {
        return 8 * size_of(state.left) + 2 * (rules_.piles - size_of(state.showing)) + state.dealt / rules_.piles;
    }
    int cards_off(const State& state) const {
        return rules_.cards() - (size_of(state.left) == suit_count ? 0 : size_of(state.left));
    }
    Proof proof() const { return {.lemmas = Lemmas().add(Lemma::safe_moves, makes_safe_moves_)}; }

    std::vector<Move> spell(std::span<const Move> moves) {
        std::vector<Move> line;
        line_ = &line;
        State state = start_;
        settle(state);
        for (const Move move : moves) play(state, move);
        line_ = nullptr;
        return line;
    }

private:
    static constexpr int table = 64;
    static constexpr int lane = 16;

    static Cards suit_of(int card) { return Cards{0xFFFF} << card / lane * lane; }
    static int number_of(Card card) {
        return lane * static_cast<int>(card.suit()) + (value_of(card.rank()) + rank_count - 2) % rank_count;
    }
    static bool is_beaten(const State& state, int card) { return (state.showing & suit_of(card)) >> card > 1; }
    static Fingerprint term(int card, int under) { return Fingerprint{1, 2}.followed_by(card << 8 | under); }

    static void put(State& state, int pile, int card) {
        const int under = state.under[card] = std::exchange(state.tops[pile], card);
        state.showing ^= only(card) | (under < table ? only(under) : 0);
        state.sum = state.sum + term(card, under);
    }

    static int lift(State& state, int pile) {
        const int card = state.tops[pile];
        const int under = state.tops[pile] = state.under[card];
        state.showing ^= only(card) | (under < table ? only(under) : 0);
        state.sum = state.sum - term(card, under);
        return card;
    }

    void make(State& state, Move move) {
        if (line_ != nullptr) line_->push_back(move);
        if (move.to.zone == Zone::pile) return put(state, move.to.index, lift(state, move.from.index));
        if (move.to.zone == Zone::foundation) state.left ^= only(lift(state, move.from.index));
        for (int pile = 0; move == Move::draw() && pile < rules_.piles && state.dealt < stock_.size(); ++pile)
            put(state, pile, number_of(stock_[state.dealt++]));
    }

    void settle(State& state) {
        const bool all_are_spent = rules_.must_discard || state.dealt == stock_.size();
        for (int pile = 0; makes_safe_moves_ && pile < rules_.piles; ++pile) {
            const int card = state.tops[pile];
            if (card >= table || !is_beaten(state, card)) continue;
            if (!all_are_spent && (state.left & suit_of(card) & (only(card) - 1)) != 0) continue;
            make(state, {spot(Zone::pile, pile), {Zone::foundation}});
            pile = -1;
        }
    }

    const Rules& rules_;
    bool makes_safe_moves_;
    std::vector<Card> stock_;  ///< In the order of dealing.
    State start_{};
    std::vector<Move>* line_ = nullptr;
};

}  // namespace

Searches make_searches(const Rules& rules, const Techniques& techniques) {
    return searches_of<DiscardGame>(rules, techniques, !rules.must_discard);
}

}  // namespace patience::described::discards
