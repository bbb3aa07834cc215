#pragma once

#include <optional>

#include "store/file.hpp"
#include "work/checked_job.hpp"

namespace patience::run {

/// How far an unfinished job has come.
struct JobStatus {
    CheckedJob job;
    Progress progress{};
    double rate = 0;
    std::uint64_t saved = 0;
    bool is_running = false;
    std::size_t shards = 0;  ///< For a SLURM array, those that have begun. The rate is that of those now running.
};

/// Nothing if the job at `output` is finished, or there is none. It reads only files that the run replaces whole, and
/// takes no lock, so it cannot disturb a run.
std::optional<JobStatus> unfinished_status(const store::Path& output, Games games);

/// How far a grid has come: in its folder, or in those of a SLURM array's shards.
struct GridStatus {
    struct Cell {
        std::string file;
        std::string label;
        std::string state;  ///< "finished", "running", "stopped" or "waiting".
        std::optional<Progress> progress{};
    };

    std::vector<Cell> cells;
    std::uint64_t saved = 0;
    std::size_t shards = 0;
};

/// Nothing if there is no grid at `output`.
std::optional<GridStatus> grid_status(const store::Path& output, Games games);

}  // namespace patience::run
