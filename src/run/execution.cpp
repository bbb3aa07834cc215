#include "run/execution.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <functional>

#include "cluster/level_exchange.hpp"
#include "cluster/task_farm.hpp"
#include "core/numbers.hpp"
#include "core/stop.hpp"
#include "store/final_write.hpp"
#include "store/journal.hpp"
#include "store/level_checkpoints.hpp"
#include "store/results_file.hpp"
#include "store/results_writer.hpp"
#include "sweep/sweep_planner.hpp"
#include "sweep/sweep_worker.hpp"

namespace patience::run {
namespace {

store::PartStamp stamp_of(const Execution& execution) {
    return {execution.heading.fingerprint, static_cast<std::uint64_t>(execution.job.solver_version())};
}

void brief_the_others(const Execution& execution) {
    ByteWriter writer;
    writer.put_list(execution.request.output.string()).put_list(execution.request.refine.value_or("").string());
    execution.world.brief(execution.heading.encode(std::move(writer)));
}

/// What `status` reads. `saved` grows whenever work is saved, even if `done` does not.
Json status_record(const Progress& progress, double rate, std::uint64_t saved) {
    return {{"unit", progress.unit},     {"done", progress.done}, {"of", progress.total},
            {"counts", progress.counts}, {"rate", rate},          {"saved", saved}};
}

cluster::WorkerFactory workers_for(const Execution& execution, const Sweep& /*sweep*/) {
    return [&](const std::stop_token& stop) {
        const CheckedJob& job = execution.job;
        EarlierFile earlier;
        if (execution.request.refine) {
            const auto file = std::make_shared<store::ResultsFile>(*execution.request.refine, job.games());
            earlier = {std::bind_front(&store::ResultsFile::chunk, file), file->chunking().end()};
        }
        Workers workers(threads_that_fit(job, execution.request.threads));
        for (auto& worker : workers)
            worker = std::make_unique<SweepWorker>(job, execution.heading.chunking, stop, earlier);
        return workers;
    };
}

cluster::WorkerFactory workers_for(const Execution& execution, const TreeStudy& study) {
    return [&](const std::stop_token& stop) { return study.make_workers(execution.request.threads, stop); };
}

void warn_of_tight_memory(const Execution& execution, const Sweep& sweep) {
    const std::string need = bytes_text(sweep.memory_per_thread);
    const int threads = execution.request.threads;
    if (const int fitting = threads_that_fit(execution.job, threads); fitting < threads) {
        execution.observer.warn(fmt::format(
            "using {} of {} threads, as each can need {}: raise limits.memory to use more", fitting, threads, need));
    }
}

/// Runs the task farm to its end, from whatever is saved, and saves each result as it comes.
void farm_out(const Execution& execution, const store::OutputClaim& claim, Planner& planner,
              const cluster::WorkerFactory& make_workers) {
    cluster::World& world = execution.world;
    const store::ProgressFolder& folder = claim.folder();
    store::repair_results(folder, execution.heading.fingerprint, std::bind_front(&CheckedJob::trusts, &execution.job),
                          execution.observer.warn, world.stop());
    std::uint64_t saved = 0;
    const auto take_over = [&](std::uint64_t key, const Timing& /*timing*/, ByteView result) {
        planner.fold(key, result, std::nullopt);
        ++saved;
    };
    store::for_each_result(folder, take_over, world.stop());
    if (saved > 0) execution.observer.resumed(planner.progress());
    folder.write_status(status_record(planner.progress(), 0, saved));

    store::Journal journal(claim, stamp_of(execution), execution.request.seconds_between_saves,
                           execution.heading.chunking.job_units > 0);
    Pace pace(execution.observer);
    pace.report(planner.progress());
    cluster::FarmEvents events;
    events.on_result = [&](std::uint64_t key, const Timing& timing, const Bytes& result) {
        journal.add(key, timing, result);
        ++saved;
    };
    events.on_tick = [&] {
        const Progress progress = planner.progress();
        pace.report(progress);
        journal.set_status(status_record(progress, pace.rate(), saved));
    };
    const auto save_the_rest = [&] {
        journal.set_status(status_record(planner.progress(), pace.rate(), saved));
        journal.close();
    };

    brief_the_others(execution);
    try {
        cluster::lead_farm(world, planner, make_workers, events);
    } catch (const Interrupted&) {
        save_the_rest();
        throw;
    }
    save_the_rest();
}

/// Writes the saved chunks, and those that are taken over, in order.
void write_sweep(const Execution& execution, const Chunking& chunking, const store::ProgressFolder& folder,
                 store::FinalWrite& file) {
    store::SweepWriter& writer = file.writer();
    const auto show_progress = [&] {
        Json status = folder.status().value_or(Json::object());
        status["saved"] = status.value("saved", std::uint64_t{0}) + 1 + writer.next_chunk() - chunking.begin();
        folder.write_status(status);
    };
    const auto copy_up_to = [&](std::uint64_t end) {
        while (writer.next_chunk() < end) {
            const std::optional<PackedChunk> chunk = execution.extension.chunk(writer.next_chunk());
            if (!chunk) return;
            writer.add(*chunk);
            file.pause_if_stopped(execution.world.stop(), show_progress);
        }
    };
    const auto write = [&](std::uint64_t key, const Timing& timing, ByteView result) {
        if (key >= chunking.end()) return;
        copy_up_to(key);
        writer.add(PackedChunk::decode(result));
        writer.add_timing(timing);
        file.pause_if_stopped(execution.world.stop(), show_progress);
    };
    store::for_each_result(folder, write, {}, writer.next_chunk());
    copy_up_to(chunking.end());
    const auto keep_timing = [&](const Timing& timing) { writer.add_timing(timing); };
    execution.extension.for_each_timing(keep_timing);
    if (execution.request.refine) {
        // Of the shards that refine one whole file, only the first keeps its times, so a merge counts them once.
        const store::ResultsFile earlier(*execution.request.refine, execution.job.games());
        if (!earlier.is_complete() || chunking.shard.index == 0) earlier.for_each_timing(keep_timing);
    }
    writer.close();
}

void lead(const Execution& execution, const Sweep& sweep, const store::OutputClaim& claim, const store::Path& draft) {
    const store::ProgressFolder& folder = claim.folder();
    store::PartStamp stamp = stamp_of(execution);
    stamp.job_fingerprint += execution.extension.fingerprint();
    SweepPlanner planner(sweep, execution.heading.chunking);
    // Where `seeds.precision` ends is found again from the saved chunks.
    if (store::FinalWrite::is_under_way(folder, stamp) && !sweep.units->precision()) {
        execution.observer.warn("every unit is solved; going on with writing the results file");
    } else {
        warn_of_tight_memory(execution, sweep);
        execution.extension.for_each_tally(std::bind_front(&SweepPlanner::count_as_done, &planner));
        farm_out(execution, claim, planner, workers_for(execution, sweep));
    }
    if (planner.answer().units() < execution.extension.end_of_offer())
        throw Failure(
            "seeds.precision is reached before the last seed of the old file, which would be lost; remove the saved "
            "progress, and repeat the command");
    store::FinalWrite file(folder, stamp, draft, execution.job, planner.answer(), execution.heading.library);
    write_sweep(execution, planner.answer(), folder, file);
}

void lead(const Execution& execution, const TreeStudy& study, const store::OutputClaim& claim,
          const store::Path& draft) {
    const store::ProgressFolder& folder = claim.folder();
    const std::unique_ptr<TreePlanner> planner = study.make_planner();
    farm_out(execution, claim, *planner, workers_for(execution, study));

    store::ResultsWriter writer(draft, execution.job, {});
    writer.write_tables(planner->tables());
    store::for_each_result(
        folder, [&](auto /*key*/, const Timing& timing, auto /*result*/) { writer.add_timing(timing); },
        execution.world.stop());
    writer.close();
}

struct LevelOutcome {
    Tables tables;
    std::vector<Timing> timings;  ///< One for each rank and step, without the time spent waiting.
};

/// Every rank runs this; only rank 0 has the claim, and gets the outcome.
LevelOutcome exchange_levels(const Execution& execution, const LevelStudy& study, const store::OutputClaim* claim) {
    LevelOutcome outcome;
    cluster::World& world = execution.world;
    cluster::run_level_exchange(
        world, execution.request.threads, [&](const Exchange& exchange, const double& seconds_waited) {
            const store::ProgressFolder folder(execution.request.output);
            store::LevelCheckpoints checkpoints(folder, stamp_of(execution), exchange,
                                                execution.request.seconds_between_saves, execution.observer.warn);
            if (world.leads() && !checkpoints.saved().empty())
                execution.observer.warn("resuming from the saved levels");
            Pace pace(execution.observer);
            std::vector<Timing> own;
            double step_start = seconds_since_1970();
            double waited_before = seconds_waited;
            const auto report = [&](const Progress& progress) {
                const double now = seconds_since_1970();
                own.push_back({static_cast<std::uint64_t>(world.rank()), step_start,
                               now - step_start - (seconds_waited - waited_before)});
                step_start = now;
                waited_before = seconds_waited;
                if (claim == nullptr) return;
                claim->check();
                pace.report(progress);
                folder.write_status(status_record(progress, pace.rate(), checkpoints.steps_reached()));
            };
            LevelContext context{exchange, checkpoints, report};
            outcome.tables = study.run(context);

            std::vector<Bytes> outgoing(world.size());
            outgoing[0] = ByteWriter().put_list(own).take();
            for (const Bytes& theirs : exchange.trade(std::move(outgoing))) {
                if (world.leads())
                    std::ranges::copy(ByteReader(theirs).get_list<Timing>(), std::back_inserter(outcome.timings));
            }
        });
    return outcome;
}

void lead(const Execution& execution, const LevelStudy& study, const store::OutputClaim& claim,
          const store::Path& draft) {
    brief_the_others(execution);
    const LevelOutcome outcome = exchange_levels(execution, study, &claim);
    store::ResultsWriter writer(draft, execution.job, {});
    writer.write_tables(outcome.tables);
    for (const Timing& timing : outcome.timings) writer.add_timing(timing);
    writer.close();
}

}  // namespace

void lead_execution(const Execution& execution, const store::OutputClaim& claim, const store::Path& draft) {
    execution.job.visit([&](const auto& work) { lead(execution, work, claim, draft); });
}

void follow_execution(cluster::World& world, ByteView briefing, Games games, RunRequest request,
                      const Observer& observer) {
    ByteReader reader(briefing);
    request.output = reader.get_text();
    const std::string refine = reader.get_text();
    request.refine = refine.empty() ? std::nullopt : std::optional<store::Path>(refine);
    const store::Heading heading = store::Heading::decode(reader);
    const CheckedJob job(heading.job, "rank 0", games);
    Extension none;
    const Execution execution{world, job, heading, request, observer, none};
    execution.job.visit([&](const LevelStudy& study) { exchange_levels(execution, study, nullptr); },
                        [&](const auto& work) { cluster::serve_farm(execution.world, workers_for(execution, work)); });
}

}  // namespace patience::run
