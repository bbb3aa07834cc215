#pragma once

#include <map>
#include <string>

#include "sweep/chunk_audit.hpp"

namespace patience {

// `verify` of a sweep, on the task farm: a task's key is its chunk's index, and its result is a ChunkAudit.

class AuditWorker : public Worker {
public:
    AuditWorker(const AuditTerms& terms, const Chunking& chunking, ChunkReader read, const std::stop_token& stop)
        : terms_(terms),
          solver_(terms.job.sweep().make_solver(stop)),
          checker_(terms.checking.sweep().make_checker(stop)),
          chunking_(chunking),
          read_(std::move(read)) {}

    Bytes solve(const Task& task) override;
    bool tasks_can_move() const override { return true; }

private:
    AuditTerms terms_;
    std::unique_ptr<Solver> solver_;
    std::unique_ptr<Checker> checker_;
    Chunking chunking_;
    ChunkReader read_;
};

/// Checks every chunk that has units of the part, or stops once it has enough faults to show.
class AuditPlanner : public Planner {
public:
    /// `part` is as in `AuditTerms`.
    AuditPlanner(const Sweep& sweep, const Chunking& chunking, std::shared_ptr<const IdSet> part);

    std::optional<Task> next(int mpi_rank) override;
    void fold(std::uint64_t key, ByteView result, std::optional<int> mpi_rank) override;
    bool finished() const override { return !has_more() && under_way_ == 0; }
    Progress progress() const override { return {unit_name_, sum_.units, part_ ? part_->size() : chunking_.units()}; }

    /// The sum over all chunks, with the first faults in order of id.
    ChunkAudit findings() const;

    /// The chunks that have been found sound, and their sum.
    Bytes saved() const;
    void take_up(ByteView saved);

private:
    bool has_more() const { return next_ < chunking_.end() && faulty_.size() < ChunkAudit::most_faults; }
    void skip_to_wanted_chunk();

    std::string unit_name_;
    Chunking chunking_;
    std::shared_ptr<const IdSet> part_;
    std::uint64_t next_;
    std::uint64_t under_way_ = 0;
    IdSet sound_;
    ChunkAudit sum_;  ///< Of the sound chunks.
    std::map<std::uint64_t, ChunkAudit> faulty_;
};

}  // namespace patience
