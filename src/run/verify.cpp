#include "run/verify.hpp"

#include <fmt/format.h>

#include "cluster/task_farm.hpp"
#include "core/text.hpp"

namespace patience::run {
namespace {

using SharedFile = std::shared_ptr<const store::ResultsFile>;

Workers audit_workers(const SharedFile& file, const VerifyRequest& request, const std::stop_token& stop) {
    const ChunkReader read = std::bind_front(&store::ResultsFile::chunk, file);
    Workers workers(threads_that_fit(file->job(), request.threads));
    for (auto& worker : workers)
        worker = std::make_unique<AuditWorker>(file->job(), file->chunking(), read, request.strict, stop);
    return workers;
}

}  // namespace

Verification lead_verify(cluster::World& world, const SharedFile& file, const VerifyRequest& request,
                         const Observer& observer) {
    const std::vector<std::string> structure_faults = file->structure_faults();
    const auto of_sweep = [&](const Sweep& sweep) {
        AuditPlanner planner(sweep, file->chunking());
        Pace pace(observer);
        cluster::FarmEvents events;
        events.on_tick = [&] { pace.report(planner.progress()); };
        world.brief({});
        cluster::lead_farm(world, planner, std::bind_front(audit_workers, file, request), events);
        const ChunkAudit audit = planner.findings();
        return Verification{audit.faults, audit.unchecked(), audit};
    };
    const auto of_study = [&](const Study& study) {
        const Audit audit = study.audit(file->tables(), request.strict, world.stop());
        return Verification{audit.faults, audit.unchecked, audit};
    };
    Verification found = file->job().visit(of_sweep, of_study);
    found.faults.insert(found.faults.end(), structure_faults.begin(), structure_faults.end());
    if (found.faults.empty() && request.strict && found.unchecked > 0) {
        found.faults.push_back(
            fmt::format("{} stayed unchecked, as the separate search gave up", with_commas(found.unchecked)));
    }
    return found;
}

void follow_verify(cluster::World& world, Games games, const VerifyRequest& request) {
    if (!world.await_briefing()) return;
    cluster::serve_farm(world, [&](const std::stop_token& stop) {
        return audit_workers(std::make_shared<store::ResultsFile>(request.file, games), request, stop);
    });
}

}  // namespace patience::run
