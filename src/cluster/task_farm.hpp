#pragma once

#include <functional>

#include "cluster/worker_pool.hpp"
#include "cluster/world.hpp"

namespace patience::cluster {

// Rank 0 calls `lead_farm` and every other rank `serve_farm`, after a briefing. Tasks go out on demand, one ahead for
// each thread, so no thread waits for a round trip. A rank gives back the work that a long task holds up.

/// Called on rank 0's main thread.
struct FarmEvents {
    /// With what the planner finds worth saving.
    std::function<void(std::uint64_t key, const Timing& timing, Bytes result)> on_result = [](auto&&...) {};
    /// Several times a second.
    std::function<void()> on_tick = [] {};
};

/// Runs until the planner is finished. It stops all the ranks before it returns or throws: Interrupted after a signal
/// on any rank, or the first error on any rank.
void lead_farm(World& world, Planner& planner, const WorkerFactory& make_workers, const FarmEvents& events);

/// Never throws: errors go to rank 0.
void serve_farm(World& world, const WorkerFactory& make_workers);

}  // namespace patience::cluster
