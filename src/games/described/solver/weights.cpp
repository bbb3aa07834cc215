#include "games/described/solver/weights.hpp"

namespace patience::described {

namespace {

// In the order of the features.
constexpr Weights with_cells{13, 6, 58, 0, 1, 0, 0, 20, 1, 15, 66, 45, 45, 22, 9, 5, 13, 4, 23, 5};
constexpr Weights open_piles{50, 3, 19, 2, 4, 2, 13, 12, 3, 6, 19, 45, 45, 18, 38, 6, 15, 1, 16, 15};
constexpr Weights with_runs{15, 10, 9, 13, 3, 0, 0, 0, 0, 1, 32, 41, 36, 0, 7, 7, 1, 1, 53, 0};
constexpr Weights one_way{0, 8, 4, 5, 13, 3, 3, 2, 2, 0, 20, 12, 18, 33, 7, 0, 2, 0, 67, 2};
constexpr Weights whole_suits{1, 6, 32, 1, 4, 1, 0, 0, 44, 2, 39, 18, 25, 1, 11, 3, 0, 1, 5, 13};
constexpr Weights hole{85, 12, 0, 0, 11, 0, 27, 33, 6, 0, 5, 4, 5, 9, 5, 0, 0, 0, 13, 15};

}  // namespace

Weights weights_for(const Rules& rules) {
    if (rules.goal != Goal::foundations) return rules.goal == Goal::hole ? hole : whole_suits;
    if (rules.stock > 0 && rules.passes != Rules::unlimited) return one_way;
    if (rules.cells > 0) return with_cells;
    return rules.move == Movable::one_card ? open_piles : with_runs;
}

Weights varied(Weights weights, Random& random) {
    constexpr std::array twelfths{4, 6, 8, 12, 12, 18, 24, 36};
    for (int& weight : weights)
        weight = (weight * twelfths[random.below(twelfths.size())] + static_cast<int>(random.below(16))) / 12;
    return weights;
}

}  // namespace patience::described
