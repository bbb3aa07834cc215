#pragma once

#include "games/described/search/best_first.hpp"
#include "games/described/search/depth_first.hpp"

namespace patience::described {

/// Makes an `Engine` of a *game* whose states are small enough to copy for each move. That has `start`, `play`, `key`,
/// `cards_off`, `proof` and `spell` as an engine does, and also `for_each_move`, `is_hopeless` and `score`.
template <typename Game>
class SmallEngine : public Game {
public:
    using Game::Game;
    using typename Game::Move;
    using typename Game::State;

    State start(const Position& position, const Plan& plan) {
        // Every line has about as many moves, so a beam goes by those.
        has_stages_ = plan.stages != Stages::one;
        return Game::start(position, plan);
    }

    std::span<const Child<Move>> children(const State& state, int effort) {
        constexpr int last_stage = 127;
        const auto stage = static_cast<std::uint8_t>(has_stages_ ? std::min(effort, last_stage) : 0);
        children_.clear();
        Game::for_each_move(state, [&](Move move) {
            State next = state;
            Game::play(next, move);
            if (Game::is_hopeless(next)) return;
            children_.push_back({{Game::key(next), {}},
                                 move,
                                 static_cast<std::uint16_t>(effort + 1),
                                 static_cast<std::uint8_t>(Game::cards_off(next)),
                                 stage,
                                 Game::score(next)});
        });
        return children_;
    }

    Key key(const State& state) const { return {Game::key(state), {}}; }
    static bool is_dead(const State& /*state*/) { return false; }
    static bool needs_more_suits() { return false; }
    static State start_with_more_suits() { return {}; }
    static int distance(const State& /*state*/, const State& /*target*/) { return 0; }

private:
    bool has_stages_ = false;
    std::vector<Child<Move>> children_;
};

/// Scouts only slow a game that the complete search soon finishes.
template <typename Game>
Searches searches_of(const Rules& rules, const Techniques& techniques, bool has_scouts) {
    return {has_scouts ? std::make_unique<BestFirst<SmallEngine<Game>>>(rules, techniques) : nullptr,
            std::make_unique<DepthFirst<SmallEngine<Game>>>(rules, techniques)};
}

}  // namespace patience::described
