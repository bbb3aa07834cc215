#include "games/four_kings/player/calibration.hpp"

#include <algorithm>
#include <cmath>

namespace patience::four_kings::player {

double Calibration::share_of(int knot, int unseen) {
    return std::max(0.0, 1 - std::abs(static_cast<double>(unseen) / cards_between_knots - knot));
}

double Calibration::log_odds_of(Chance raw) {
    constexpr Chance least = certainty >> 16;
    const Chance bounded = std::clamp(raw, least, certainty - least);
    return std::log(static_cast<double>(bounded) / static_cast<double>(certainty - bounded));
}

double Calibration::chance(Chance raw, int unseen) const {
    const double given = log_odds_of(raw);
    double log_odds = given;
    for (int knot = 0; knot < std::ssize(knots); ++knot)
        log_odds += share_of(knot, unseen) * (knots[knot].shift + knots[knot].stretch * given);
    return 1 / (1 + std::exp(-log_odds));
}

}  // namespace patience::four_kings::player
