#pragma once

#include <array>

#include "games/four_kings/player/network.hpp"

namespace patience::four_kings::player {

/// Turns the network's view into the chance that the player wins. The network learnt from faster games than the player
/// plays, and so is too modest, the more so the more cards are to come.
struct Calibration {
    /// The log-odds are multiplied by `1 + stretch`, and `shift` is added.
    struct Knot {
        float shift = 0;
        float stretch = 0;
    };

    static constexpr int cards_between_knots = 13;

    /// For 0, 13, 26, 39 and 52 unseen cards; between them it follows a straight line.
    std::array<Knot, deck_size / cards_between_knots + 1> knots{};

    /// The share that a knot has with so many cards unseen.
    static double share_of(int knot, int unseen);
    static double log_odds_of(Chance raw);

    double chance(Chance raw, int unseen) const;
};

}  // namespace patience::four_kings::player
