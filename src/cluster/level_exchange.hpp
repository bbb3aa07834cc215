#pragma once

#include <functional>

#include "cluster/world.hpp"
#include "core/exchange.hpp"

namespace patience::cluster {

/// Runs `body` on this rank, as every other rank does at the same time. `body` is told how long it has waited for the
/// others so far. If it throws on any rank, or any rank gets a signal, all leave together: rank 0 throws Interrupted
/// or the first error, and the others return.
void run_level_exchange(World& world, int threads,
                        const std::function<void(const Exchange&, const double& seconds_waited)>& body);

}  // namespace patience::cluster
