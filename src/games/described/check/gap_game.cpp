// Rows with gaps, with every card in its place.

#include "games/described/check/games.hpp"

namespace patience::described::check {
namespace {

class GapGame {
public:
    struct State {
        Turning turning;
        std::uint16_t redeals;
        std::uint16_t numbers_drawn;
        std::array<std::uint8_t, deck_size> places;  ///< A `Card::index`, or `gap`.
    };

    GapGame(const Position& position, bool makes_safe_moves)
        : rules_(*position.rules), start_(position), makes_safe_moves_(makes_safe_moves) {
        for (int card = 0; card < deck_size; ++card) {
            const Card own = Card::at(card);
            if (own.rank() == Rank::ace || value_of(own.rank()) > rules_.ranks) continue;
            twos_ |= own.rank() == Rank::two ? only(card) : 0;
            highest_ |= value_of(own.rank()) == rules_.ranks ? only(card) : 0;
            for (int suit = 0; own.rank() != Rank::two && suit < suit_count; ++suit) {
                const Card lower(rank_of_value(value_of(own.rank()) - 1), static_cast<Suit>(suit));
                if (!suits_agree(rules_.build_by, own, lower)) continue;
                next_[lower.index()] |= only(card);
                previous_[card] |= only(lower.index());
            }
        }
    }

    static std::size_t bytes() { return sizeof(State); }
    State start() const { return state_of(start_); }
    static bool leads_to(Turning /*one*/, Turning /*other*/) { return true; }
    bool is_won(const State& state) const {
        for (int row = 0; row < suit_count; ++row) {
            if (finished_start(state, row) < rules_.ranks - 1) return false;
        }
        return true;
    }

    void add_children(const State& state, std::vector<State>& children) const {
        std::array<std::uint8_t, deck_size + 1> place_of;
        std::array<int, suit_count + 1> gaps;
        for (int place = 0, found = 0; place < rules_.cards(); ++place) {
            place_of[state.places[place]] = gaps[found] = place;
            found += state.places[place] == gap ? 1 : 0;
        }
        for (const int to : std::span(gaps).first(suit_count)) {
            for (const int card : each_of(taken_by(state, to))) {
                const bool is_only_move = makes_safe_moves_ && is_safe(state, place_of[card], to);
                if (is_only_move) children.clear();
                State& child = children.emplace_back(state);
                std::swap(child.places[to], child.places[place_of[card]]);
                if (is_only_move) return;
            }
        }
        if (state.redeals > 0) children.push_back(redealt(state));
    }

private:
    static constexpr std::uint8_t gap = deck_size;

    static State state_of(const Position& position) {
        State state{{},
                    static_cast<std::uint16_t>(position.redeals_left),
                    static_cast<std::uint16_t>(position.redeal_seed.value_or(RedealSeed()).drawn),
                    {}};
        std::ranges::transform(position.places, state.places.begin(),
                               [](std::optional<Card> card) { return card ? card->index() : gap; });
        return state;
    }

    State redealt(const State& state) const {
        Position position = start_;
        for (std::size_t place = 0; place < position.places.size(); ++place)
            position.places[place] =
                state.places[place] == gap ? std::nullopt : std::optional(Card::at(state.places[place]));
        position.redeals_left = state.redeals;
        if (position.redeal_seed) position.redeal_seed->drawn = state.numbers_drawn;
        position.play(Move::redeal());
        return state_of(position);
    }

    static Card own_two(int row) { return {Rank::two, Position::suit_of_row(row)}; }

    int finished_start(const State& state, int row) const {
        int length = 0;
        for (Cards wanted = twos_; length < rules_.ranks && holds(wanted, state.places[row * rules_.ranks + length]);
             ++length)
            wanted = next_[state.places[row * rules_.ranks + length]];
        return length;
    }

    Cards taken_by(const State& state, int place) const {
        const int column = place % rules_.ranks;
        const Cards starts = rules_.has_fixed_suits ? only(own_two(place / rules_.ranks).index()) : twos_;
        return (rules_.build == Build::down ? 0
                : column == 0               ? starts
                                            : next_[state.places[place - 1]]) |
               (rules_.build == Build::up    ? 0
                : column == rules_.ranks - 1 ? highest_
                                             : previous_[state.places[place + 1]]);
    }

    /// The card goes to its last place, and no card could be put after it where it lies.
    bool is_safe(const State& state, int from, int to) const {
        const int card = state.places[from];
        const int row = to / rules_.ranks;
        const bool is_useless =
            next_[card] == 0 || from % rules_.ranks == rules_.ranks - 1 || holds(next_[card], state.places[from + 1]);
        return is_useless && Card::at(card).suit() == own_two(row).suit() &&
               finished_start(state, row) == to % rules_.ranks && !(holds(twos_, card) && from % rules_.ranks == 0);
    }

    const Rules& rules_;
    const Position& start_;
    bool makes_safe_moves_;
    Cards twos_ = 0;
    Cards highest_ = 0;
    /// By a card, or a gap: those that are in order after it, and before it.
    std::array<Cards, deck_size + 1> next_{}, previous_{};
};

}  // namespace

void exhaust_gap_game(const Position& position, const Proof& proof, Effort& effort) {
    GapGame game(position, proof.lemmas.has(Lemma::safe_moves));
    exhaust(game, effort);
}

}  // namespace patience::described::check
