#pragma once

#include "run/run.hpp"
#include "store/progress_folder.hpp"

// A command that is repeated goes on with the job that it began, though a default or a preset has changed since.

namespace patience::run {

/// Whether the work at the output is this job's only if the job is read with its former defaults.
bool was_begun_formerly(const Job& job, const RunRequest& request, Games games);

/// The job that the request will run. What it leaves unsaid is taken from the work at the output. With files to
/// extend, it keeps a former default budget of theirs; and with `seeds.precision`, it goes at least as far as they do.
CheckedJob job_to_run(Job job, const RunRequest& request, Games games, const store::Warn& warn = {});

}  // namespace patience::run
