#include <fmt/format.h>

#include "cli/commands/subcommands.hpp"
#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/printing/core_use.hpp"
#include "cli/printing/output.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "run/grid_estimate.hpp"
#include "run/grid_run.hpp"
#include "run/query/summary.hpp"

namespace patience::cli {
namespace {

Json json_of(const Estimate& estimate) {
    Json json{{"total", json_count(estimate.units)},
              {"sampled", json_count(estimate.units_sampled)},
              {"unknown_in_sample", json_count(estimate.unknown_in_sample)},
              {"core_hours", estimate.core_seconds / 3600},
              {"core_hours_error", estimate.core_seconds_error / 3600},
              {"core_hours_at_worst", estimate.core_seconds_at_worst / 3600},
              {"memory_bytes", json_count(estimate.memory_to_ask)},
              {"file_bytes", json_count(estimate.file_bytes)}};
    if (estimate.has_precision)
        json["seeds_needed"] = estimate.units_needed ? json_count(*estimate.units_needed) : Json();
    return json;
}

std::string core_hours_text(double seconds) {
    const double hours = seconds / 3600;
    return hours < 100 ? fmt::format("{:.3g}", hours) : with_commas(fmt::format("{:.0f}", hours));
}

std::string precision_text(const Estimate& estimate) {
    if (!estimate.has_precision) return {};
    if (!estimate.units_needed)
        return "  Seeds:   the unknown ones alone put seeds.precision out of reach, so the run would stop early; raise "
               "the limits\n";
    return fmt::format("  Seeds:   about {} to reach seeds.precision{}\n", with_commas(*estimate.units_needed),
                       *estimate.units_needed > estimate.units ? ", which is more than seeds.range has" : "");
}

std::string tail_text(const Estimate& estimate) {
    if (estimate.units_sampled == 0)
        return fmt::format("No {} was finished in the time, so all these are too low; raise --seconds.\n",
                           estimate.unit);
    if (estimate.core_seconds_at_worst <= estimate.core_seconds) return {};
    return wrapped(fmt::format(
        "A sample of this size can miss hard {}s, even if they are {:.2g}% of all. If those each took all of "
        "limits.nodes, the time would be {} core-hours. A larger --seconds narrows that.",
        estimate.unit, std::min(300 / static_cast<double>(estimate.units_sampled), 99.0),
        core_hours_text(estimate.core_seconds_at_worst)));
}

std::string text_of(const Estimate& estimate) {
    return fmt::format(
        "From a sample of {} of {}, of which {} {}:\n{}"
        "  Time:    {} core-hours ({}, give or take {}) on a core like this one\n"
        "  Memory:  ask for {} for each core; the sample used {}\n"
        "  File:    {}, and twice that while it is being finished\n{}",
        with_commas(estimate.units_sampled), counted(estimate.units, estimate.unit),
        with_commas(estimate.unknown_in_sample), estimate.is_played ? "were not won" : "stayed unknown",
        precision_text(estimate), core_hours_text(estimate.core_seconds), duration_text(estimate.core_seconds),
        duration_text(2 * estimate.core_seconds_error), bytes_text(estimate.memory_to_ask),
        bytes_text(estimate.memory_used), bytes_text(estimate.file_bytes), tail_text(estimate));
}

Views estimate_job(const Job& job, double seconds) {
    const CheckedJob checked(job, all_games());
    checked.sweep(job.place(), run::cannot_be_sampled);
    const Estimate estimate = estimate_sweep(checked, seconds);
    Chunking chunking = Chunking::of(checked);
    chunking.job_units = estimate.units_to_solve();
    Views views{json_of(estimate), text_of(estimate) + most_cores_text(checked.sweep(), chunking) + '\n'};
    views.json["chunks"] = json_count(chunking.chunks());
    return run::introduced(checked, views);
}

Views estimate_cells(const Job& job, double seconds) {
    const Grid grid = run::grid_of(job, all_games());
    const auto [sampled, sum, most_chunks] = run::estimate_grid(grid, all_games(), seconds);
    Json cells;
    std::vector<std::vector<std::string>> table{{"cell", "units", "core-hours", "file"}};
    for (const auto& [label, own] : sampled) {
        cells.emplace_back(json_of(own))["label"] = label;
        table.push_back(
            {label, with_commas(own.units_to_solve()), core_hours_text(own.core_seconds), bytes_text(own.file_bytes)});
    }
    Views views{json_of(sum),
                fmt::format("{}\nFor all {}{}:\n{}The cells run in turn, and the largest has {}.\n",
                            aligned_table(table), counted(grid.size(), "cell"),
                            sampled.size() < grid.size() ? fmt::format(", going by those {}", sampled.size()) : "",
                            text_of(sum), counted(most_chunks, "chunk"))};
    views.json.update({{"chunks", json_count(most_chunks)}, {"cell_count", grid.size()}, {"cells", cells}});
    return views;
}

}  // namespace

Action declare_estimate(Command& command) {
    struct Options {
        Command& command;
        JobOptions job{command};
        Command::Number seconds = command.number("--seconds", 0, 86'400, "How long to sample (default: 5)");
        Command::Flag json = command.flag("--json", json_help);
    };
    command.examples({"patience estimate jobs/indefatigable.toml --set seeds.range=0-999_999_999"});
    return [options = Options{command}] {
        const Job job = options.job.load();
        const auto seconds = static_cast<double>(options.seconds.value_or(5));
        print_views((Grid::is_in(job) ? estimate_cells : estimate_job)(job, seconds), "estimate", options.json);
        return finished;
    };
}

}  // namespace patience::cli
