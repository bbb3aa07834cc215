#include "core/bits.hpp"
#include "games/described/engines/row/engines.hpp"
#include "games/described/engines/row/homing.hpp"
#include "games/described/search/shuffles.hpp"
#include "games/described/search/small_engine.hpp"
#include "games/described/search/variation.hpp"

namespace patience::described::row {
namespace {

/// Each row has sixteen cells. Its first holds a mark of its own, and those after its last place hold `edge`.
class GapGame {
public:
    using Cards = std::uint64_t;
    struct Move {
        std::uint8_t gap;  ///< Which of the four; any more is a redeal.
        std::uint8_t card;
    };
    struct State {
        Fingerprint sum;
        std::array<std::uint8_t, 64> at;
        std::array<std::uint8_t, deck_size> cell_of;
        std::array<std::uint8_t, suit_count> gaps;
        std::array<std::uint8_t, suit_count> finished;
        std::uint16_t redeals;
        std::uint16_t numbers_drawn;
    };

    GapGame(const Rules& rules, const Techniques& /*techniques*/) : rules_(rules) {
        for (int index = 0; index < deck_size; ++index) {
            const Card card = Card::at(index);
            if (card.rank() == Rank::ace || value_of(card.rank()) > rules.ranks) continue;
            if (value_of(card.rank()) == rules.ranks) before_[edge] |= only(index);
            for (int suit = 0; suit < suit_count; ++suit) {
                if (card.rank() == Rank::two) {
                    follows_[first_mark + suit] |= only(index);
                    if (!rules.has_fixed_suits || card.suit() == Position::suit_of_row(suit))
                        after_[first_mark + suit] |= only(index);
                } else if (const Card lower(rank_of_value(value_of(card.rank()) - 1), static_cast<Suit>(suit));
                           suits_agree(rules.build_by, lower, card)) {
                    after_[lower.index()] = follows_[lower.index()] |= only(index);
                    before_[index] |= only(lower.index());
                }
            }
        }
        if (rules.build == Build::up) before_.fill(0);
        if (rules.build == Build::down) after_.fill(0);
    }

    State start(const Position& position, const Plan& plan) {
        shuffles_.start(position);
        weights_ = varied(usual_weights, plan.variation);
        State state{};
        state.redeals = position.redeals_left;
        state.at.fill(edge);
        for (int row = 0; row < suit_count; ++row) state.at[row * width] = first_mark + row;
        for (int place = 0; place < rules_.cards(); ++place) {
            const std::optional<Card> card = position.places[place];
            state.at[place / rules_.ranks * width + place % rules_.ranks + 1] = card ? card->index() : empty;
        }
        survey(state);
        start_ = state;
        return state;
    }

    void for_each_move(const State& state, const auto& visit) const {
        for (std::uint8_t gap = 0; gap < suit_count; ++gap) {
            for (const int card : each_of(wanted_at(state, state.gaps[gap])))
                visit(Move{gap, static_cast<std::uint8_t>(card)});
        }
        if (state.redeals > 0) visit(Move{suit_count, 0});
    }

    [[gnu::always_inline]] void play(State& state, Move move) {
        move.gap < suit_count ? fill(state, move) : redeal(state);
    }

    static Fingerprint key(const State& state) { return state.sum; }
    static bool is_hopeless(const State& /*state*/) { return false; }
    static int cards_off(const State& state) {
        return suit_count + state.finished[0] + state.finished[1] + state.finished[2] + state.finished[3];
    }
    static Proof proof() { return {}; }

    int score(const State& state) const {
        int sum = weights_[unfinished_card] * (rules_.cards() - cards_off(state));
        for (const int cell : state.gaps)
            sum +=
                wanted_at(state, cell) == 0 && state.finished[cell / width] < rules_.ranks - 1 ? weights_[dead_gap] : 0;
        for (int cell = 1; cell < suit_count * width; ++cell) {
            const int card = state.at[cell];
            if (card >= deck_size) continue;
            sum += holds(follows_[state.at[cell - 1]], card) ? 0 : weights_[loose_card];
            sum += card % rank_count + 1 == rules_.ranks && cell % width < rules_.ranks - 1 ? weights_[early_king] : 0;
        }
        return sum + weights_[redeal_used] * (rules_.redeals - state.redeals);
    }

    std::vector<described::Move> spell(std::span<const Move> moves) {
        std::vector<described::Move> line;
        line_ = &line;
        State state = start_;
        for (const Move move : moves) play(state, move);
        line_ = nullptr;
        return line;
    }

private:
    static constexpr int width = 16;
    // What a cell can hold, besides a card.
    static constexpr int empty = deck_size;
    static constexpr int edge = deck_size + 1;
    static constexpr int first_mark = deck_size + 2;

    enum Feature : std::size_t { unfinished_card, loose_card, dead_gap, early_king, redeal_used };
    static constexpr std::array usual_weights{6, 12, 24, 12, 24};

    static constexpr auto terms = terms_from<deck_size * suit_count * width>({1, 2});

    static const Fingerprint& term(int card, int cell) { return terms[card * suit_count * width + cell]; }
    Cards wanted_at(const State& state, int cell) const {
        return after_[state.at[cell - 1]] | before_[state.at[cell + 1]];
    }
    Spot spot_of(int cell) const { return spot(Zone::place, cell / width * rules_.ranks + cell % width - 1); }

    void count_finished(State& state, int row) const {
        const std::uint8_t* cells = &state.at[static_cast<std::size_t>(row) * width];
        int length = 0;
        while (holds(follows_[cells[length]], cells[length + 1])) ++length;
        state.finished[row] = length;
    }

    /// Works out the rest of the state from its cells.
    void survey(State& state) const {
        state.sum = Fingerprint{}.followed_by(state.redeals << 16 | state.numbers_drawn);
        for (int cell = 0, gaps = 0; cell < suit_count * width; ++cell) {
            const int card = state.at[cell];
            if (card == empty) state.gaps[gaps++] = cell;
            if (card >= deck_size) continue;
            state.cell_of[card] = cell;
            state.sum = state.sum + term(card, cell);
        }
        for (int row = 0; row < suit_count; ++row) count_finished(state, row);
    }

    [[gnu::always_inline]] void fill(State& state, Move move) {
        const int from = state.cell_of[move.card];
        const int to = state.cell_of[move.card] = std::exchange(state.gaps[move.gap], from);
        if (line_ != nullptr) [[unlikely]]
            line_->push_back({spot_of(from), spot_of(to)});
        state.at[to] = std::exchange(state.at[from], empty);
        state.sum = state.sum + term(move.card, to) - term(move.card, from);
        for (const int cell : {from, to}) {
            if (cell % width <= state.finished[cell / width] + 1) count_finished(state, cell / width);
        }
    }

    void redeal(State& state) {
        if (line_ != nullptr) line_->push_back(described::Move::redeal());
        std::array<std::uint8_t, deck_size> gathered;
        int count = 0;
        for (int row = 0; row < suit_count; ++row) {
            for (int cell = row * width + state.finished[row] + 1; state.at[cell] != edge; ++cell) {
                if (state.at[cell] != empty) gathered[count++] = std::exchange(state.at[cell], empty);
            }
        }
        auto next = shuffles_.next(state.numbers_drawn, count).begin();
        for (int row = 0; row < suit_count; ++row) {
            for (int cell = row * width + state.finished[row] + 2; state.at[cell] != edge; ++cell)
                state.at[cell] = gathered[*next++];
        }
        if (--state.redeals == 0) state.numbers_drawn = 0;
        survey(state);
    }

    const Rules& rules_;
    /// By what a cell holds: the cards that are in order after it, and those that may be moved after and before it.
    std::array<Cards, first_mark + suit_count> follows_{}, after_{}, before_{};
    std::array<int, usual_weights.size()> weights_{};
    Shuffles shuffles_;
    State start_{};
    std::vector<described::Move>* line_ = nullptr;
};

}  // namespace

Searches searches_for_gaps(const Rules& rules, const Techniques& techniques) {
    if (Traits::of(rules, rules.redeals).cards_have_one_home)
        return {nullptr, make_homing_search(rules, techniques.homing_cards)};
    Searches searches = searches_of<GapGame>(rules, techniques, true);
    if (rules.build != Build::down && rules.build_by == Suiting::same_suit && !rules.has_fixed_suits &&
        rules.redeals == 0)
        searches.sprinter = make_homing_scout(rules);
    return searches;
}

}  // namespace patience::described::row
