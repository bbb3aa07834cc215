#pragma once

#include <algorithm>
#include <array>
#include <boost/align/aligned_allocator.hpp>
#include <cstdint>
#include <vector>

#include "games/learning/facets.hpp"
#include "games/learning/instructions.hpp"

namespace patience::learning {

template <typename Value>
using AlignedVector = std::vector<Value, boost::alignment::aligned_allocator<Value, 64>>;

/// The log-odds of winning, in 1,024ths.
using Score = std::int32_t;
inline constexpr Score score_unit = 1024;
inline constexpr Score sure_win = 16 * score_unit;

/// A probability, in 2^30ths.
using Chance = std::int64_t;
inline constexpr Chance certainty = Chance{1} << 30;

Chance chance_of(Score score);

/// The least score that has at least this chance.
Score score_of(Chance chance);

inline float probability(Score score) {
    return static_cast<float>(chance_of(score)) / certainty;
}

/// Two layers of rectified units, and their weighted sum. All is in integers, so every processor gets the same score.
struct Network {
    static constexpr int width_step = 64;
    static constexpr int widest = 256;
    static constexpr int second_width = 32;

    static constexpr int first_bits = 8;  ///< A first weight, and a first unit's output, is in 256ths.
    static constexpr int largest_output = (4 << first_bits) - 1;
    static constexpr int weight_bits = 10;  ///< Every other weight is in 1,024ths, and no more than 2 either way.
    static constexpr int largest_weight = 2 << weight_bits;

    /// A first weight is one byte, as the time goes in fetching them. It is stored with this added.
    static constexpr int first_offset = 128;

    int width;
    AlignedVector<std::uint8_t> first;  ///< By feature row, then unit. Row 0 weighs nothing.
    /// By pair of first units, then second unit, then the one of the pair.
    AlignedVector<std::int16_t> second;
    std::array<std::int16_t, second_width> second_biases{};
    std::array<std::int16_t, second_width> last{};

    Network(int rows, int units)
        : width(units),
          first(static_cast<std::size_t>(rows) * units, first_offset),
          second(static_cast<std::size_t>(units) * second_width) {}
};

void for_each_layer(auto& network, const auto& visit) {
    visit(network.first);
    visit(network.second);
    visit(network.second_biases);
    visit(network.last);
}

/// For each run of `width_step` units: those that are even in a row of weights, and then the odd ones.
using FirstSums = std::array<std::int16_t, Network::widest>;

/// Scores positions, each from its differences from a base, since those of one search have most features in common.
class Evaluator {
public:
    explicit Evaluator(const Network& network, Instructions instructions = best_instructions());

    Score score(FeatureRows rows) {
        return kernel_(*network_, base_.rows.data(), rows, base_sums_.data(), sums_.data());
    }

    /// The same, and the rows become the base.
    Score rebase(FeatureRows rows) {
        const Score result = kernel_(*network_, base_.rows.data(), rows, base_sums_.data(), base_sums_.data());
        std::ranges::copy(rows, base_.rows.begin());
        return result;
    }

    /// Those of the base.
    const FirstSums& first_sums() const { return base_sums_; }

private:
    const Network* network_;
    Score (*kernel_)(const Network&, const std::uint16_t* base, FeatureRows, const std::int16_t* base_sums,
                     std::int16_t* sums);
    FeaturesOf<most_groups> base_{};
    alignas(64) FirstSums base_sums_{};
    alignas(64) FirstSums sums_{};
};

}  // namespace patience::learning
