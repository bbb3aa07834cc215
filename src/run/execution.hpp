#pragma once

#include "run/run.hpp"
#include "store/progress_folder.hpp"

namespace patience::run {

/// What every rank knows about a run.
struct Execution {
    cluster::World& world;
    const CheckedJob& job;
    const store::Heading& heading;
    const RunRequest& request;
    const Observer& observer;
};

/// Rank 0: briefs the others, does what is left of the job, and writes the results file at `draft`.
void lead_execution(const Execution& execution, const store::OutputClaim& claim, const store::Path& draft);

/// Any other rank, once briefed.
void follow_execution(const Execution& execution);

}  // namespace patience::run
