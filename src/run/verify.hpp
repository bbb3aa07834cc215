#pragma once

#include <memory>
#include <variant>

#include "cluster/world.hpp"
#include "run/checked_part.hpp"
#include "run/observer.hpp"
#include "store/results_file.hpp"
#include "sweep/audit.hpp"

namespace patience::run {

struct VerifyRequest {
    int threads;
    bool strict;
    std::vector<std::string> limits;  ///< As "limits.memory=4G", for the checks alone.
    PartRequest part{};
    bool has_more_files = false;  ///< If so, a finished check is saved too.
};

struct Verification {
    std::vector<std::string> faults;
    std::uint64_t unchecked;                ///< Units, or rows of a study's tables.
    std::variant<ChunkAudit, Audit> audit;  ///< Of a sweep, or of a study.
    /// The attributes and datasets that no check can confirm.
    std::vector<std::string> beyond_checking{};
    /// If there is no fault, but some losses or, under --strict, some verdicts were too hard: the higher limits to try,
    /// as `VerifyRequest::limits`.
    std::vector<std::string> limits_to_try{};
    std::uint64_t outside_part = 0;  ///< The units that --range or --sample left out. They are not in `unchecked`.
};

Verification lead_verify(cluster::World& world, const std::shared_ptr<const store::ResultsFile>& file,
                         const VerifyRequest& request, const Observer& observer);

/// Until this is called, `lead_verify` takes up what it has saved of that file.
void forget_verification(const store::Path& file, const VerifyRequest& request);

/// Any rank but 0, for as many files as rank 0 verifies.
void follow_verify(cluster::World& world, Games games, const VerifyRequest& request);

}  // namespace patience::run
