#pragma once

// A claim is one fixed plan that wins every ordering, with no thought left to the player.

#include <optional>
#include <vector>

#include "games/four_kings/rules/rules.hpp"

namespace patience::four_kings {

/// To follow it: move each card to its goal as soon as that is ready, and put each turned card on its pile.
struct Claim {
    struct Destination {
        Rank rank;
        Goal goal;
        std::optional<Pile> pile;  ///< None if its goal is sure to be ready for it when it comes.
    };

    std::vector<std::vector<Goal>> work;  ///< The goal of each card in each pile, from the buried card.
    std::vector<Destination> residue;     ///< By rank; cards of one rank in the order in which they are turned.
};

}  // namespace patience::four_kings
