#include "run/verify.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <functional>

#include "cluster/task_farm.hpp"
#include "core/numbers.hpp"
#include "core/stop.hpp"
#include "core/text.hpp"
#include "run/saved_check.hpp"
#include "store/inventory.hpp"

namespace patience::run {
namespace {

using SharedFile = std::shared_ptr<const store::ResultsFile>;

/// The file's job, with the limits that were asked for.
CheckedJob job_for_checking(const store::ResultsFile& file, const VerifyRequest& request) {
    if (request.limits.empty()) return file.job();
    Job job = file.stored_job().job();
    for (const std::string& limit : request.limits) {
        if (!to_lower(trim(limit)).starts_with("limits."))
            throw InputError({"--set"}, "verify can change only limits.memory and limits.nodes");
        job.set(limit);
    }
    CheckedJob checking(job, file.job().games());
    const auto needed = file.job().visit([](const Sweep& sweep) { return sweep.memory_per_thread; },
                                         [](const Study&) { return std::uint64_t{0}; });
    if (request.strict && checking.memory() < std::min(needed, file.job().memory())) {
        throw InputError({"--set"}, fmt::format("limits.memory: solving this file's units again can need {}",
                                                bytes_text(std::min(needed, file.job().memory()))));
    }
    return checking;
}

Workers audit_workers(const SharedFile& file, const CheckedJob& checking, const VerifyRequest& request,
                      const std::stop_token& stop) {
    const ChunkReader read = std::bind_front(&store::ResultsFile::chunk, file);
    const CheckedJob& job = file->job();
    Workers workers(std::min(threads_that_fit(checking, request.threads),
                             static_cast<int>(std::clamp<std::uint64_t>(
                                 checking.memory() / job.sweep().memory_per_thread, 1, request.threads))));
    const bool has_same_library = job.sweep().library.empty() || file->solver_library() == job.sweep().library;
    const AuditTerms terms{job,
                           checking,
                           request.strict,
                           has_same_library,
                           checking.memory() / workers.size(),
                           part_to_check(*file, request.part)};
    for (auto& worker : workers) worker = std::make_unique<AuditWorker>(terms, file->chunking(), read, stop);
    return workers;
}

std::vector<std::string> higher_limits(const CheckedJob& job) {
    constexpr std::uint64_t memory_factor = 4;
    constexpr std::uint64_t node_factor = 10;
    constexpr std::uint64_t fewest_nodes = 100'000'000;
    std::vector<std::string> limits{
        fmt::format("limits.memory={}M", std::max<std::uint64_t>(job.memory() >> 20, 64) * memory_factor)};
    if (const auto nodes = job.node_limit()) {
        limits.push_back(
            fmt::format("limits.nodes={}",
                        std::clamp(*nodes, fewest_nodes / node_factor, ~std::uint64_t{0} / node_factor) * node_factor));
    }
    return limits;
}

SavedCheck saved_check_of(const store::Path& file, const VerifyRequest& request) {
    return {file, fmt::format("{} {} {} {}", request.strict, fmt::join(request.limits, " "),
                              request.part.ids.value_or(IdSet()).text(), request.part.sample.value_or(0))};
}

ChunkAudit audit_sweep(cluster::World& world, const SharedFile& file, const CheckedJob& checking, AuditPlanner planner,
                       const VerifyRequest& request, const Observer& observer) {
    constexpr double seconds_between_saves = 2;
    const SavedCheck saved = saved_check_of(file->path(), request);
    if (const std::optional<Bytes> progress = saved.read()) {
        planner.take_up(*progress);
        observer.resumed(planner.progress());
    }
    Pace pace(observer);
    Stopwatch since_saving;
    cluster::FarmEvents events;
    events.on_tick = [&] {
        pace.report(planner.progress());
        if (since_saving.seconds() < seconds_between_saves) return;
        saved.write(planner.saved());
        since_saving.restart();
    };
    world.brief(ByteWriter().put_list(file->path().string()).take());
    try {
        cluster::lead_farm(
            world, planner, [&](const std::stop_token& stop) { return audit_workers(file, checking, request, stop); },
            events);
    } catch (const Interrupted&) {
        if (!saved.write(planner.saved()))
            observer.warn(fmt::format("cannot write {}, so the check will start again; --range checks a part at a time",
                                      saved.path().string()));
        throw;
    }
    if (request.has_more_files) saved.write(planner.saved());
    return planner.findings();
}

}  // namespace

void forget_verification(const store::Path& file, const VerifyRequest& request) {
    saved_check_of(file, request).remove();
}

Verification lead_verify(cluster::World& world, const SharedFile& file, const VerifyRequest& request,
                         const Observer& observer) {
    std::vector<std::string> file_faults = file->structure_faults();
    const CheckedJob checking = job_for_checking(*file, request);
    store::Inventory inventory = store::take_inventory(*file);
    file_faults.insert(file_faults.end(), inventory.faults.begin(), inventory.faults.end());

    const std::shared_ptr<const IdSet> part = part_to_check(*file, request.part);
    bool has_unproved = false;
    const auto of_sweep = [&](const Sweep& sweep) {
        const ChunkAudit audit = audit_sweep(world, file, checking, {sweep, file->chunking(), part}, request, observer);
        has_unproved = !audit.unproved.empty();
        return Verification{audit.faults, audit.unchecked(), audit};
    };
    const auto of_study = [&](const Study& study) {
        Tables tables = file->tables();
        std::erase_if(tables, [](const auto& table) { return table.first.starts_with("timings/"); });
        const Audit audit = study.audit(tables, {request.strict, request.threads, world.stop()});
        return Verification{audit.faults, audit.unchecked, audit};
    };
    Verification found = checking.visit(of_sweep, of_study);
    found.faults.insert(found.faults.end(), file_faults.begin(), file_faults.end());
    found.beyond_checking = std::move(inventory.unchecked);
    if (found.faults.empty() && (request.strict || has_unproved) && found.unchecked > 0)
        found.limits_to_try = higher_limits(checking);
    if (part) found.outside_part = file->chunking().units() - part->size();
    return found;
}

void follow_verify(cluster::World& world, Games games, const VerifyRequest& request) {
    while (const std::optional<Bytes> briefing = world.await_briefing()) {
        std::optional<CheckedJob> checking;
        cluster::serve_farm(world, [&](const std::stop_token& stop) {
            const auto file = std::make_shared<store::ResultsFile>(ByteReader(*briefing).get_text(), games);
            return audit_workers(file, checking.emplace(job_for_checking(*file, request)), request, stop);
        });
    }
}

}  // namespace patience::run
