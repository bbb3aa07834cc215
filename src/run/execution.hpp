#pragma once

#include "run/extension.hpp"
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
    Extension& extension;  ///< Only rank 0's has anything in it.
};

/// Rank 0: briefs the others, does what is left of the job, and writes the results file at `draft`.
void lead_execution(const Execution& execution, const store::OutputClaim& claim, const store::Path& draft);

/// Any other rank. The briefing says which job, and stands in for the request's paths.
void follow_execution(cluster::World& world, ByteView briefing, Games games, RunRequest request,
                      const Observer& observer);

}  // namespace patience::run
