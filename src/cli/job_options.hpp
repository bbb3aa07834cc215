#pragma once

#include <string>

#include "cli/command.hpp"
#include "cli/printing/output.hpp"
#include "job/job.hpp"

namespace patience::cli {

/// A job file, or the job that a results file holds.
Job load_job(const std::string& path);

inline constexpr const char* job_help = "The job file, or a results file for its job; - for standard input";
inline constexpr const char* set_help = "Change a key of the job, as in seeds.range=0-999";

/// A job and its --set changes.
struct JobOptions {
    Command& command;
    Command::Option file = command.option("job", "JOB.toml", job_help);
    Command::Option game = command.option("--game", "GAME", "The game, for a job from flags alone");
    Command::List settings = command.list("--set", "KEY=VALUE", set_help);

    Job load() const;
    /// With no job file, the first word after `--` is taken for one.
    bool file_is_an_option() const { return game && file && file->size() > 1 && file->starts_with('-'); }
};

inline constexpr std::uint64_t most_threads = 4096;
inline constexpr const char* threads_help =
    "Solving threads for each rank (default: every core; under a launcher, SLURM_CPUS_PER_TASK or 1)";
inline constexpr const char* json_help = "Print one JSON object";

}  // namespace patience::cli
