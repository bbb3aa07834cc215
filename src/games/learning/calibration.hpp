#pragma once

#include <array>
#include <span>

#include "games/learning/network.hpp"

namespace patience::learning {

/// Turns the network's view into the chance that the player wins. The network learnt from faster games than the player
/// plays, and so is too modest, the more so the more cards are to come.
struct Calibration {
    /// The log-odds are multiplied by `1 + stretch`, and `shift` is added.
    struct Knot {
        float shift = 0;
        float stretch = 0;
    };

    /// What a game gave at one of its moves.
    struct Sample {
        Chance appraisal;
        double stage;
        double outcome;  ///< 1 or 0, less the luck of the cards that followed, which averages to 0.
    };

    /// From no unseen cards to all those of a deal, in equal steps; between them it follows a straight line.
    std::array<Knot, 5> knots{};

    /// A place among the knots.
    static double stage_of(int unseen, int unseen_in_deal) { return 4.0 * unseen / unseen_in_deal; }
    static Calibration fitted_to(std::span<const Sample> samples);

    double chance(Chance raw, double stage) const;
};

}  // namespace patience::learning
