#pragma once

#include <optional>
#include <string>

#include "cluster/world.hpp"
#include "run/observer.hpp"
#include "store/file.hpp"
#include "sweep/chunking.hpp"
#include "work/checked_job.hpp"

namespace patience::run {

/// Every rank has the same.
struct RunRequest {
    store::Path output;
    std::optional<std::string> shard{};  ///< "I/N"
    std::optional<store::Path> refine{};
    std::vector<store::Path> extend{};
    int threads = 1;
    double seconds_between_saves = 2;
    bool force = false;
};

/// The cause with which a flag for sweeps refuses any other job.
inline constexpr const char* only_for_sweeps = "is for sweeps of orderings, seeds or deals; this job is not one";

/// How the run would cut the job. Refuses a shard, or a file to refine or extend, that does not go with it.
Chunking chunking_for(const RunRequest& request, const CheckedJob& job);

/// Refuses what `lead_run` would refuse at its start, and changes nothing.
void check_run(const CheckedJob& job, const RunRequest& request);

/// Rank 0: does whatever is left of the job, and leaves its results file at the output.
void lead_run(cluster::World& world, const CheckedJob& job, const RunRequest& request, const Observer& observer);

/// Any other rank, for as many jobs as rank 0 leads. Its errors go to rank 0.
void follow_run(cluster::World& world, Games games, const RunRequest& request, const Observer& observer);

}  // namespace patience::run
