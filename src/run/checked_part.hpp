#pragma once

#include <memory>

#include "core/id_set.hpp"
#include "store/results_file.hpp"

namespace patience::run {

/// Which of a sweep's units `verify` is to check.
struct PartRequest {
    static constexpr std::uint64_t largest_sample = 1'000'000;

    std::optional<IdSet> ids;
    std::optional<std::uint64_t> sample;
};

/// Their places in the job; null if they are all of the file's. A sample has one unit from each of that many equal
/// stretches, and is the same each time for one job.
std::shared_ptr<const IdSet> part_to_check(const store::ResultsFile& file, const PartRequest& request);

}  // namespace patience::run
