#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "job/job.hpp"

namespace patience::cli {

/// A job file and its --set changes, for the commands that take a whole job.
struct JobOptions {
    std::string file;
    std::vector<std::string> settings;

    void declare(Command& command) {
        command.required("job", file, "JOB.toml", "The job file; - for standard input");
        command.list("--set", settings, "KEY=VALUE", "Change a key of the job, as in seeds.range=0-999");
    }

    Job load() const {
        Job job = Job::load(file, remarks_on_stderr());
        for (const std::string& setting : settings) job.set(setting);
        return job;
    }
};

inline constexpr std::uint64_t most_threads = 4096;
inline constexpr const char* threads_help =
    "Solving threads for each rank (default: every core; under a launcher, SLURM_CPUS_PER_TASK or 1)";
inline constexpr const char* json_help = "Print one JSON object";

}  // namespace patience::cli
