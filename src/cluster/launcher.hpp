#pragma once

#include <optional>
#include <stop_token>

namespace patience::cluster {

// What the environment says about how this process was started, and how it is stopped. None of this starts MPI.

/// Whether mpirun, or srun with an MPI plug-in and several tasks, started this process.
bool is_under_launcher();

struct Allocation {
    int cpus;          ///< All that the job was given.
    int nodes_in_use;  ///< By this launch.
};

/// Nothing outside a SLURM job.
std::optional<Allocation> slurm_allocation();

/// False on every task but the first, so that a usage error is printed once.
bool is_first_task();

/// Refuses a launch that has more tasks than MPI has ranks: each task would think that it is rank 0.
void refuse_split_world(int ranks);

/// Alone, every core that the process may use; under a launcher, SLURM_CPUS_PER_TASK or else 1.
int default_threads();

/// From now on USR1, TERM and INT request a stop of this token, instead of ending the process. They may come twice.
std::stop_token catch_stop_signals();

}  // namespace patience::cluster
