#include <fmt/format.h>

#include "cli/core_use.hpp"
#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/output.hpp"
#include "cli/subcommands.hpp"
#include "cli/summary.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "sweep/estimate.hpp"

namespace patience::cli {
namespace {

Json json_of(const Estimate& estimate) {
    return {{"total", json_count(estimate.units)},
            {"sampled", json_count(estimate.units_sampled)},
            {"unknown_in_sample", json_count(estimate.unknown_in_sample)},
            {"core_hours", estimate.core_seconds / 3600},
            {"core_hours_error", estimate.core_seconds_error / 3600},
            {"memory_bytes", json_count(estimate.memory_to_ask)},
            {"file_bytes", json_count(estimate.file_bytes)}};
}

std::string text_of(const Estimate& estimate) {
    return fmt::format(
        "From a sample of {} of {}, of which {} {}:\n"
        "  Time:    {:.3g} core-hours ({}, give or take {}) on a core like this one\n"
        "  Memory:  ask for {} for each core; the sample used {}\n"
        "  File:    {}, and twice that while it is being finished\n"
        "A few very hard units can cost more than a sample shows; limits.nodes bounds each.\n",
        with_commas(estimate.units_sampled), counted(estimate.units, estimate.unit),
        with_commas(estimate.unknown_in_sample), estimate.is_played ? "were not won" : "stayed unknown",
        estimate.core_seconds / 3600, duration_text(estimate.core_seconds),
        duration_text(2 * estimate.core_seconds_error), bytes_text(estimate.memory_to_ask),
        bytes_text(estimate.memory_used), bytes_text(estimate.file_bytes));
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
        const CheckedJob checked(job, all_games());
        checked.sweep(job.place(),
                      "only a sweep can be estimated from a sample; for other jobs, run a few minutes and see "
                      "'patience status'");
        const Estimate estimate = estimate_sweep(checked, static_cast<double>(options->seconds.value_or(5)));
        const Chunking chunking = Chunking::of(checked);
        Views views{json_of(estimate), text_of(estimate) + most_cores_text(chunking) + '\n'};
        views.json["chunks"] = json_count(chunking.chunks());
        print_views(introduced(checked, views), "estimate", options->json);
        return finished;
    };
}

}  // namespace patience::cli
