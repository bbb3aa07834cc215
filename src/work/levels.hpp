#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>

#include "core/bytes.hpp"
#include "core/exchange.hpp"
#include "work/farm.hpp"
#include "work/study.hpp"

namespace patience {

// The level exchange: every rank runs the same steps on its own buckets of positions, and trades the positions that
// belong to others. The number of buckets is fixed, so that a job resumes on any number of ranks.

/// The steps that a job has finished, on disk.
class Checkpoints {
public:
    virtual ~Checkpoints() = default;

    /// The steps that earlier runs saved and that are still whole, with their summaries. The same on every rank.
    virtual const std::map<std::uint32_t, Bytes>& saved() const = 0;
    virtual Bytes load(std::uint32_t step, std::uint32_t bucket) const = 0;

    /// Collective: whether enough work has been done since the last save to be worth another.
    virtual bool is_due() = 0;
    /// Collective: saves this rank's `buckets` (ascending), one at a time, and a summary that all ranks agree on.
    virtual void save(std::uint32_t step, const Bytes& summary, std::span<const std::uint32_t> buckets,
                      const std::function<Bytes(std::uint32_t bucket)>& contents) = 0;
    /// Collective: removes a step that later ones have made needless.
    virtual void discard(std::uint32_t step) = 0;
};

struct LevelContext {
    const Exchange& exchange;
    Checkpoints& checkpoints;

    /// Call it on every rank after each step.
    std::function<void(const Progress&)> report;
};

class LevelStudy : public Study {
public:
    /// Runs on every rank; rank 0's tables are kept. Datasets under "timings/" are kept apart from the answers.
    virtual Tables run(LevelContext& context) const = 0;
};

}  // namespace patience
