#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "cli/core_use.hpp"
#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/output.hpp"
#include "cli/subcommands.hpp"
#include "cli/summary.hpp"
#include "core/numbers.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "run/grid_run.hpp"
#include "sweep/estimate.hpp"

namespace patience::cli {
namespace {

Json json_of(const Estimate& estimate) {
    Json json{{"total", json_count(estimate.units)},
              {"sampled", json_count(estimate.units_sampled)},
              {"unknown_in_sample", json_count(estimate.unknown_in_sample)},
              {"core_hours", estimate.core_seconds / 3600},
              {"core_hours_error", estimate.core_seconds_error / 3600},
              {"memory_bytes", json_count(estimate.memory_to_ask)},
              {"file_bytes", json_count(estimate.file_bytes)}};
    if (estimate.has_precision)
        json["seeds_needed"] = estimate.units_needed ? json_count(*estimate.units_needed) : Json();
    return json;
}

std::string precision_text(const Estimate& estimate) {
    if (!estimate.has_precision) return {};
    if (!estimate.units_needed)
        return "  Seeds:   all, as the unknown ones alone put seeds.precision out of reach; raise limits.nodes\n";
    return fmt::format("  Seeds:   about {} to reach seeds.precision{}\n", with_commas(*estimate.units_needed),
                       *estimate.units_needed > estimate.units ? ", which is more than seeds.range has" : "");
}

std::string text_of(const Estimate& estimate) {
    return fmt::format(
        "From a sample of {} of {}, of which {} {}:\n{}"
        "  Time:    {:.3g} core-hours ({}, give or take {}) on a core like this one\n"
        "  Memory:  ask for {} for each core; the sample used {}\n"
        "  File:    {}, and twice that while it is being finished\n"
        "A few very hard units can cost more than a sample shows; limits.nodes bounds each.\n",
        with_commas(estimate.units_sampled), counted(estimate.units, estimate.unit),
        with_commas(estimate.unknown_in_sample), estimate.is_played ? "were not won" : "stayed unknown",
        precision_text(estimate), estimate.core_seconds / 3600, duration_text(estimate.core_seconds),
        duration_text(2 * estimate.core_seconds_error), bytes_text(estimate.memory_to_ask),
        bytes_text(estimate.memory_used), bytes_text(estimate.file_bytes));
}

constexpr const char* not_a_sweep =
    "only a sweep can be estimated from a sample; for other jobs, run a few minutes and see 'patience status'";

Views estimate_job(const Job& job, double seconds) {
    const CheckedJob checked(job, all_games());
    checked.sweep(job.place(), not_a_sweep);
    const Estimate estimate = estimate_sweep(checked, seconds);
    Chunking chunking = Chunking::of(checked);
    chunking.job_units = estimate.units_to_solve();
    Views views{json_of(estimate), text_of(estimate) + most_cores_text(chunking) + '\n'};
    views.json["chunks"] = json_count(chunking.chunks());
    return introduced(checked, views);
}

/// The sum over the cells; for a large grid, over a random sample of them, scaled up.
Views estimate_grid(const Job& job, double seconds) {
    constexpr std::size_t most_cells_sampled = 64;
    const Grid grid(job);
    run::list_cells(grid, {}, all_games());
    std::vector<std::size_t> sample(grid.size());
    std::iota(sample.begin(), sample.end(), 0);
    Random(0).shuffle(sample);
    sample.resize(std::min(sample.size(), most_cells_sampled));
    std::ranges::sort(sample);
    const double scale = static_cast<double>(grid.size()) / static_cast<double>(sample.size());
    const auto scaled = [&](std::uint64_t count) {
        return static_cast<std::uint64_t>(static_cast<double>(count) * scale);
    };

    Estimate sum;
    Json cells;
    std::uint64_t most_chunks = 0;
    std::vector<std::vector<std::string>> table{{"cell", "units", "core-hours", "file"}};
    for (const std::size_t index : sample) {
        const CheckedJob cell = run::checked_cell(grid, index, all_games());
        cell.sweep(job.place(), not_a_sweep);
        const Estimate own = estimate_sweep(cell, seconds / static_cast<double>(sample.size()));
        cells.emplace_back(json_of(own))["label"] = grid.label(index);
        table.push_back({grid.label(index), with_commas(own.units_to_solve()),
                         fmt::format("{:.3g}", own.core_seconds / 3600), bytes_text(own.file_bytes)});
        sum = {own.unit,
               sum.units + scaled(own.units_to_solve()),
               sum.is_played || own.is_played,
               sum.units_sampled + own.units_sampled,
               sum.unknown_in_sample + own.unknown_in_sample,
               sum.core_seconds + own.core_seconds * scale,
               std::hypot(sum.core_seconds_error, own.core_seconds_error * scale),
               sum.file_bytes + scaled(own.file_bytes),
               own.memory_used,
               std::max(sum.memory_to_ask, own.memory_to_ask)};
        most_chunks =
            std::max(most_chunks, Piece{0, own.units_to_solve(), Chunking::of(cell).units_per_chunk}.chunks());
    }
    Views views{json_of(sum), fmt::format("{}\nFor all {}{}:\n{}The cells run in turn, and keep at most {} busy.\n",
                                          aligned_table(table), counted(grid.size(), "cell"),
                                          scale > 1 ? fmt::format(", going by those {}", sample.size()) : "",
                                          text_of(sum), counted(most_chunks, "core"))};
    views.json.update({{"chunks", json_count(most_chunks)}, {"cell_count", grid.size()}, {"cells", cells}});
    return views;
}

}  // namespace

Action declare_estimate(Command& command) {
    struct Options {
        JobOptions job;
        std::optional<std::uint64_t> seconds;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    options->job.declare(command);
    command.number("--seconds", options->seconds, 0, 86'400, "How long to sample (default: 5)");
    command.flag("--json", options->json, json_help);
    command.examples({"patience estimate jobs/indefatigable.toml --set seeds.range=0-999_999_999"});
    return [=] {
        const Job job = options->job.load();
        const auto seconds = static_cast<double>(options->seconds.value_or(5));
        print_views((Grid::is_in(job) ? estimate_grid : estimate_job)(job, seconds), "estimate", options->json);
        return finished;
    };
}

}  // namespace patience::cli
