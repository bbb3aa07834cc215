#pragma once

#include <array>

#include "core/random.hpp"

namespace patience::described {

/// Unless the variation is 0, each weight is multiplied by between a third and three, so that a search gets lost in
/// other places.
template <std::size_t Count>
std::array<int, Count> varied(std::array<int, Count> weights, int variation) {
    if (variation == 0) return weights;
    constexpr std::array twelfths{4, 6, 8, 12, 12, 18, 24, 36};
    Random random(0);
    random.skip(2 * Count * (variation - 1));
    for (int& weight : weights) {
        weight *= twelfths[random.below(twelfths.size())];
        weight = (weight + static_cast<int>(random.below(16))) / 12;
    }
    return weights;
}

}  // namespace patience::described
