#include "run/run.hpp"

#include <fmt/format.h>

#include "run/execution.hpp"
#include "run/output_guard.hpp"
#include "store/results_file.hpp"

namespace patience::run {
namespace {

/// A refined run is cut as the file that it refines was.
Chunking refined_chunking(const RunRequest& request, const CheckedJob& job, Shard shard) {
    const store::ResultsFile earlier(*request.refine, job.games());
    const Place place{request.refine->string()};
    if (const auto difference = job.difference_from(earlier.job(), "limits.nodes")) {
        throw InputError(place, fmt::format("--refine needs the same job, but for its limits ({})", *difference));
    }
    if (earlier.solver_version() != static_cast<std::uint64_t>(job.solver_version())) {
        throw InputError(place, fmt::format("version {} of the solver wrote it, and this is version {}, which takes "
                                            "over none of its answers; run the job without --refine",
                                            earlier.solver_version(), job.solver_version()));
    }
    Chunking chunking = earlier.chunking();
    if (request.shard && !earlier.is_complete() && chunking.shard != shard) {
        throw InputError(place, fmt::format("it holds shard {}, not {}", chunking.shard.text(), shard.text()));
    }
    if (request.shard) chunking.shard = shard;
    return chunking;
}

}  // namespace

Chunking chunking_for(const RunRequest& request, const CheckedJob& job) {
    if (request.shard || request.refine) job.sweep({request.shard ? "--shard" : "--refine"}, only_for_sweeps);
    const Shard shard = request.shard ? reading_at({"--shard"}, [&] { return Shard::parse(*request.shard); }) : Shard{};
    return request.refine ? refined_chunking(request, job, shard) : Chunking::of(job, shard);
}

void lead_run(cluster::World& world, const CheckedJob& job, const RunRequest& request, const Observer& observer) {
    const Chunking chunking = chunking_for(request, job);
    // A finished file needs no lock, and so no right to write.
    const bool has_folder = std::filesystem::exists(store::ProgressFolder(request.output).path());
    if (!request.force && !has_folder && std::filesystem::is_regular_file(request.output) &&
        is_finished_output(request.output, job, chunking.shard)) {
        return;
    }

    const store::OutputClaim claim(request.output, world.stop());
    const std::optional<store::Heading> saved = own_progress(request.output, job, chunking, request.force);
    store::Heading heading = saved ? *saved : store::Heading::of(job, chunking, false);
    heading.job = job.stored();
    heading.may_replace |= request.force;
    const bool has_one_library =
        heading.library == store::Heading::of(job, chunking, false).library &&
        (!request.refine || heading.library == store::ResultsFile(*request.refine, job.games()).solver_library());
    if (!has_one_library) heading.library.clear();
    if (request.refine && heading.chunking.units_per_chunk != chunking.units_per_chunk) {
        throw InputError({"--refine"}, "the saved progress was not begun from that file; finish it without --refine");
    }
    if (heading.may_replace || !is_finished_output(request.output, job, chunking.shard)) {
        if (!saved) claim.folder().clear();
        claim.folder().write_heading(heading);

        const store::Draft draft = claim.draft();
        try {
            lead_execution({world, job, heading, request, observer}, claim, draft.path());
            publish_results(claim, draft, request.output, job, chunking.shard, heading.may_replace);
        } catch (const Failure& failure) {
            throw Failure(fmt::format("{}. The work saved in {} is kept for the next run", failure.what(),
                                      claim.folder().path().string()));
        }
    }
    // Only now, with the results safe on disk.
    claim.folder().clear();
}

void follow_run(cluster::World& world, Games games, const RunRequest& request, const Observer& observer) {
    const std::optional<Bytes> briefing = world.await_briefing();
    if (!briefing) return;
    ByteReader reader(*briefing);
    const store::Heading heading = store::Heading::decode(reader);
    follow_execution({world, CheckedJob(heading.job, "rank 0", games), heading, request, observer});
}

}  // namespace patience::run
