#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "work/checked_job.hpp"

namespace patience {

struct Estimate {
    std::string unit;
    std::uint64_t units = 0;
    bool is_played = false;
    std::uint64_t units_sampled = 0;
    std::uint64_t unknown_in_sample = 0;
    double core_seconds = 0;
    /// The standard error of `core_seconds`; 0 if the sample is the whole job.
    double core_seconds_error = 0;
    std::uint64_t file_bytes = 0;
    std::uint64_t memory_used = 0;    ///< By this process, at its peak.
    std::uint64_t memory_to_ask = 0;  ///< For each core.
    /// With `seeds.precision`, the costs are for this many units, or for them all if it is out of reach.
    bool has_precision = false;
    std::optional<std::uint64_t> units_needed{};

    /// What the time could be if one unit in a third of the sample took the whole budget, which a sample can well miss.
    double core_seconds_at_worst = 0;

    std::uint64_t units_to_solve() const { return std::min(units_needed.value_or(units), units); }
};

/// Solves and packs units from all over a sweep, on this thread, for `seconds`, and scales up. With 0, it solves the
/// fewest that it can.
Estimate estimate_sweep(const CheckedJob& job, double seconds);

}  // namespace patience
