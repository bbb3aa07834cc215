#pragma once

#include "games/described/engines/piles/weights.hpp"
#include "games/described/search/search.hpp"

namespace patience::described::piles {

/// What the engine can be told. Only tests and the tuner change more than `techniques`.
struct Options {
    Techniques techniques{};
    std::optional<Weights> weights{};
    /// In place of the game's own, to see whether a technique is unsound without one of them.
    std::optional<Traits> traits{};
};

/// A best-first and a depth-first search over the engine that holds every card's place. It needs no traits, and so
/// plays any game of piles with foundations or a hole.
Searches make_searches(const Rules& rules, const Options& options = {});

}  // namespace patience::described::piles
