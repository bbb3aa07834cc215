#include "cli/printing/core_use.hpp"

#include <fmt/format.h>

#include "cli/printing/output.hpp"
#include "cluster/launcher.hpp"
#include "core/text.hpp"

namespace patience::cli {

std::string most_cores_text(const Sweep& sweep, const Chunking& chunking) {
    const std::string chunks =
        fmt::format("The {} has {}", chunking.shard.is_whole() ? "job" : "shard", counted(chunking.chunks(), "chunk"));
    if (sweep.shares_work)
        return fmt::format("{}, so it can keep at most {} busy.", chunks, counted(chunking.chunks(), "core"));
    return fmt::format("{}. Cores share a slow one, down to one {} each.", chunks, sweep.units->name());
}

void tell_core_use(int ranks, int threads, const CheckedJob& job, const Chunking& chunking) {
    const std::optional<cluster::Allocation> allocation = cluster::slurm_allocation();
    if (!allocation) return;
    tell(fmt::format("{} of {} on {}", counted(ranks, "rank"), counted(threads, "thread"),
                     counted(allocation->nodes_in_use, "node")));
    const int in_use = ranks * threads;
    if (2 * in_use < allocation->cpus) {
        tell(fmt::format("warning: that uses only {} of the {} that SLURM allocated", in_use,
                         counted(allocation->cpus, "CPU")));
    }
    if (chunking.job_units > 0 &&
        2 * (job.sweep().shares_work ? chunking.chunks() : chunking.units()) < static_cast<std::uint64_t>(in_use))
        tell("warning: most of them will be idle. " + most_cores_text(job.sweep(), chunking));
}

}  // namespace patience::cli
