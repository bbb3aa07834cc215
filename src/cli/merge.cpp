#include <memory>

#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/subcommands.hpp"
#include "cli/summary.hpp"
#include "cluster/launcher.hpp"
#include "run/merge.hpp"

namespace patience::cli {

Action declare_merge(Command& command) {
    struct Options {
        std::vector<std::string> shards;
        std::string output;
        bool force = false;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    command.list("shards", options->shards, "SHARD.h5", "All the shards of one job, in any order");
    command.required("-o,--output", options->output, "FILE.h5", "The joined file");
    command.flag("--force", options->force, "Replace whatever is at the output");
    command.flag("--json", options->json, json_help);
    command.examples({"patience merge part0.h5 part1.h5 part2.h5 part3.h5 -o all.h5"});
    return [=] {
        run::merge_shards({options->shards.begin(), options->shards.end()}, options->output, options->force,
                          all_games(), cluster::catch_stop_signals());
        print_summary(options->output, "merge", options->json);
        return finished;
    };
}

}  // namespace patience::cli
