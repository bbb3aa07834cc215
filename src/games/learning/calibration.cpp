#include "games/learning/calibration.hpp"

#include <algorithm>
#include <cmath>

namespace patience::learning {

namespace {

double share_of(int knot, double stage) {
    return std::max(0.0, 1 - std::abs(stage - knot));
}

double log_odds_of(Chance raw) {
    constexpr Chance least = certainty >> 16;
    const Chance bounded = std::clamp(raw, least, certainty - least);
    return std::log(static_cast<double>(bounded) / static_cast<double>(certainty - bounded));
}

}  // namespace

/// Least squares, by Gauss and Newton's method on one number at a time. The cross-entropy would have no least value
/// if the outcomes, less their luck, averaged over 1.
Calibration Calibration::fitted_to(std::span<const Sample> samples) {
    constexpr int passes = 30;
    // The pull towards no change, which decides where games are few.
    constexpr double prior = 2;
    constexpr double longest_step = 0.25;
    Calibration calibration;
    const auto improve = [&](float& number, int knot, bool is_stretch) {
        double slope = prior * number;
        double curvature = prior;
        for (const Sample& sample : samples) {
            const double share = share_of(knot, sample.stage);
            if (share == 0) continue;
            const double input = share * (is_stretch ? log_odds_of(sample.appraisal) : 1);
            const double chance = calibration.chance(sample.appraisal, sample.stage);
            const double response = chance * (1 - chance) * input;
            slope += (chance - sample.outcome) * response;
            curvature += response * response;
        }
        number -= static_cast<float>(std::clamp(slope / curvature, -longest_step, longest_step));
    };
    for (int pass = 0; pass < passes; ++pass) {
        for (int knot = 0; knot < std::ssize(calibration.knots); ++knot) {
            improve(calibration.knots[knot].shift, knot, false);
            improve(calibration.knots[knot].stretch, knot, true);
        }
    }
    // Libraries differ in the last place of a logarithm, and the file should not.
    for (Knot& knot : calibration.knots)
        knot = {std::round(knot.shift * 256) / 256, std::round(knot.stretch * 256) / 256};
    return calibration;
}

double Calibration::chance(Chance raw, double stage) const {
    const double given = log_odds_of(raw);
    double log_odds = given;
    for (int knot = 0; knot < std::ssize(knots); ++knot)
        log_odds += share_of(knot, stage) * (knots[knot].shift + knots[knot].stretch * given);
    return 1 / (1 + std::exp(-log_odds));
}

}  // namespace patience::learning
