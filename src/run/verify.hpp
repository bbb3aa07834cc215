#pragma once

#include <memory>
#include <variant>

#include "cluster/world.hpp"
#include "run/observer.hpp"
#include "store/results_file.hpp"
#include "sweep/audit.hpp"

namespace patience::run {

struct VerifyRequest {
    int threads;
    bool strict;
    std::vector<std::string> limits;  ///< As "limits.memory=4G", for the checks alone.
};

struct Verification {
    std::vector<std::string> faults;
    std::uint64_t unchecked;                ///< Units, or rows of a study's tables.
    std::variant<ChunkAudit, Audit> audit;  ///< Of a sweep, or of a study.
    /// The attributes and datasets that no check can confirm.
    std::vector<std::string> beyond_checking{};
    /// If --strict found no fault but left some unchecked: the higher limits to try, as `VerifyRequest::limits`.
    std::vector<std::string> limits_to_try{};
};

Verification lead_verify(cluster::World& world, const std::shared_ptr<const store::ResultsFile>& file,
                         const VerifyRequest& request, const Observer& observer);

/// Any rank but 0, for as many files as rank 0 verifies.
void follow_verify(cluster::World& world, Games games, const VerifyRequest& request);

}  // namespace patience::run
