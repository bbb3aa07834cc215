#pragma once

#include <vector>

#include "run/run.hpp"

namespace patience::run {

/// Joins the shards of one job, or whole files of one job on ranges that do not overlap. They may come in any order,
/// and one chunk is in memory at a time. What does not fit is an InputError that says which shards to run again.
void merge_files(cluster::World& world, const std::vector<store::Path>& paths, const RunRequest& request, Games games,
                 const Observer& observer);

}  // namespace patience::run
