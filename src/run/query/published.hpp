#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/statistics.hpp"
#include "work/checked_job.hpp"

namespace patience::run {

/// A win rate from the literature.
struct Published {
    std::string name;
    std::string source;
    Settings rules;  ///< As `rules_of` gives them.
    std::uint64_t won = 0;
    std::uint64_t lost = 0;
    std::uint64_t unknown = 0;
    double cpu_seconds = 0;  ///< For each deal, on its authors' machines.
    std::string figure;      ///< As they print it.

    std::uint64_t total() const { return won + lost + unknown; }
    Interval interval() const { return win_rate_interval(won, unknown, total()); }
};

/// A results file's sample, beside the published rate for its rules if there is one.
struct BesidePublished {
    std::string path;
    std::string name;
    std::uint64_t won = 0;
    std::uint64_t lost = 0;
    std::uint64_t unknown = 0;
    std::uint64_t losses_with_proofs = 0;
    double cpu_seconds = 0;  ///< For each deal.
    std::optional<Published> published{};

    std::uint64_t total() const { return won + lost + unknown; }
    Interval interval() const { return win_rate_interval(won, unknown, total()); }
    bool agrees_with(const Published& theirs) const { return could_give(theirs.interval(), won, unknown, total()); }
};

/// Refuses a file that is no sample of seeds, solved with every card seen.
std::vector<BesidePublished> beside_published(const std::vector<std::string>& files, Games games);

Json json_of(const BesidePublished& row);

}  // namespace patience::run
