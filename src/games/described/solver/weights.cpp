#include "games/described/solver/weights.hpp"

#include <cstdlib>
#include <sstream>

namespace patience::described {

namespace {

// clang-format off
//                           pile down loose lower suit count height built break bottom cell res stock waste full room next uneven round move
constexpr Weights with_cells{  8,  8,   8,    8,   4,   1,    0,     2,    4,    0,    16,  16,  16,   0,   8,   8,   3,   1,    20,  2};
constexpr Weights open_piles{  8,  8,   8,    8,   4,   1,    0,     2,    4,    0,    16,  16,  16,   0,   8,   8,   3,   1,    20,  2};
constexpr Weights with_runs {  8,  16,  8,    8,   4,   1,    0,     2,    4,    0,    16,  16,  12,   0,   2,   2,   1,   1,    20,  2};
constexpr Weights one_way   {  8,  16,  8,    8,   4,   1,    0,     2,    4,    0,    16,  16,  12,   8,   2,   2,   1,   1,    20,  2};
constexpr Weights whole_suits{ 2,  16,  24,   0,   0,   0,    1,     0,    12,   0,    16,  16,  20,   0,   8,   8,   0,   0,    20,  1};
constexpr Weights hole      {  16,  0,   0,   0,   0,   0,    4,     0,    0,    0,    24,  16,  0,    0,   0,   0,   0,   0,    20,  0};
// clang-format on

}  // namespace

Weights weights_for(const Rules& rules) {
    if (const char* text = std::getenv("W")) {
        Weights w{};
        std::istringstream in(text);
        for (int& x : w) in >> x;
        return w;
    }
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
