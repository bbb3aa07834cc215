#pragma once

#include <memory>
#include <variant>

#include "cluster/world.hpp"
#include "run/observer.hpp"
#include "store/results_file.hpp"
#include "sweep/audit.hpp"

namespace patience::run {

struct VerifyRequest {
    store::Path file;
    int threads;
    bool strict;
};

struct Verification {
    std::vector<std::string> faults;
    std::uint64_t unchecked;
    std::variant<ChunkAudit, Audit> audit;  ///< Of a sweep, or of a study.
};

Verification lead_verify(cluster::World& world, const std::shared_ptr<const store::ResultsFile>& file,
                         const VerifyRequest& request, const Observer& observer);

/// Any rank but 0.
void follow_verify(cluster::World& world, Games games, const VerifyRequest& request);

}  // namespace patience::run
