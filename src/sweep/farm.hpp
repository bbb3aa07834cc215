#pragma once

#include <functional>
#include <map>
#include <memory>

#include "core/id_set.hpp"
#include "sweep/chunk.hpp"
#include "sweep/chunking.hpp"
#include "work/checked_job.hpp"
#include "work/farm.hpp"

namespace patience {

// A sweep on the task farm: a task's key is its chunk's index, and its result is a PackedChunk.

/// Reads a chunk of a finished file, by index. Safe to call from several threads.
using ChunkReader = std::function<Chunk(std::uint64_t index)>;

/// Hands out the chunks that are not done, in order. It keeps totals and ranges, and nothing for each chunk.
class SweepPlanner : public Planner {
public:
    SweepPlanner(const Sweep& sweep, const Chunking& chunking);

    std::optional<Task> next(int mpi_rank) override;
    void fold(std::uint64_t key, ByteView result, std::optional<int> mpi_rank) override;
    bool finished() const override { return is_precise_ || done_.size() == chunking_.chunks(); }
    Progress progress() const override;

    void count_as_done(std::uint64_t chunk, const Tally& tally);
    /// The chunks of the answer, once `finished`: all, or those that reach `seeds.precision`.
    Chunking answer() const { return is_precise_ ? chunking_.up_to(first_missing_) : chunking_; }

private:
    const Sweep& sweep_;
    Chunking chunking_;
    std::uint64_t next_;
    IdSet done_;
    Tally tally_;

    // For `seeds.precision` alone: the unbroken run of chunks from the start, and those that came ahead of it.
    std::uint64_t first_missing_ = 0;
    Tally start_;
    std::map<std::uint64_t, Tally> ahead_;
    bool is_precise_ = false;
};

class SweepWorker : public Worker {
public:
    /// With `earlier`, the units that it decided are taken over, and only the unknown ones are solved.
    SweepWorker(const CheckedJob& job, const Chunking& chunking, const std::stop_token& stop, ChunkReader earlier = {})
        : job_(job),
          sweep_(job.sweep()),
          solver_(sweep_.make_solver(stop)),
          checker_(sweep_.make_checker(stop)),
          chunking_(chunking),
          earlier_(std::move(earlier)) {}

    Bytes solve(const Task& task) override;

private:
    Rows solve_checked(std::span<const std::uint64_t> ids) const;
    void refine(Chunk& chunk) const;

    const CheckedJob& job_;
    const Sweep& sweep_;
    std::unique_ptr<Solver> solver_;
    std::unique_ptr<Checker> checker_;
    Chunking chunking_;
    ChunkReader earlier_;
};

/// How many of the `wanted` threads fit in the job's memory; at least one.
int threads_that_fit(const CheckedJob& job, int wanted);

}  // namespace patience
