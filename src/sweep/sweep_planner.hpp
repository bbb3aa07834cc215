#pragma once

#include <map>
#include <set>

#include "core/id_set.hpp"
#include "sweep/slice.hpp"

namespace patience {

/// Hands out the units that are not done, in order: whole chunks while those are quick, and otherwise stretches of
/// them. It keeps totals and ranges, and the slices of the chunks that are begun.
class SweepPlanner : public Planner {
public:
    SweepPlanner(const Sweep& sweep, const Chunking& chunking);

    std::optional<Task> next(int mpi_rank) override;
    void fold(std::uint64_t key, ByteView result, std::optional<int> mpi_rank) override;
    std::optional<Record> worth_saving(Record result) override;
    bool finished() const override { return has_ended_early_ || done_.size() == chunking_.chunks(); }
    Progress progress() const override;

    void count_as_done(std::uint64_t chunk, const Tally& tally);
    /// The chunks of the answer, once `finished`: all, or those up to where `seeds.precision` ends it.
    Chunking answer() const { return has_ended_early_ ? chunking_.up_to(first_missing_) : chunking_; }

private:
    struct BegunChunk {
        std::map<std::uint64_t, Slice> slices;  ///< By their first units.
        std::uint64_t units = 0;
        double seconds = 0;
    };

    void queue_gaps_of(std::uint64_t chunk);
    void add(Slice slice, std::optional<int> mpi_rank);
    Record joined(std::uint64_t chunk, const BegunChunk& begun, int mpi_rank);

    const Sweep& sweep_;
    Chunking chunking_;
    std::uint64_t next_;
    IdSet done_;
    Tally tally_;

    std::set<Stretch> waiting_;
    std::map<std::uint64_t, BegunChunk> begun_;
    std::uint64_t units_per_task_ = Sweep::most_units_per_chunk;
    bool is_worth_saving_ = false;  ///< The last result.
    std::optional<Record> joined_;  ///< The chunk that it completed.

    // For `seeds.precision` alone: the unbroken run of chunks from the start, and those that came ahead of it.
    std::uint64_t first_missing_ = 0;
    Tally start_;
    std::map<std::uint64_t, Tally> ahead_;
    bool has_ended_early_ = false;
};

}  // namespace patience
