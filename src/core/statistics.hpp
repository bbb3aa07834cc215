#pragma once

#include <cstdint>
#include <string>

namespace patience {

struct Interval {
    double low;
    double high;

    double half_width() const { return (high - low) / 2; }
};

/// The 95% Wilson score interval for the win rate of a sample. The low end takes the unknown units as lost, and the
/// high end takes them as won.
Interval win_rate_interval(std::uint64_t won, std::uint64_t unknown, std::uint64_t total);

/// Whether some true rate in that span could well give such a sample, for some outcome of its unknowns: it is no
/// rarer than a miss by three standard errors. The binomial tails are exact, as the counts can be near 0.
bool could_give(Interval rate, std::uint64_t won, std::uint64_t unknown, std::uint64_t total);

/// As a paper gives it: "81.95 ± 0.08%". The half-width has one digit, or two if the first is 1 or 2.
std::string figure_text(Interval interval);
/// One of its ends, to as many places.
std::string end_text(double end, Interval interval);
/// Both: "71 ± 3% (95% Wilson interval: 68% to 74%)".
std::string interval_text(Interval interval);

/// About how many trials give an interval of that half-width, if the rate is as given.
std::uint64_t trials_needed(double rate, double half_width);

/// Two ways of playing the same units.
struct PairedCounts {
    std::uint64_t both = 0;
    std::uint64_t only_first = 0;
    std::uint64_t only_second = 0;
    std::uint64_t neither = 0;

    std::uint64_t total() const { return both + only_first + only_second + neither; }
    /// The first's rate less the second's.
    double difference() const;
};

/// Tango's 95% score interval for that difference (Statistics in Medicine 17, 1998).
Interval paired_interval(const PairedCounts& counts);

}  // namespace patience
