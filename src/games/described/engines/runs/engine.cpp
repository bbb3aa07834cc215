#include "games/described/engines/runs/engine.hpp"

#include "games/described/engines/runs/series.hpp"
#include "games/described/engines/runs/speller.hpp"
#include "games/described/search/descent.hpp"

namespace patience::described::runs {
namespace {

/// A key has 14 bits of each suit's lane for its cards. Seven of the others number the ways to have turned the stock.
constexpr int stock_marks = 128;

bool can_follow_stock(const Rules& rules) {
    return rules.passes * (rules.stock + 1) <= stock_marks;
}

class RunsEngine {
public:
    using State = runs::State;
    static constexpr std::uint64_t key_of_cards = lowest_cards * 0x3FFF;

    RunsEngine(const Rules& rules, bool plays_real_game)
        : rules_(rules),
          plays_real_game_(plays_real_game),
          passes_(can_follow_stock(rules) && rules.has_waste() ? rules.passes : Rules::unlimited),
          start_(rules),
          mover_(start_, passes_) {}

    State start(const Position& position) {
        start_ = position;
        mover_ = Mover(position, passes_);
        games_ = series_of_games(rules_, mover_, plays_real_game_);
        return mover_.table().start();
    }

    int games() const { return static_cast<int>(games_.size()); }
    bool ends_in_real_game() const { return plays_real_game_; }
    void see_in(int game, State& state) { mover_.settle(games_[game], state); }
    void add_children(int game, const State& state, std::vector<State>& children) {
        mover_.add_children(games_[game], state, children);
    }
    static bool is_dead(const State& /*state*/) { return false; }
    static int cards_off(const State& state) { return std::popcount(state.off); }

    /// Once every card has moved or is in the hand, the lowest can always go off. With part of the stock in the hand, a
    /// game also counts as won once any card can have a space: few are lost then, and a hand has too many ways to play.
    bool is_won(int game, const State& state) const {
        if ((state.tops | state.talon | state.reserve) == 0) return true;
        return state.spaces > 0 && rules_.spaces != Spaces::none && rules_.spaces != Spaces::kings &&
               games_[game].stock_in_order < games_.back().stock_in_order;
    }

    /// In each suit, a bit marks the foundation's height, and the later cards that have moved follow it.
    std::uint64_t key(int /*game*/, const State& state) const {
        const std::uint64_t mark = (state.pass - 1) * (rules_.stock + 1) + state.waste;
        const std::uint64_t spread =
            (mark & 3) | (mark >> 2 & 3) << lane | (mark >> 4 & 3) << 2 * lane | mark >> 6 << 3 * lane;
        return (state.moved & ~state.off) << 1 | next_after(state.off) | spread << 14;
    }

    /// Whether turning the stock leads from the one to the other, or to the same cards.
    bool is_as_good(std::uint64_t key, std::uint64_t other) const {
        if (key == other) return true;
        const auto [pass, waste] = turning_of(key);
        const auto [other_pass, other_waste] = turning_of(other);
        const bool comes_now = pass <= other_pass && waste <= other_waste && (other_waste - waste) % rules_.draw == 0;
        return comes_now || ((passes_ == Rules::unlimited || pass < other_pass) && other_waste % rules_.draw == 0);
    }

    Proof proof(int number) const {
        const Game& game = games_[number];
        Proof proof{.lemmas = Lemmas().add(Lemma::loose_cards).add(Lemma::stock_in_one_move).add(Lemma::safe_moves)};
        if (game.is_real) return proof;
        proof.kind = Proof::Kind::easier_game;
        proof.stock_in_order = game.stock_in_order;
        proof.heights_are_free = game.heights_are_free;
        for (int index = 0; index < deck_size; ++index) {
            const Card card = Card::at(index);
            proof.need_no_room[index] = value_of(card.rank()) <= rules_.ranks &&
                                        (game.need_no_room & only(mover_.table().number_of(card))) != 0;
        }
        return proof;
    }

    std::vector<Move> spell(const std::vector<State>& line) { return plain_line(start_, mover_, games_.back(), line); }

private:
    std::pair<int, int> turning_of(std::uint64_t key) const {
        const auto mark = static_cast<int>((key >> 14 & 3) | (key >> 28 & 12) | (key >> 42 & 48) | (key >> 56 & 64));
        return {mark / (rules_.stock + 1), mark % (rules_.stock + 1)};
    }

    const Rules& rules_;
    bool plays_real_game_;
    int passes_;
    Position start_;
    Mover mover_;
    std::vector<Game> games_;
};

}  // namespace

bool can_play_real_game(const Rules& rules) {
    // With four parents for each card, a large hand has too many ways to make room.
    constexpr int most_in_hand_of_any_suit = 8;
    const int hand = (rules.reserve_is_stacked ? 0 : rules.reserve) +
                     (rules.draw == 1 && rules.passes == Rules::unlimited ? rules.stock : 0);
    return can_follow_stock(rules) && (rules.build_by != Suiting::any_suit || hand <= most_in_hand_of_any_suit);
}

std::unique_ptr<Search> make_search(const Rules& rules, bool plays_real_game) {
    return std::make_unique<Descent<RunsEngine>>(rules, plays_real_game);
}

}  // namespace patience::described::runs
