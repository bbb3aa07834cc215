#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/statistics.hpp"
#include "work/checked_job.hpp"

namespace patience::run {

struct RateSample {
    std::string name;
    std::uint64_t won = 0;
    std::uint64_t lost = 0;
    std::uint64_t unknown = 0;
    double cpu_seconds = 0;  ///< For each deal.

    std::uint64_t total() const { return won + lost + unknown; }
    Interval interval() const { return win_rate_interval(won, unknown, total()); }
};

/// A win rate from the literature, with its time on its authors' machines.
struct Published : RateSample {
    std::string source;
    Settings rules;      ///< As `rules_of` gives them.
    std::string figure;  ///< As they print it.
};

/// A results file's sample, beside the published rate for its rules if there is one.
struct BesidePublished : RateSample {
    std::string path;
    std::uint64_t losses_with_proofs = 0;
    std::optional<Published> published{};

    bool agrees_with(const Published& theirs) const { return could_give(theirs.interval(), won, unknown, total()); }
};

/// Refuses a file that is no sample of seeds, solved with every card seen.
std::vector<BesidePublished> beside_published(const std::vector<std::string>& files, Games games);

Json json_of(const BesidePublished& row);

}  // namespace patience::run
