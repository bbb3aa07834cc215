#include <fmt/format.h>

#include <algorithm>

#include "cli/commands/subcommands.hpp"
#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/printing/output.hpp"
#include "cli/printing/progress_meter.hpp"
#include "core/text.hpp"
#include "run/query/summary.hpp"
#include "run/status.hpp"

namespace patience::cli {
namespace {

constexpr const char* how_to_carry_on =
    "Unless it is queued, repeat its 'patience run' or 'patience submit' to carry on.\n";

Json json_of(const run::JobStatus& status) {
    const Progress& progress = status.progress;
    Json json{{"total", json_count(progress.total)}, {"won", 0}, {"lost", 0}, {"unknown", 0}};
    json.update(progress.counts);
    const bool has_rate = status.rate > 0 && progress.done <= progress.total;
    json.update({{"complete", false},
                 {"state", status.is_running ? "running" : "stopped"},
                 {"unit", progress.unit},
                 {"done", json_count(progress.done)},
                 {"saved", json_count(status.saved)},
                 {"rate", has_rate ? Json(status.rate) : Json()},
                 {"seconds_left",
                  has_rate ? Json(static_cast<double>(progress.total - progress.done) / status.rate) : Json()}});
    return json;
}

std::string text_of(const run::JobStatus& status) {
    std::string text =
        fmt::format("{}: {}\n", status.is_running ? "Running" : "Stopped", progress_text(status.progress, status.rate));
    if (const Json& counts = status.progress.counts; counts.contains("won")) {
        const auto shown = [&](const char* key) { return with_commas(count_digits(counts.value(key, Json(0)))); };
        text +=
            status.job.is_played()
                ? fmt::format("So far, the player won {} of {}\n", shown("won"), with_commas(status.progress.done))
                : fmt::format("So far: {} won, {} lost, {} unknown\n", shown("won"), shown("lost"), shown("unknown"));
    }
    if (!status.is_running) text += how_to_carry_on;
    return text;
}

Views views_of_grid(const run::GridStatus& status) {
    const auto cells_that_are = [&](const char* state) {
        return static_cast<std::size_t>(std::ranges::count(status.cells, state, &run::GridStatus::Cell::state));
    };
    const std::size_t done = cells_that_are("finished");
    const bool is_finished = done == status.cells.size() && status.shards == 0;
    const bool is_running = cells_that_are("running") > 0;
    Views views{{{"complete", is_finished},
                 {"state", is_finished  ? "finished"
                           : is_running ? "running"
                                        : "stopped"},
                 {"unit", "cell"},
                 {"done", done},
                 {"total", status.cells.size()},
                 {"saved", json_count(status.saved)}},
                {}};
    std::vector<std::vector<std::string>> table{{"cell", "file", "state"}};
    for (const auto& [file, label, state, progress] : status.cells) {
        // Not "state": the batch script looks for that key in the whole answer.
        Json& cell = views.json["cells"].emplace_back(Json{{"file", file}, {"label", label}, {"status", state}});
        if (progress) cell.update({{"done", json_count(progress->done)}, {"total", json_count(progress->total)}});
        table.push_back({label, file, progress ? state + ": " + progress_text(*progress, 0) : state});
    }
    views.text = fmt::format("{}{}: {} of {}\n", aligned_table(table),
                             is_finished  ? "Finished"
                             : is_running ? "Running"
                                          : "Stopped",
                             with_commas(done), counted(status.cells.size(), "cell"));
    if (status.shards > 0) {
        views.text += fmt::format("These are the cells of {}, not yet merged.\n", counted(status.shards, "shard"));
    } else if (!is_finished && !is_running) {
        views.text += how_to_carry_on;
    }
    return views;
}

Views status_of(const store::Path& path) {
    if (const auto status = run::grid_status(path, all_games())) return views_of_grid(*status);
    if (const auto status = run::unfinished_status(path, all_games())) {
        Views views = run::introduced(status->job, {json_of(*status), text_of(*status)});
        if (status->shards > 0)
            views.text += fmt::format("This is the sum of {}, not yet merged.\n", counted(status->shards, "shard"));
        return views;
    }
    Views views = run::summary_of(store::ResultsFile(path, all_games()), run::Digest::left_out);
    views.json["state"] = "finished";
    views.json["done"] = views.json.value("total", Json());
    views.text += "Finished.\n";
    return views;
}

}  // namespace

Action declare_status(Command& command) {
    Command::Required file = command.required("file", "FILE.h5", "The output that was given to 'run' or 'submit'");
    Command::Flag json = command.flag("--json", json_help);
    command.examples({"patience status out.h5", "watch patience status out.h5"});
    return [&] {
        print_views(status_of(file), "status", json);
        return finished;
    };
}

}  // namespace patience::cli
