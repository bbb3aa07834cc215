#pragma once

#include <array>

#include "core/statistics.hpp"
#include "store/results_file.hpp"

namespace patience::run {

/// How two sweeps fared on the units that both have.
class Pairing {
public:
    /// Their ids must have one meaning. It holds one chunk of each at a time.
    Pairing(const store::ResultsFile& first, const store::ResultsFile& second);

    /// The units that both decided. A game that a player did not win is decided.
    PairedCounts decided() const { return counts(Verdict::unknown, Verdict::unknown); }
    /// All the units, with the undecided ones going against the first file, or for it.
    PairedCounts at_worst() const { return counts(Verdict::lost, Verdict::won); }
    PairedCounts at_best() const { return counts(Verdict::won, Verdict::lost); }

    std::uint64_t compared() const { return at_worst().total(); }
    std::uint64_t undecided() const { return compared() - decided().total(); }
    /// The first's proved wins less the second's, as a share.
    double difference() const { return counts(Verdict::lost, Verdict::lost).difference(); }
    /// The least and the most that it could be, were all the units decided.
    Interval bounds() const { return {at_worst().difference(), at_best().difference()}; }
    /// It covers whatever the undecided units may turn out to be.
    Interval interval() const { return {paired_interval(at_worst()).low, paired_interval(at_best()).high}; }

private:
    /// With each file's unknowns taken as that verdict; those that stay unknown are left out.
    PairedCounts counts(Verdict first_unknown, Verdict second_unknown) const;

    std::array<std::array<std::uint64_t, all_verdicts.size()>, all_verdicts.size()> units_{};
};

}  // namespace patience::run
