#include "sweep/sweep_planner.hpp"

#include <algorithm>
#include <utility>

#include "sweep/precision.hpp"

namespace patience {

SweepPlanner::SweepPlanner(const Sweep& sweep, const Chunking& chunking)
    : sweep_(sweep), chunking_(chunking), next_(chunking.begin()), tally_(sweep.columns), start_(sweep.columns) {}

void SweepPlanner::queue_gaps_of(std::uint64_t chunk) {
    std::uint64_t first = 0;
    if (const auto begun = begun_.find(chunk); begun != begun_.end()) {
        for (const auto& [start, slice] : begun->second.slices) {
            if (first < start) waiting_.insert({chunk, first, start});
            first = slice.stretch.end;
        }
    }
    // If every slice was saved, but not their chunk, an empty task's result leads to their being joined.
    const std::uint64_t end = chunking_.piece(chunk).units;
    if (first < end || waiting_.empty()) waiting_.insert({chunk, first, end});
}

std::optional<Task> SweepPlanner::next(int /*mpi_rank*/) {
    std::erase_if(waiting_, [&](const Stretch& stretch) { return done_.contains(stretch.chunk); });
    if (waiting_.empty()) {
        next_ = done_.first_absent(next_);
        if (next_ >= chunking_.end()) return std::nullopt;
        queue_gaps_of(next_++);
    }
    Stretch stretch = waiting_.extract(waiting_.begin()).value();
    if (stretch.units() > units_per_task_) {
        waiting_.insert({stretch.chunk, stretch.first + units_per_task_, stretch.end});
        stretch.end = stretch.first + units_per_task_;
    }
    return Task{stretch.chunk, ByteWriter().put(stretch).take()};
}

void SweepPlanner::fold(std::uint64_t key, ByteView result, std::optional<int> mpi_rank) {
    ByteReader reader(result);
    if (mpi_rank) units_per_task_ = std::min(units_per_task_ + units_per_task_ / 4 + 1, Sweep::most_units_per_chunk);
    if (Slice::is_key(ByteReader(result).get<std::uint64_t>())) return add(Slice::decode(sweep_, result), mpi_rank);
    is_worth_saving_ = !done_.contains(key);
    count_as_done(key, ChunkSummary::decode(reader).tally);
}

void SweepPlanner::add(Slice slice, std::optional<int> mpi_rank) {
    const Stretch stretch = slice.stretch;
    is_worth_saving_ = false;
    if (done_.contains(stretch.chunk)) return;
    if (mpi_rank && slice.given_back.units() > 0) {
        waiting_.insert(slice.given_back);
        units_per_task_ = std::max<std::uint64_t>(stretch.units() / 2, 1);
    }
    BegunChunk& begun = begun_[stretch.chunk];
    const auto later = begun.slices.lower_bound(stretch.first);
    const bool overlaps = (later != begun.slices.end() && later->first < stretch.end) ||
                          (later != begun.slices.begin() && std::prev(later)->second.stretch.end > stretch.first);
    begun.seconds += slice.timing.seconds;
    is_worth_saving_ = stretch.units() > 0 && !overlaps;
    if (is_worth_saving_) {
        begun.units += stretch.units();
        begun.slices.emplace(stretch.first, std::move(slice));
    }
    if (mpi_rank && begun.units == chunking_.piece(stretch.chunk).units)
        joined_ = joined(stretch.chunk, begun, *mpi_rank);
}

Record SweepPlanner::joined(std::uint64_t chunk, const BegunChunk& begun, int mpi_rank) {
    Slice whole(sweep_, chunk, 0);
    Timing timing{static_cast<std::uint64_t>(mpi_rank), begun.slices.begin()->second.timing.start, begun.seconds};
    for (const auto& [first, slice] : begun.slices) whole.add(slice.answers, slice.stretch.units());
    count_as_done(chunk, whole.answers.summary.tally);
    return {chunk, timing, sealed(std::move(whole.answers), chunk, *sweep_.units, chunking_.piece(chunk)).encode()};
}

std::optional<Record> SweepPlanner::worth_saving(Record result) {
    if (joined_) return std::exchange(joined_, std::nullopt);
    if (!is_worth_saving_) return std::nullopt;
    if (const auto key = ByteReader(result.bytes).get<std::uint64_t>(); Slice::is_key(key)) result.key = key;
    return result;
}

void SweepPlanner::count_as_done(std::uint64_t chunk, const Tally& tally) {
    if (has_ended_early_ || done_.contains(chunk)) return;
    done_.insert({chunk, chunk});
    tally_.add(tally);
    begun_.erase(chunk);
    if (!sweep_.units->precision()) return;
    ahead_.emplace(chunk, tally);
    while (!has_ended_early_ && ahead_.contains(first_missing_)) {
        start_.add(ahead_.extract(first_missing_++).mapped());
        has_ended_early_ = ends_after(start_, sweep_, chunking_);
    }
}

Progress SweepPlanner::progress() const {
    Tally tally;
    tally.verdicts = tally_.verdicts;
    for (const auto& [chunk, begun] : begun_) {
        for (const auto& [first, slice] : begun.slices) tally.add(slice.answers.summary.tally);
    }
    std::uint64_t total = chunking_.units();
    if (sweep_.units->precision()) total = std::min(units_for_precision(tally, sweep_).value_or(total), total);
    total = std::max(total, tally.units());
    return {sweep_.units->name(), tally.units(), total, verdict_counts(tally, total)};
}

}  // namespace patience
