#include "sweep/precision.hpp"

#include <algorithm>
#include <cmath>

namespace patience {
namespace {

/// Of the half-width. To make up for that takes a quarter more units, which is about what a larger budget costs.
constexpr double most_taken_by_unknowns = 0.1;

bool is_tested_after(const Tally& start, const Sweep& sweep, const Chunking& chunking) {
    return sweep.units->precision() && start.units() >= sweep.units->fewest_for_precision() &&
           start.units() % chunking.units_per_chunk == 0;
}

}  // namespace

std::uint64_t undecided(const Tally& tally, const Sweep& sweep) {
    return sweep.is_played ? 0 : tally.of(Verdict::unknown);
}

Interval rate_interval(const Tally& tally, const Sweep& sweep) {
    return win_rate_interval(tally.of(Verdict::won), undecided(tally, sweep), tally.units());
}

std::uint64_t fewest_units_for(double precision) {
    return static_cast<std::uint64_t>(std::min(std::ceil(10 / precision), 0x1p63));
}

Prospect prospect_of(const Tally& tally, const Sweep& sweep) {
    const double wanted = sweep.units->precision().value_or(0);
    if (rate_interval(tally, sweep).half_width() <= wanted)
        return tally.units() >= fewest_units_for(wanted) ? Prospect::reached : Prospect::needs_more_units;
    // A few unknown units may be bad luck, so this goes by the least share that they could have.
    const std::uint64_t unknown = undecided(tally, sweep);
    const double taken = win_rate_interval(unknown, 0, tally.units()).low / 2 / wanted;
    if (sweep.next_budget)
        return unknown >= 4 && taken > most_taken_by_unknowns ? Prospect::needs_larger_budget
                                                              : Prospect::needs_more_units;
    return unknown >= 10 && taken > 0.9 ? Prospect::out_of_reach : Prospect::needs_more_units;
}

bool ends_after(const Tally& start, const Sweep& sweep, const Chunking& chunking) {
    return is_tested_after(start, sweep, chunking) && prospect_of(start, sweep) != Prospect::needs_more_units;
}

bool is_narrow_after(const Tally& start, const Sweep& sweep, const Chunking& chunking) {
    return is_tested_after(start, sweep, chunking) &&
           rate_interval(start, sweep).half_width() <= sweep.units->precision();
}

std::optional<std::uint64_t> units_for_precision(const Tally& sample, const Sweep& sweep) {
    const auto units = static_cast<double>(std::max<std::uint64_t>(sample.units(), 1));
    const double wanted = sweep.units->precision().value_or(0);
    const double half_gap = std::min(static_cast<double>(undecided(sample, sweep)) / units / 2,
                                     sweep.next_budget ? most_taken_by_unknowns * wanted : 1);
    if (wanted <= half_gap) return std::nullopt;
    const double rate = sample.units() == 0 ? 0.5 : static_cast<double>(sample.of(Verdict::won)) / units + half_gap;
    return std::max(
        {sweep.units->fewest_for_precision(), fewest_units_for(wanted), trials_needed(rate, wanted - half_gap)});
}

double reachable_precision(const Tally& sample, const Sweep& sweep) {
    const double widest = 0.75 * win_rate_interval(undecided(sample, sweep), 0, sample.units()).high;
    const double step = std::pow(10, std::floor(std::log10(widest)));
    return std::ceil(widest / step) * step;
}

}  // namespace patience
