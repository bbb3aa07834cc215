#include "run/taking_up.hpp"

#include <fmt/format.h>

#include "run/extension.hpp"
#include "work/deal_units.hpp"

namespace patience::run {
namespace {

/// With --force, only progress that was forced too can come from the same command.
std::optional<CheckedJob> job_in_progress(const RunRequest& request, Games games) {
    const store::ProgressFolder folder(request.output);
    const std::optional<store::Heading> heading = folder.heading();
    if (!heading || (request.force && !heading->may_replace)) return std::nullopt;
    return CheckedJob(heading->job, folder.path().string(), games);
}

/// Whatever is wrong with the output is for the run to say.
std::optional<CheckedJob> job_at_output(const RunRequest& request, Games games) try {
    if (auto job = job_in_progress(request, games)) return job;
    if (request.force || !std::filesystem::is_regular_file(request.output)) return std::nullopt;
    return store::ResultsFile(request.output, games).job();
} catch (const std::runtime_error&) {
    return std::nullopt;
}

/// It goes on at least as far as the files that it takes over; and with their budget, if it has none of its own.
CheckedJob reaching_past(const RunRequest& request, CheckedJob job, bool has_budget) {
    std::vector<store::Path> files = request.extend;
    if (request.refine) files.push_back(*request.refine);
    std::vector<std::string> ignored = keys_of_the_units(job);
    ignored.push_back(common_keys().nodes.name);
    std::uint64_t end = job.sweep().units->fewest_for_precision();
    for (const store::Path& path : files) {
        const store::ResultsFile old(path, job.games());
        if (job.difference_from(old.job(), ignored)) continue;
        end = std::max(end, end_of_units_in(old, job));
        if (job.has_rising_budget() && !has_budget)
            job = job.with(common_keys().nodes, std::to_string(old.job().node_limit().value_or(1)));
    }
    return job.with(deal_keys().at_least, std::to_string(end));
}

/// The job as it stands at the output, if that is a later stage of it.
std::optional<CheckedJob> later_stage(const CheckedJob& job, bool has_own_end, const RunRequest& request) {
    const std::optional<CheckedJob> stored = job_at_output(request, job.games());
    std::vector<std::string> ignored{deal_keys().at_least.name};
    if (job.has_rising_budget()) ignored.push_back(common_keys().nodes.name);
    if (!stored || job.difference_from(*stored, ignored) || stored->node_limit() < job.node_limit())
        return std::nullopt;
    if (has_own_end && stored->node_limit() == job.node_limit()) return std::nullopt;
    const CheckedJob ended =
        job.with(deal_keys().at_least, std::to_string(stored->sweep().units->fewest_for_precision()));
    return job.has_rising_budget() ? ended.with(common_keys().nodes, std::to_string(stored->node_limit().value_or(1)))
                                   : ended;
}

/// The job's former default budget, if the first file to extend was made with that and today's is another.
std::optional<std::uint64_t> former_budget_to_extend(Job job, const RunRequest& request, const CheckedJob& today) try {
    if (request.extend.empty() || common_keys().nodes.field(job) != nullptr) return std::nullopt;
    const auto budget = store::ResultsFile(request.extend.front(), today.games()).job().node_limit();
    if (budget == today.node_limit()) return std::nullopt;
    job.remarks.listener = {};
    job.has_former_defaults = true;
    return budget == CheckedJob(job, today.games()).node_limit() ? budget : std::nullopt;
} catch (const InputError&) {
    return std::nullopt;
}

}  // namespace

bool was_begun_formerly(const Job& job, const RunRequest& request, Games games) try {
    const std::optional<CheckedJob> stored = job_at_output(request, games);
    if (!stored) return false;
    Job former = job;
    former.remarks.listener = {};
    const auto is_stored = [&] {
        return !CheckedJob(former, games).difference_from(*stored, {deal_keys().at_least.name});
    };
    if (is_stored()) return false;
    former.has_former_defaults = true;
    return is_stored();
} catch (const InputError&) {
    return false;
}

CheckedJob job_to_run(Job job, const RunRequest& request, Games games, const store::Warn& warn) {
    const auto tell_of = [&](const std::string& difference) {
        if (!warn) return;
        warn(fmt::format("{} keeps the job that it was begun with ({}); for today's, choose another output",
                         request.output.string(), difference));
    };
    if (!job.has_former_defaults && was_begun_formerly(job, request, games)) {
        const CheckedJob current(job, games);
        job.has_former_defaults = true;
        tell_of(current.difference_from(CheckedJob(job, games)).value_or(""));
    }
    CheckedJob checked(job, games);
    const KeyEntry& nodes = common_keys().nodes;
    if (const auto budget = former_budget_to_extend(job, request, checked)) {
        if (warn) warn(fmt::format("limits.nodes is {}, the default with which the extended file was made", *budget));
        checked = checked.with(nodes, std::to_string(*budget));
    }
    if (checked.identity_by_key().contains(deal_keys().precision.name)) {
        const std::optional<CheckedJob> later =
            later_stage(checked, deal_keys().at_least.field(job) != nullptr, request);
        checked = later ? *later : reaching_past(request, checked, nodes.field(job) != nullptr);
    }

    const std::optional<CheckedJob> begun =
        nodes.field(job) == nullptr ? job_in_progress(request, games) : std::nullopt;
    const std::optional<std::uint64_t> budget = begun ? begun->node_limit() : std::nullopt;
    if (!begun || !budget || budget == checked.node_limit() || checked.difference_from(*begun, {nodes.name}))
        return checked;
    tell_of(checked.difference_from(*begun).value_or(""));
    return checked.with(nodes, std::to_string(*budget));
}

}  // namespace patience::run
