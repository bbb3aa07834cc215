#pragma once

#include <concepts>
#include <span>

#include "core/hash.hpp"
#include "games/described/search/key.hpp"
#include "games/described/search/search.hpp"

namespace patience::described {

/// A move, and what a search needs to know of the state that it leads to.
template <typename EngineMove>
struct Child {
    Key key;
    EngineMove move;
    /// The single moves that a player has made since the start.
    std::uint16_t effort;
    std::uint8_t cards_off;
    std::uint8_t stage;  ///< As the plan's `stages` counts them; below 128.
    int score;           ///< Lower for a state that looks nearer to a win.
};

/// A way of holding positions and of making moves, for `BestFirst` and `DepthFirst`. A `State` is a value: it can be
/// copied and kept, and stays good until the engine's next `start`.
template <typename E>
concept Engine = std::copyable<typename E::State> &&
    requires(E engine, typename E::State state, typename E::Move move, Position position, Plan plan, int effort) {
    { engine.start(position, plan) } -> std::same_as<typename E::State>;
    /// They stay good until the next call.
    { engine.children(state, effort) } -> std::convertible_to<std::span<const Child<typename E::Move>>>;
    engine.play(state, move);
    { engine.key(state) } -> std::same_as<Key>;
    { engine.cards_off(state) } -> std::same_as<int>;
    /// True only if the state is lost. It is a costly test, which is made as the plan says.
    { engine.is_dead(state) } -> std::same_as<bool>;
    /// Under `Suits::as_needed`: whether a suit that the keys leave out has come to matter. If so, the keys of the
    /// next start are finer.
    { engine.needs_more_suits() } -> std::same_as<bool>;
    { engine.start_with_more_suits() } -> std::same_as<typename E::State>;
    /// About how many moves lead from one state to the other.
    { engine.distance(state, state) } -> std::same_as<int>;
    /// The lemmas that answer to its pruning since the last start.
    { engine.proof() } -> std::same_as<Proof>;
    /// A line from the start, as moves of the plain rules.
    { engine.spell(std::span(&move, 1)) } -> std::same_as<std::vector<Move>>;
};

/// An engine for `Descent`. It plays a series of *games*, each easier than the next and numbered from 0, in which no
/// position comes twice in a line. A position of one can be seen as a position of any before it, and is lost if it is
/// lost there.
template <typename E>
concept SeriesEngine = std::copyable<typename E::State> &&
    requires(E engine, typename E::State state, std::vector<typename E::State> states, Position position, int game,
             std::uint64_t key) {
    { engine.start(position) } -> std::same_as<typename E::State>;
    { engine.games() } -> std::same_as<int>;
    /// Whether the last game is the real one.
    { engine.ends_in_real_game() } -> std::same_as<bool>;
    engine.see_in(game, state);
    /// Adds the states that its moves lead to. Each has a `promise`, which is higher for one to try sooner.
    engine.add_children(game, state, states);
    { state.promise } -> std::convertible_to<int>;
    { engine.is_won(game, state) } -> std::same_as<bool>;
    { engine.is_dead(state) } -> std::same_as<bool>;
    /// Exact, above 0 and below 2^63. Of two keys that agree in `key_of_cards`, one may be at least as good.
    { engine.key(game, state) } -> std::same_as<std::uint64_t>;
    { E::key_of_cards } -> std::convertible_to<std::uint64_t>;
    { engine.is_as_good(key, key) } -> std::same_as<bool>;
    /// What tells the prover which game that is.
    { engine.proof(game) } -> std::same_as<Proof>;
    /// These are for the real game. The states of a win follow the start one move at a time.
    { engine.cards_off(state) } -> std::same_as<int>;
    { engine.spell(states) } -> std::same_as<std::vector<Move>>;
};

}  // namespace patience::described
