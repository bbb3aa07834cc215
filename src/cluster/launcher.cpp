#include "cluster/launcher.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <initializer_list>
#include <thread>

#include "core/error.hpp"

namespace patience::cluster {
namespace {

bool is_set(const char* variable) {
    return std::getenv(variable) != nullptr;
}

/// The value of the first of the variables that is set.
int number_in(std::initializer_list<const char*> variables, int fallback) {
    for (const char* variable : variables) {
        if (const char* text = std::getenv(variable)) return std::atoi(text);
    }
    return fallback;
}

}  // namespace

bool is_under_launcher() {
    return is_set("OMPI_COMM_WORLD_SIZE") || is_set("PMIX_RANK");
}

bool is_first_task() {
    return number_in({"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"}, 0) == 0;
}

void refuse_split_world(int ranks) {
    // Under mpirun, SLURM's step is only that of OpenMPI's daemons.
    const int tasks = number_in({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}, 1);
    // In the shell of 'srun --pty', only the first task runs.
    if (tasks <= ranks || (!is_under_launcher() && is_set("SLURM_PTY_PORT"))) return;
    throw InputError(fmt::format(
        "{} tasks were started, but MPI did not join them, so each believes that it is rank 0. Start them with "
        "'srun --mpi=pmix', or with OpenMPI's mpirun",
        tasks));
}

int default_threads() {
    if (is_under_launcher()) return std::max(number_in({"SLURM_CPUS_PER_TASK"}, 1), 1);
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                          ? CPU_COUNT(&allowed)
                          : static_cast<int>(std::thread::hardware_concurrency());
    // Where SLURM does not bind a job to its cores, the others are still not ours.
    return std::max(std::min(cores, number_in({"SLURM_CPUS_PER_TASK"}, cores)), 1);
}

std::stop_token catch_stop_signals() {
    // This token is only ever polled. With no callback on it, a request is one atomic write, which a handler may make.
    static std::stop_source signalled;
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { signalled.request_stop(); };
    action.sa_flags = SA_RESTART;
    for (const int signal : {SIGUSR1, SIGTERM, SIGINT}) sigaction(signal, &action, nullptr);
    return signalled.get_token();
}

}  // namespace patience::cluster
