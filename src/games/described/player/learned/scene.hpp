#pragma once

#include <array>

#include "games/described/engines/runs/kinds.hpp"

namespace patience::described::player {

using runs::Cards;

/// All that the network is told of: a state of the engine of runs, with what its table knows.
struct Scene {
    static constexpr int largest_stock = 48;
    static constexpr std::uint8_t height_of_reserve = 7;

    /// For each of the `tops`: the cards beneath it, up to 6.
    alignas(16) std::array<std::uint8_t, 4 * runs::lane> heights;
    std::array<std::uint8_t, largest_stock> stock;  ///< The cards of the waste and the stock, in the order of drawing.
    Cards talon;                                    ///< The places in `stock` that are still in use.
    Cards moved;
    Cards off;
    Cards tops;
    Cards reserve_top;
    Cards hand;
    Cards unseen;
    std::uint8_t waste;
    std::uint8_t spaces;
    std::uint8_t reserve;
    /// 0 if no card is about to be turned; otherwise 1 more than that card's height.
    std::uint8_t turning;
};

}  // namespace patience::described::player
