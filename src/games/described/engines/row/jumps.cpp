#include "core/bits.hpp"
#include "games/described/engines/row/engines.hpp"
#include "games/described/search/small_engine.hpp"
#include "games/described/search/variation.hpp"

namespace patience::described::row {
namespace {

/// The complete search soon finishes a row of this length, which three words hold.
constexpr int longest_short_row = 23;

/// A position is the top cards of the piles, in their order.
template <std::size_t Words>
class JumpGame {
public:
    using Move = described::Move;
    using Cards = std::uint64_t;
    struct State {
        Cards tops;
        std::array<std::uint64_t, Words> row;  ///< A byte for each, from the lowest: its `Card::index`. Zeros follow.

        int size() const { return size_of(tops); }
        int operator[](int place) const { return static_cast<int>(row[place / 8] >> place % 8 * 8 & 0xFF); }
        void flip(int place, int bits) { row[place / 8] ^= static_cast<std::uint64_t>(bits) << place % 8 * 8; }
    };

    JumpGame(const Rules& rules, const Techniques& techniques)
        : rules_(rules), skips_dead_ends_(techniques.dead_ends), jumps_(rules.jumps_right) {
        for (const int jump : rules.jumps_left) jumps_.push_back(-jump);
        for (int card = 0; card < deck_size; ++card) {
            for (int other = 0; other < deck_size; ++other)
                matches_[card] |= Cards{other != card && rules.match.holds(Card::at(card), Card::at(other))} << other;
        }
    }

    State start(const Position& position, const Plan& plan) {
        weights_ = varied(usual_weights, plan.variation);
        State state{};
        for (const std::optional<Card> card : position.places) {
            state.flip(state.size(), card.value_or(Card()).index());
            state.tops |= Cards{1} << card.value_or(Card()).index();
        }
        return state;
    }

    void for_each_move(const State& state, const auto& visit) const {
        const int size = state.size();
        static_assert(std::endian::native == std::endian::little);
        const auto cards = std::bit_cast<std::array<std::uint8_t, 8 * Words>>(state.row);
        for (const int jump : jumps_) {
            Cards movers = 0;
            for (int from = std::max(-jump, 0); from < std::min(size, size - jump); ++from)
                movers |= (matches_[cards[from]] >> cards[from + jump] & 1) << from;
            for (const int from : each_of(movers)) visit(Move{spot(Zone::place, from), spot(Zone::place, from + jump)});
        }
    }

    static void play(State& state, Move move) {
        const int covered = state[move.to.index];
        state.tops ^= Cards{1} << covered;
        state.flip(move.to.index, covered ^ state[move.from.index]);
        for (std::size_t word = 0; word < Words; ++word) {
            const int staying = std::clamp(move.from.index - 8 * static_cast<int>(word), 0, 8);
            const std::uint64_t closed_up = state.row[word] >> 8 | (word + 1 < Words ? state.row[word + 1] << 56 : 0);
            const std::uint64_t moving = ~std::uint64_t{0} << 4 * staying << 4 * staying;
            state.row[word] ^= (state.row[word] ^ closed_up) & moving;
        }
    }

    static Fingerprint key(const State& state) {
        Fingerprint sum{state.tops, 0};
        for (std::size_t word = 0; word < Words; ++word) {
            sum = sum + term_of_hash(mix_bits(state.row[word] + word * 0x9E3779B97F4A7C15));
        }
        return sum;
    }

    /// Whether the cards fall into sets that have no match between them.
    bool is_hopeless(const State& state) {
        if (!skips_dead_ends_) return false;
        std::uint64_t& known = recent_[state.tops * 0x9E3779B97F4A7C15 >> 52];
        if (known / 2 != state.tops) {
            Cards apart = state.tops & (state.tops - 1);
            for (Cards open = state.tops ^ apart; open != 0 && apart != 0;) {
                const Cards linked = matches_[first_of(open)] & apart;
                apart ^= linked;
                open = (open & (open - 1)) | linked;
            }
            known = 2 * state.tops + (apart != 0 ? 1 : 0);
        }
        return known % 2 == 1;
    }

    int score(const State& state) const {
        if constexpr (8 * Words <= longest_short_row + 1) return 0;
        int sum = 0;
        for (const int card : each_of(state.tops))
            sum += weights_[few_matches] * 8 / (size_of(matches_[card] & state.tops) + 1) +
                   weights_[no_move] * static_cast<int>(jumps_.size());
        for_each_move(state, [&](Move /*move*/) { sum -= weights_[no_move]; });
        return sum;
    }

    int cards_off(const State& state) const { return rules_.cards() - (state.size() == 1 ? 0 : state.size()); }
    Proof proof() const { return {.lemmas = Lemmas().add(Lemma::dead_ends, skips_dead_ends_)}; }
    static std::vector<Move> spell(std::span<const Move> moves) { return {moves.begin(), moves.end()}; }

private:
    enum Feature : std::size_t { no_move, few_matches };
    static constexpr std::array usual_weights{12, 12};

    const Rules& rules_;
    bool skips_dead_ends_;
    std::vector<int> jumps_;  ///< To the right.
    std::array<Cards, deck_size> matches_{};
    std::array<int, usual_weights.size()> weights_{};
    /// Recent answers of `is_hopeless`: twice the cards, plus 1 if they are.
    std::array<std::uint64_t, 1 << 12> recent_{};
};

using ShortRow = JumpGame<(longest_short_row + 1) / 8>;
using LongRow = JumpGame<(deck_size + 4) / 8>;

/// A short row is so often won that the quickest way through a long one is to jump at random until it is short, again
/// and again. That is the method of fileep/accordion-solitaire.
class RandomStarts final : public Search {
public:
    RandomStarts(const Rules& rules, const Techniques& techniques)
        : long_row_(rules, techniques), ending_(rules, techniques), short_row_(rules) {}

    void start(const Position& position, const Plan& plan) override {
        start_ = long_row_.start(position, plan);
        random_ = Random(plan.variation);
    }

    Verdict run(std::uint64_t /*nodes*/, Budget& budget) override {
        constexpr int tries = 128;
        constexpr std::uint64_t nodes_for_each = 3000;
        for (int tried = 0; tried < tries && budget.left() > 0; ++tried) {
            if (!shorten(budget)) continue;
            ending_.start(short_row_, {.most_nodes = nodes_for_each});
            if (ending_.run(nodes_for_each, budget) == Verdict::won) return Verdict::won;
        }
        return Verdict::unknown;
    }

    bool is_exhausted() const override { return false; }
    int most_cards_off() const override { return most_off_; }

    std::vector<Move> winning_line() override {
        std::ranges::copy(ending_.winning_line(), std::back_inserter(line_));
        return line_;
    }

private:
    /// False if it comes to a stop first.
    bool shorten(Budget& budget) {
        constexpr int short_enough = 16;
        LongRow::State state = start_;
        for (line_.clear(); state.size() > short_enough; LongRow::play(state, line_.back())) {
            moves_.clear();
            long_row_.for_each_move(state, [&](Move move) { moves_.push_back(move); });
            if (moves_.empty() || !budget.spend()) break;
            line_.push_back(moves_[random_.below(moves_.size())]);
        }
        most_off_ = long_row_.cards_off(state);
        short_row_.places.clear();
        for (int place = 0; place < state.size(); ++place) short_row_.places.emplace_back(Card::at(state[place]));
        return state.size() <= short_enough;
    }

    LongRow long_row_;
    DepthFirst<SmallEngine<ShortRow>> ending_;
    LongRow::State start_{};
    Position short_row_;
    Random random_{0};
    std::vector<Move> moves_;
    std::vector<Move> line_;
    int most_off_ = 0;
};

}  // namespace

Searches searches_for_jumps(const Rules& rules, const Techniques& techniques) {
    if (rules.cards_in_spread() <= longest_short_row) return searches_of<ShortRow>(rules, techniques, false);
    Searches searches = searches_of<LongRow>(rules, techniques, true);
    searches.sprinter = std::make_unique<RandomStarts>(rules, techniques);
    return searches;
}

}  // namespace patience::described::row
