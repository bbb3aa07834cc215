#include "core/statistics.hpp"

#include <fmt/format.h>
#include <boost/math/special_functions/beta.hpp>

#include <algorithm>
#include <cmath>

namespace patience {
namespace {

constexpr double z = 1.959963984540054;  // The normal distribution's 97.5th percentile.

/// The lower end; by symmetry, the upper end is one minus the lower end for the failures.
double wilson_lower_end(std::uint64_t successes, std::uint64_t total) {
    if (successes == 0) return 0;
    const auto hits = static_cast<double>(successes);
    const auto trials = static_cast<double>(total);
    const double spread = z * std::sqrt(hits * static_cast<double>(total - successes) / trials + z * z / 4);
    return (hits + z * z / 2 - spread) / (trials + z * z);
}

/// The chance of `hits` or more.
double upper_tail(double rate, std::uint64_t hits, std::uint64_t total) {
    return hits == 0 ? 1 : boost::math::ibeta(static_cast<double>(hits), static_cast<double>(total - hits + 1), rate);
}

/// The lowest difference that the score test does not reject. The upper end is that of the pair swapped, negated.
double tango_lower_end(double only_first, double only_second, double total) {
    const auto is_too_low = [&](double difference) {
        // The likeliest share of `only_second`, given the difference, is the root of a quadratic.
        const double linear = (2 * total - only_first + only_second) * difference - only_first - only_second;
        const double square = linear * linear + 8 * total * only_second * difference * (1 - difference);
        const double share = (std::sqrt(std::max(square, 0.0)) - linear) / (4 * total);
        const double variance = total * (2 * share + difference * (1 - difference));
        return only_first - only_second - total * difference > z * std::sqrt(std::max(variance, 0.0));
    };
    Interval bracket{-1, (only_first - only_second) / total};
    constexpr int halvings = 100;
    for (int step = 0; step < halvings; ++step) {
        const double middle = (bracket.low + bracket.high) / 2;
        (is_too_low(middle) ? bracket.low : bracket.high) = middle;
    }
    return bracket.low;
}

int places_earned(Interval interval) {
    constexpr double least_with_one_digit = 2.95;
    const double percent = std::max(100 * interval.half_width(), 1e-12);
    return std::clamp(-static_cast<int>(std::floor(std::log10(percent / least_with_one_digit))), 0, 12);
}

}  // namespace

std::string figure_text(Interval interval) {
    return fmt::format("{0:.{2}f} ± {1:.{2}f}%", 50 * (interval.low + interval.high), 100 * interval.half_width(),
                       places_earned(interval));
}

std::string end_text(double end, Interval interval) {
    return fmt::format("{:.{}f}%", 100 * end, places_earned(interval));
}

Interval win_rate_interval(std::uint64_t won, std::uint64_t unknown, std::uint64_t total) {
    return {wilson_lower_end(won, total), 1 - wilson_lower_end(total - won - unknown, total)};
}

bool could_give(Interval rate, std::uint64_t won, std::uint64_t unknown, std::uint64_t total) {
    constexpr double beyond_three_errors = 0.00135;
    return std::min(upper_tail(rate.high, won, total), upper_tail(1 - rate.low, total - won - unknown, total)) >=
           beyond_three_errors;
}

std::string interval_text(Interval interval) {
    return fmt::format("{} (95% Wilson interval: {} to {})", figure_text(interval), end_text(interval.low, interval),
                       end_text(interval.high, interval));
}

std::uint64_t trials_needed(double rate, double half_width) {
    // Wilson's half-width, solved for the trials plus z squared.
    const double variance = rate * (1 - rate);
    const double square = half_width * half_width;
    const double padded =
        z * z * (variance + std::sqrt(variance * variance + square * (1 - 4 * variance))) / 2 / square;
    return static_cast<std::uint64_t>(std::clamp(std::ceil(padded - z * z), 1.0, 0x1p63));
}

double PairedCounts::difference() const {
    return (static_cast<double>(only_first) - static_cast<double>(only_second)) / static_cast<double>(total());
}

Interval paired_interval(const PairedCounts& counts) {
    const auto gains = static_cast<double>(counts.only_first);
    const auto losses = static_cast<double>(counts.only_second);
    const auto total = static_cast<double>(counts.total());
    return {tango_lower_end(gains, losses, total), -tango_lower_end(losses, gains, total)};
}

}  // namespace patience
