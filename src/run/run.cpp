#include "run/run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "run/execution.hpp"
#include "run/output_guard.hpp"
#include "store/results_file.hpp"
#include "sweep/precision.hpp"
#include "work/deal_units.hpp"

namespace patience::run {
namespace {

/// The file's chunks, and then the job's own.
Chunking continued_chunking(const store::ResultsFile& earlier, const CheckedJob& job) {
    const Chunking& old = earlier.chunking();
    const Chunking own = Chunking::of(job);
    std::vector<Piece> pieces;
    for (std::uint64_t chunk = 0; chunk < old.end(); ++chunk) {
        const Piece piece = old.piece(chunk);
        if (!earlier.is_complete() || piece.end() > own.job_units ||
            job.sweep().units->ids(piece.first_unit, piece.units) != old.ids(earlier.job().sweep(), chunk))
            throw InputError({earlier.path().string()},
                             "--refine needs a whole file, whose seeds are the first of seeds.range");
        append_piece(pieces, piece);
    }
    own.append_own_cut(pieces, old.units(), own.job_units);
    return own.with(pieces);
}

/// A refined run is cut as the file that it refines was.
Chunking refined_chunking(const RunRequest& request, const CheckedJob& job, Shard shard) {
    const store::ResultsFile earlier(*request.refine, job.games());
    const Place place{request.refine->string()};
    // Where a precision chose the units, the job may have others too.
    const bool may_grow = job.sweep().units->precision() || earlier.job().sweep().units->precision();
    std::vector<std::string> ignored = may_grow ? keys_of_the_units(job) : std::vector<std::string>();
    ignored.push_back(common_keys().nodes.name);
    if (const auto difference = job.difference_from(earlier.job(), ignored)) {
        throw InputError(place, fmt::format("--refine needs the same job, but for its limits ({})", *difference));
    }
    if (job.node_limit() < earlier.job().node_limit()) {
        throw InputError(place, fmt::format("it was made with limits.nodes = {}, and has answers that a lower limit "
                                            "would not give; raise the limit, or run the job without --refine",
                                            earlier.job().node_limit().value_or(0)));
    }
    Chunking chunking = may_grow ? continued_chunking(earlier, job) : earlier.chunking();
    if (request.shard && !earlier.is_complete() && chunking.shard != shard) {
        throw InputError(place, fmt::format("it holds shard {}, not {}", chunking.shard.text(), shard.text()));
    }
    if (request.shard) chunking.shard = shard;
    return chunking;
}

void check_flags(const RunRequest& request, const CheckedJob& job) {
    const bool extends = !request.extend.empty();
    if (!request.shard && !request.refine && !extends) return;
    const Place flag{request.shard ? "--shard" : request.refine ? "--refine" : "--extend"};
    const Sweep& sweep = job.sweep(flag, only_for_sweeps);
    if (!request.shard && !request.refine) return;
    if (extends) {
        throw InputError(flag, request.shard ? "cannot go with --extend: run the new range alone, then merge the files"
                                             : "cannot go with --extend: do one, then the other");
    }
    if (request.shard && sweep.units->precision())
        throw InputError(flag, "cannot go with seeds.precision, which decides the range: give the range itself");
}

Chunking chunking_for(const RunRequest& request, const CheckedJob& job, const Extension& extension) {
    if (!request.extend.empty()) return extension.chunking();
    const Shard shard = request.shard ? reading_at({"--shard"}, [&] { return Shard::parse(*request.shard); }) : Shard{};
    return request.refine ? refined_chunking(request, job, shard) : Chunking::of(job, shard);
}

Extension extension_for(const RunRequest& request, const CheckedJob& job) {
    check_flags(request, job);
    return {job, request.extend};
}

/// Without a file to refine whose answers cannot be taken over: the job is then run afresh.
RunRequest without_useless_refining(RunRequest request, const CheckedJob& job) {
    if (!request.refine) return request;
    const Shard shard = run::chunking_for(request, job).shard;
    if (job.trusts(store::ResultsFile(*request.refine, job.games()).solver_version()) && !job.sweep().depends_on_cut)
        return request;
    request.refine.reset();
    if (!shard.is_whole()) request.shard = shard.text();
    return request;
}

/// If the output is this job's stage with a smaller budget, the run refines that, and needs no other file.
RunRequest going_on_from_stage(RunRequest request, const CheckedJob& job) try {
    if (!job.has_rising_budget() || !std::filesystem::is_regular_file(request.output)) return request;
    const store::ResultsFile file(request.output, job.games());
    if (file.job().sweep().next_budget != job.node_limit() ||
        file.chunking().units() != job.sweep().units->fewest_for_precision() ||
        job.difference_from(file.job(), {common_keys().nodes.name, deal_keys().at_least.name}))
        return request;
    request.refine = request.output;
    request.extend.clear();
    return request;
} catch (const std::runtime_error&) {
    return request;  // Whatever is wrong with the output is said later.
}

/// The job with a larger budget, if the unknown units of its finished file stand in the way.
std::optional<CheckedJob> next_stage(const CheckedJob& job, const store::Path& output, const Observer& observer) {
    if (!job.has_rising_budget()) return std::nullopt;
    const store::ResultsFile file(output, job.games());
    const Tally totals = file.totals();
    if (prospect_of(totals, job.sweep()) != Prospect::needs_larger_budget) return std::nullopt;
    const std::uint64_t budget = job.sweep().next_budget.value_or(0);
    observer.warn(
        fmt::format("{} of the first {} are unknown, which is too many for seeds.precision: raising limits.nodes to {}",
                    with_commas(totals.of(Verdict::unknown)), counted(totals.units(), "seed"), with_commas(budget)));
    return job.with(common_keys().nodes, std::to_string(budget))
        .with(deal_keys().at_least, std::to_string(totals.units()));
}

/// A file that is extended or refined where it lies is replaced by one that holds all that it held.
bool grows_in_place(const RunRequest& request, const CheckedJob& job) {
    std::error_code absent;
    const auto is_the_output = [&](const store::Path& old) {
        return std::filesystem::equivalent(old, request.output, absent);
    };
    return (std::ranges::any_of(request.extend, is_the_output) || (request.refine && is_the_output(*request.refine))) &&
           job.difference_from(store::ResultsFile(request.output, job.games()).job());
}

void warn_of_work_done_twice(const RunRequest& request, const CheckedJob& job, const store::Heading& heading,
                             const Extension& extension, const Observer& observer) {
    if (const std::uint64_t units = extension.units_left_over(); units > 0) {
        observer.warn(fmt::format("solving {} again, as their chunks cannot be taken over as they are",
                                  counted(units, job.sweep().units->name())));
    }
    if (request.extend.empty() && !request.refine && !heading.chunking.pieces.empty())
        observer.warn("this run was begun from another file; without that, its units are solved again");
}

void lead_stage(cluster::World& world, const CheckedJob& job, const RunRequest& given, const Observer& observer) {
    const RunRequest request = without_useless_refining(going_on_from_stage(given, job), job);
    Extension extension = extension_for(request, job);
    const Chunking chunking = chunking_for(request, job, extension);
    const bool may_replace = request.force || grows_in_place(request, job);
    // A finished file needs no lock, and so no right to write.
    const bool has_folder = std::filesystem::exists(store::ProgressFolder(request.output).path());
    if (!may_replace && !has_folder && std::filesystem::is_regular_file(request.output) &&
        is_finished_output(request.output, job, chunking.shard)) {
        return;
    }

    const store::OutputClaim claim(request.output, world.stop());
    const std::optional<store::Heading> saved = own_progress(request.output, job, chunking, request.force);
    store::Heading heading = saved ? *saved : store::Heading::of(job, chunking, false);
    heading.job = job.stored();
    heading.may_replace |= may_replace;
    const bool has_one_library =
        heading.library == store::Heading::of(job, chunking, false).library && extension.has_library(heading.library) &&
        (!request.refine || heading.library == store::ResultsFile(*request.refine, job.games()).solver_library());
    if (!has_one_library) heading.library.clear();
    if (request.refine && !heading.chunking.is_cut_as(chunking))
        throw InputError({"--refine"}, "the saved progress was not begun from that file; finish it without --refine");
    extension.fit_to(heading.chunking);
    if (heading.may_replace || !is_finished_output(request.output, job, chunking.shard)) {
        warn_of_work_done_twice(request, job, heading, extension, observer);
        if (given.refine && !request.refine)
            observer.warn("solving every unit again, as the old answers could differ from this job's");
        if (!heading.may_replace && std::filesystem::exists(request.output))
            observer.warn("solving every unit again, as the solver that wrote this file called some wins lost");
        if (!saved) claim.folder().clear();
        claim.folder().write_heading(heading);

        const store::Draft draft = claim.draft();
        try {
            lead_execution({world, job, heading, request, observer, extension}, claim, draft.path());
            publish_results(claim, draft, request.output, job, chunking.shard, heading.may_replace);
        } catch (const Failure& failure) {
            throw Failure(fmt::format("{}. The work saved in {} is kept for the next run", failure.what(),
                                      claim.folder().path().string()));
        }
    }
    // Only now, with the results safe on disk.
    claim.folder().clear();
}

}  // namespace

Chunking chunking_for(const RunRequest& request, const CheckedJob& job) {
    const RunRequest own = going_on_from_stage(request, job);
    return chunking_for(own, job, extension_for(own, job));
}

void check_run(const CheckedJob& job, const RunRequest& given) {
    const RunRequest request = without_useless_refining(going_on_from_stage(given, job), job);
    const Chunking chunking = chunking_for(request, job);
    if (request.force) return;
    const std::optional<store::Heading> saved = own_progress(request.output, job, chunking, false);
    if (!grows_in_place(request, job) && !(saved && saved->may_replace))
        is_finished_output(request.output, job, chunking.shard);
}

void lead_run(cluster::World& world, const CheckedJob& job, const RunRequest& request, const Observer& observer) {
    lead_stage(world, job, request, observer);
    if (const std::optional<CheckedJob> next = next_stage(job, request.output, observer))
        lead_run(world, *next, request, observer);
}

void follow_run(cluster::World& world, Games games, const RunRequest& request, const Observer& observer) {
    while (const std::optional<Bytes> briefing = world.await_briefing())
        follow_execution(world, *briefing, games, request, observer);
}

}  // namespace patience::run
