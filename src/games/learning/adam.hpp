#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "games/learning/network.hpp"

namespace patience::learning {

/// Weights that learn by Adam (Kingma and Ba).
struct Parameters {
    static constexpr float largest = 2;
    static constexpr float momentum_pace = 0.1F;
    static constexpr float variance_pace = 0.002F;

    AlignedVector<float> values;
    AlignedVector<float> momentum;
    AlignedVector<float> variance;

    explicit Parameters(std::size_t count) : values(count), momentum(count), variance(count) {}

    /// Moves those from `start` on down their slopes.
    [[gnu::always_inline]] void step(std::size_t start, std::span<const float> slopes, float rate) {
        // This keeps the running means from fading into subnormal numbers, which are slow.
        constexpr float tiny = 1e-15F;
        constexpr float least_spread = 1e-4F;
        float* __restrict value = &values[start];
        float* __restrict mean = &momentum[start];
        float* __restrict square = &variance[start];
        for (std::size_t index = 0; index < slopes.size(); ++index) {
            const float slope = slopes[index] + tiny;
            mean[index] += (slope - mean[index]) * momentum_pace;
            square[index] += (slope * slope - square[index]) * variance_pace;
            const float moved = value[index] - rate * mean[index] / (std::sqrt(square[index]) + least_spread);
            value[index] = std::min(std::max(moved, -largest), largest);
        }
    }
};

}  // namespace patience::learning
