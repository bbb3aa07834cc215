#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "core/clock.hpp"
#include "sweep/slice.hpp"
#include "work/checked_job.hpp"

namespace patience {

// A sweep on the task farm. A task's key is a chunk's index, and its payload is a `Stretch` of that chunk, or nothing
// for all of it. A result is a `PackedChunk` if it is of a whole chunk, and otherwise a `Slice`.

/// Reads a chunk of a finished file, by index. Safe to call from several threads.
using ChunkReader = std::function<Chunk(std::uint64_t index)>;

/// A file whose decided units are taken over. Its chunks are the job's first.
struct EarlierFile {
    ChunkReader read;
    std::uint64_t end_chunk = 0;
};

/// How many units to solve at a time, so that a cheap one is no call of its own and a dear one holds up few others.
class BatchSize {
public:
    std::uint64_t units() const { return units_; }
    void learn(double seconds) { units_ = seconds > 0.002 ? 1 : std::min<std::uint64_t>(2 * units_, 128); }

private:
    std::uint64_t units_ = 1;
};

class SweepWorker : public Worker {
public:
    SweepWorker(const CheckedJob& job, const Chunking& chunking, const std::stop_token& stop, EarlierFile earlier = {})
        : job_(job),
          sweep_(job.sweep()),
          solver_(sweep_.make_solver(stop)),
          checker_(sweep_.make_checker(stop)),
          chunking_(chunking),
          earlier_(std::move(earlier)) {}

    Bytes solve(const Task& task) override;
    bool tasks_can_move() const override { return true; }
    std::optional<Bytes> cut_short() override;

    /// The totals, and the rows that the job keeps.
    Chunk answers_for(std::span<const std::uint64_t> ids) const;

private:
    const Chunk& earlier_chunk(std::uint64_t index);
    Chunk refined(const Chunk& earlier, std::span<const std::uint64_t> ids) const;
    Bytes solve_in_batches(const Stretch& stretch, const Chunk* earlier);
    /// The caller holds the mutex.
    Slice take_slice();

    const CheckedJob& job_;
    const Sweep& sweep_;
    std::unique_ptr<Solver> solver_;
    std::unique_ptr<Checker> checker_;
    Chunking chunking_;
    EarlierFile earlier_;
    std::optional<Chunk> last_earlier_;
    BatchSize batch_;

    std::mutex mutex_;
    std::optional<Slice> done_;  ///< While there is a task.
    Stretch not_begun_;
    Stopwatch working_;
};

/// How many of the `wanted` threads fit in the job's memory; at least one.
int threads_that_fit(const CheckedJob& job, int wanted);

}  // namespace patience
