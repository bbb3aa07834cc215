#pragma once

#include "core/statistics.hpp"
#include "sweep/chunk.hpp"
#include "sweep/chunking.hpp"

namespace patience {

/// The units that could yet be wins. A game that a player did not win is over, though it is not proved lost.
std::uint64_t undecided(const Tally& tally, const Sweep& sweep);

/// The interval of a sweep's own rate: of winnable units, or of the player's wins.
Interval rate_interval(const Tally& tally, const Sweep& sweep);

/// A smaller sample can miss all of a rare outcome, and would then stop too often with an interval that is wrong.
std::uint64_t fewest_units_for(double precision);

/// What a sample says about `seeds.precision`.
enum class Prospect {
    needs_more_units,
    reached,
    /// The unknown units take up over a tenth of the interval, and the job has a larger budget for them.
    needs_larger_budget,
    /// They take up nearly all of it, and the job has none.
    out_of_reach,
};
Prospect prospect_of(const Tally& tally, const Sweep& sweep);

/// Whether `seeds.precision` ends the sweep after its first units, which come to `start`. It is tested only at
/// multiples of the job's own chunk size, so that the end depends neither on the ranks nor on files taken over.
bool ends_after(const Tally& start, const Sweep& sweep, const Chunking& chunking);
/// The same for formats 1 and 2, which ended for nothing but a narrow interval.
bool is_narrow_after(const Tally& start, const Sweep& sweep, const Chunking& chunking);

/// About how many units `seeds.precision` will take, if they go on as `sample` did. Nothing if the undecided ones
/// alone make the interval too wide.
std::optional<std::uint64_t> units_for_precision(const Tally& sample, const Sweep& sweep);

/// A round half-width that can be reached in spite of the sample's unknown units.
double reachable_precision(const Tally& sample, const Sweep& sweep);

}  // namespace patience
