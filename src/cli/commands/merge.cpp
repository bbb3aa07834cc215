#include <algorithm>

#include "cli/commands/subcommands.hpp"
#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/printing/progress_meter.hpp"
#include "cluster/launcher.hpp"
#include "run/grid_run.hpp"
#include "run/merge.hpp"

namespace patience::cli {

Action declare_merge(Command& command) {
    struct Options {
        Command& command;
        Command::List shards = command.list(
            "shards", "FILE.h5",
            "All the shards of one job, or its files for different ranges, in any order; for a grid, its folders");
        Command::Required output = command.required("-o,--output", "FILE.h5", "The joined file");
        Command::Flag force = command.flag("--force", "Replace whatever is at the output");
        Command::Flag json = command.flag("--json", json_help);
    };
    command.examples({"patience merge part0.h5 part1.h5 part2.h5 part3.h5 -o all.h5",
                      "patience merge first-million.h5 second-million.h5 -o both.h5"});
    return [options = Options{command}] {
        cluster::World alone(cluster::catch_stop_signals(), cluster::World::Ranks::one);
        const std::vector<store::Path> paths(options.shards.begin(), options.shards.end());
        const auto merge = std::ranges::any_of(paths, store::GridFolder::is_at) ? run::merge_grids : run::merge_files;
        merge(alone, paths, {.output = options.output, .force = options.force}, all_games(),
              ProgressMeter().observer());
        print_summary(options.output, "merge", options.json);
        return finished;
    };
}

}  // namespace patience::cli
