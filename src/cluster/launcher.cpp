#include "cluster/launcher.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <initializer_list>
#include <thread>

#include "core/error.hpp"
#include "core/text.hpp"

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

/// The shell of 'srun --pty' has a task's variables, but its commands are not tasks. A step that is started from that
/// shell inherits the variable, but not the terminal.
bool is_in_interactive_step() {
    return is_set("SLURM_PTY_PORT") && std::ifstream("/dev/tty").is_open();
}

/// Under mpirun, SLURM's step is only that of the launcher's daemons.
int tasks_started(int fallback) {
    return number_in({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}, fallback);
}

/// Adds up a list such as "16(x3),8".
int total_over_nodes(const char* list) {
    int total = 0;
    for (const std::string_view group : split(list, ',')) {
        const std::size_t times = group.find('x');
        total += std::atoi(group.data()) * (times == std::string_view::npos ? 1 : std::atoi(&group[times + 1]));
    }
    return total;
}

}  // namespace

bool is_under_launcher() {
    // These come only from the mpirun of OpenMPI and of MPICH.
    if (is_set("OMPI_COMM_WORLD_SIZE") || is_set("MPI_LOCALNRANKS")) return true;
    return (is_set("PMIX_RANK") || is_set("PMI_RANK")) && tasks_started(2) > 1 && !is_in_interactive_step();
}

std::optional<Allocation> slurm_allocation() {
    const char* cpus = std::getenv("SLURM_JOB_CPUS_PER_NODE");
    if (cpus == nullptr) return std::nullopt;
    return Allocation{total_over_nodes(cpus),
                      is_under_launcher() ? number_in({"SLURM_STEP_NUM_NODES", "SLURM_JOB_NUM_NODES"}, 1) : 1};
}

bool is_first_task() {
    return number_in({"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"}, 0) == 0;
}

void refuse_split_world(int ranks) {
    const int tasks = tasks_started(1);
    if (tasks <= ranks || (!is_under_launcher() && is_in_interactive_step())) return;
    throw InputError(fmt::format(
        "{} tasks were started, but MPI did not join them, so each believes that it is rank 0. Start them with "
        "'srun --mpi=pmix' (for MPICH, --mpi=pmi2), or with the mpirun of the MPI that patience was built with",
        tasks));
}

int default_threads() {
    if (is_under_launcher()) return std::max(number_in({"SLURM_CPUS_PER_TASK"}, 1), 1);
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                          ? CPU_COUNT(&allowed)
                          : static_cast<int>(std::thread::hardware_concurrency());
    // Where SLURM does not bind a job to its cores, the others are still not ours.
    return std::max(std::min(cores, number_in({"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"}, cores)), 1);
}

std::stop_token stop_on_signals(std::initializer_list<int> signals, WaitingCall waiting_call) {
    static std::stop_source signalled;
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { signalled.request_stop(); };
    action.sa_flags = waiting_call == WaitingCall::goes_on ? SA_RESTART : 0;
    for (const int signal : signals) sigaction(signal, &action, nullptr);
    return signalled.get_token();
}

std::stop_token catch_stop_signals() {
    return stop_on_signals({SIGUSR1, SIGTERM, SIGINT}, WaitingCall::goes_on);
}

}  // namespace patience::cluster
