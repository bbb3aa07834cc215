#pragma once

#include <functional>
#include <map>

#include "core/clock.hpp"
#include "store/progress_folder.hpp"
#include "work/levels.hpp"

namespace patience::store {

/// A level study's steps on disk. Each rank writes its buckets into a part of its own. When all have, rank 0 writes
/// the step's index, which says where each bucket is: the step exists from that moment, for any number of ranks.
class LevelCheckpoints : public Checkpoints {
public:
    /// Collective: reads every saved step through, and drops those that are damaged.
    LevelCheckpoints(ProgressFolder folder, PartStamp stamp, const Exchange& exchange, double seconds_between_saves,
                     const Warn& warn);

    const std::map<std::uint32_t, Bytes>& saved() const override { return summaries_; }
    Bytes load(std::uint32_t step, std::uint32_t bucket) const override;
    bool is_due() override;
    void save(std::uint32_t step, const Bytes& summary, std::span<const std::uint32_t> buckets,
              const std::function<Bytes(std::uint32_t bucket)>& contents) override;
    void discard(std::uint32_t step) override;

    /// One more than the highest step on disk; 0 if there is none.
    std::uint64_t steps_reached() const { return places_.empty() ? 0 : places_.rbegin()->first + std::uint64_t{1}; }

private:
    struct BucketPlace {
        std::uint32_t bucket;
        std::uint32_t writer;
        std::uint64_t offset;
    };

    Path index_path(std::uint32_t step) const;
    Path buckets_path(std::uint32_t step, std::uint32_t writer) const;
    /// Reads the step's index, and this rank's share of its buckets.
    bool read_step(std::uint32_t step, Bytes& summary);
    bool all_agree(bool opinion);

    ProgressFolder folder_;
    PartStamp stamp_;
    const Exchange& exchange_;
    double seconds_between_saves_;
    Stopwatch since_save_;
    double last_save_seconds_ = 0;
    std::map<std::uint32_t, Bytes> summaries_;
    std::map<std::uint32_t, std::vector<BucketPlace>> places_;  ///< By step, in order of bucket.
};

}  // namespace patience::store
