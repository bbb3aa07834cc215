#include "cli/commands/subcommands.hpp"
#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/position_options.hpp"
#include "cli/printing/core_use.hpp"
#include "cli/printing/progress_meter.hpp"
#include "cluster/launcher.hpp"
#include "run/grid_run.hpp"
#include "run/taking_up.hpp"

namespace patience::cli {
namespace {

struct RunOptions {
    Command& command;
    Command::Required output = command.required(
        "-o,--output", "FILE.h5", "The results file, or a grid's folder; progress is saved in FILE.h5.parts");
    Command::Option extend =
        command.option("--extend", "OLD.h5", "Take over the units that OLD has, and solve only the rest");
    Command::Option shard = command.option("--shard", "I/N", "Do only shard I of N of a sweep, counting from 0");
    Command::Option refine =
        command.option("--refine", "OLD.h5", "Take over OLD's decided units, and solve only the unknown");
    Command::Number threads = command.number("--threads", 1, most_threads, threads_help);
    Command::Number save_milliseconds =
        command.number("--save-ms", 1, 86'400'000, "Milliseconds between saves (default: 2000)");
    Command::Flag force =
        command.flag("--force", "Replace whatever is at the output; this job's saved progress is kept");
    Command::Option solver = command.option("--solver", "NAME", "Such as omniscient, expectimax or player");
    PositionOptions job{command, "run"};
};

ExitCode run_job(const RunOptions& options) {
    constexpr std::uint64_t usual_save_milliseconds = 2000;
    cluster::World world(cluster::catch_stop_signals());
    const run::RunRequest request{
        options.output,
        options.shard,
        options.refine,
        options.extend ? std::vector<store::Path>{*options.extend} : std::vector<store::Path>(),
        static_cast<int>(options.threads.value_or(cluster::default_threads())),
        static_cast<double>(options.save_milliseconds.value_or(usual_save_milliseconds)) / 1000,
        options.force};
    if (!world.leads()) {
        run::follow_run(world, all_games(), request, ProgressMeter().observer());
        return finished;
    }
    if (options.job.is_empty())
        throw InputError("a job is required: name a job file, or give a position by flags; see 'patience run --help'");
    Job job = options.job.read_job();
    if (options.solver) job.set("solver", *options.solver, {"--solver"});
    if (Grid::is_in(job)) {
        const Grid grid = run::grid_of(job, all_games());
        const CheckedJob first = run::checked_cell(grid, 0, all_games());
        tell_core_use(world.size(), request.threads, first, Chunking::of(first));
        run::lead_grid(world, grid, request, all_games(), ProgressMeter().observer());
    } else {
        const CheckedJob checked = run::job_to_run(job, request, all_games(), tell);
        tell_core_use(world.size(), request.threads, checked, run::chunking_for(request, checked));
        run::lead_run(world, checked, request, ProgressMeter().observer());
    }
    print_summary(options.output, "run", options.job.json);
    return finished;
}

}  // namespace

Action declare_run(Command& command) {
    command.examples({
        "mpirun -n 2 patience run jobs/four-kings-omniscient.toml -o out.h5",
        "patience run --game canfield --set seeds.precision=0.1% -o canfield.h5",
        "patience run jobs/indefatigable.toml -o few.h5 --set seeds.range=0-999",
        "patience run few.h5 -o more.h5 --extend few.h5 --set seeds.range=0-1999",
        "patience run jobs/redeals-and-building.toml -o study",
        "patience run --goals '5 A Q 8' --work KKK4/T9TA6T93/KJ8795J5827376 -o mine.h5",
        "patience run jobs/indefatigable.toml -o part0.h5 --shard 0/4",
        "patience run jobs/indefatigable.toml -o more.h5 --refine few.h5 --set seeds.range=0-99 --set limits.nodes=1e8",
    });
    return [options = RunOptions{command}] { return run_job(options); };
}

}  // namespace patience::cli
