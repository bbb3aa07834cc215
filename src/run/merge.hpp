#pragma once

#include <stop_token>
#include <vector>

#include "store/file.hpp"
#include "work/game.hpp"

namespace patience::run {

/// Joins the shards of one job, given in any order, with one chunk in memory at a time. Gaps, overlaps, unfinished
/// shards and shards of different jobs are an InputError that says which shards to run again.
void merge_shards(const std::vector<store::Path>& paths, const store::Path& output, bool force, Games games,
                  const std::stop_token& stop);

}  // namespace patience::run
