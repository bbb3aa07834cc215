#include <fmt/format.h>
#include <unistd.h>

#include "cli/commands/subcommands.hpp"
#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/position_options.hpp"
#include "cli/printing/output.hpp"
#include "cli/printing/progress_meter.hpp"
#include "cluster/launcher.hpp"
#include "core/stop.hpp"
#include "store/progress_folder.hpp"
#include "store/training_progress.hpp"

namespace patience::cli {

namespace {

constexpr std::uint64_t most_games = 1'000'000'000;

struct TrainOptions {
    Command& command;
    Command::Required output = command.required("-o,--output", "FILE", "The weights file to make");
    Command::Number games = command.number("--games", 1, most_games,
                                           "The games to learn from (default: as many as the shipped weights had)");
    Command::Number seed =
        command.number("--seed", 0, ~std::uint64_t{0}, "The same seed and games give the same weights (default: 1)");
    Command::Number threads = command.number("--threads", 1, most_threads, "Default: every core");
    Command::Flag force = command.flag("--force", "Replace the file if it exists, and another training's progress");
    PositionOptions game{command, "train"};
};

ExitCode train(const TrainOptions& options) {
    const Job job = options.game.read_job();
    const Game& game = game_of(job, all_games());
    if (!game.train) throw InputError({"--game"}, game_name_of(job, all_games()) + " has no player to train");
    if (std::filesystem::is_directory(options.output)) throw InputError({options.output}, "is a folder; name a file");
    if (!options.force && std::filesystem::exists(options.output))
        throw InputError({options.output}, "exists; --force replaces it");
    // A folder that cannot be written to should not be found out after an hour.
    store::check_writable(options.output);

    const std::stop_token stop = cluster::catch_stop_signals();
    store::TrainingProgress saved(options.output, options.force, stop);
    std::optional<ProgressMeter> meter(std::in_place);
    const OnProgress show = meter->on_progress();
    const auto on_progress = [&](const Progress& progress) {
        throw_if_stopped(stop);
        show(progress);
    };
    const Trained trained =
        game.train({job, options.output, options.games, options.seed.value_or(1),
                    static_cast<int>(options.threads.value_or(cluster::default_threads())), on_progress,
                    [&](const std::string& course) {
                        Bytes progress = saved.take_up(course);
                        if (!progress.empty()) tell(fmt::format("carrying on from {}", saved.path().string()));
                        return progress;
                    },
                    [&] { return saved.is_due(); }, [&](ByteView progress) { saved.save(progress); }});
    meter.reset();
    const std::string weights(trained.file.begin(), trained.file.end());
    if (!options.force && std::filesystem::exists(options.output)) {
        const std::string other = fmt::format("{}.{}", options.output, ::getpid());
        if (!std::filesystem::exists(other)) store::write_whole_file(other, weights);
        throw InputError({options.output}, "was made by something else meanwhile, so the weights are in " + other);
    }
    store::write_whole_file(options.output, weights);
    saved.remove();
    print_views(trained.summary, "train", options.game.json);
    return finished;
}

}  // namespace

Action declare_train(Command& command) {
    command.examples({"patience train --work-piles 3 -o three.weights",
                      "patience train --game canfield -o canfield.weights",
                      "patience train --games 20000 --seed 7 -o small.weights"});
    return [options = TrainOptions{command}] { return train(options); };
}

}  // namespace patience::cli
