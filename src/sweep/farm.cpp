#include "sweep/farm.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sweep/precision.hpp"

namespace patience {
namespace {

/// The proofs of losses stay, as they are few bytes.
void drop_witnesses(Rows& rows) {
    Rows kept;
    std::map<Rows::WitnessRef, Rows::WitnessRef> moved;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::optional<ByteView> proof = rows.verdict[row] == Verdict::lost ? rows.witness_of(row) : std::nullopt;
        if (proof && !moved.contains(rows.witness[row])) moved[rows.witness[row]] = kept.add_witness(*proof);
        rows.witness[row] = proof ? moved[rows.witness[row]] : Rows::no_witness;
    }
    rows.witness_bytes = std::move(kept.witness_bytes);
}

void drop_wins(Rows& rows) {
    Rows kept(rows.columns.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows.verdict[row] != Verdict::won) kept.add_row_of(rows, row, rows.witness[row]);
    }
    kept.witness_bytes = std::move(rows.witness_bytes);
    rows = std::move(kept);
}

}  // namespace

SweepPlanner::SweepPlanner(const Sweep& sweep, const Chunking& chunking)
    : sweep_(sweep), chunking_(chunking), next_(chunking.begin()), tally_(sweep.columns), start_(sweep.columns) {}

std::optional<Task> SweepPlanner::next(int /*mpi_rank*/) {
    next_ = done_.first_absent(next_);
    if (next_ >= chunking_.end()) return std::nullopt;
    return Task{next_++, {}};
}

void SweepPlanner::fold(std::uint64_t key, ByteView result, std::optional<int> /*mpi_rank*/) {
    ByteReader reader(result);
    count_as_done(key, ChunkSummary::decode(reader).tally);
}

void SweepPlanner::count_as_done(std::uint64_t chunk, const Tally& tally) {
    if (is_precise_ || done_.contains(chunk)) return;
    done_.insert({chunk, chunk});
    tally_.add(tally);
    if (!sweep_.units->precision()) return;
    ahead_.emplace(chunk, tally);
    while (!is_precise_ && ahead_.contains(first_missing_)) {
        start_.add(ahead_.extract(first_missing_++).mapped());
        is_precise_ = ends_after(start_, sweep_, chunking_);
    }
}

Progress SweepPlanner::progress() const {
    std::uint64_t total = chunking_.units();
    if (sweep_.units->precision() && tally_.units() > 0)
        total = std::clamp(units_for_precision(tally_, sweep_).value_or(total), tally_.units(), total);
    return {sweep_.units->name(), tally_.units(), total, verdict_counts(tally_, total)};
}

Rows SweepWorker::solve_checked(std::span<const std::uint64_t> ids) const {
    Rows rows = solver_->solve(ids);
    if (!std::ranges::equal(rows.id, ids)) throw Failure("the solver did not answer each unit once; this is a bug");
    if (job_.keep() == Keep::witnesses) return rows;
    // This is the last chance to check a witness that will not be kept.
    if (const std::vector<Fault> faults = checker_->replay(rows); !faults.empty()) {
        throw Failure(fmt::format("the solver's win for {} {} does not replay ({}); this is a bug",
                                  sweep_.units->name(), faults.front().id, faults.front().cause));
    }
    drop_witnesses(rows);
    return rows;
}

void SweepWorker::refine(Chunk& chunk) const {
    if (chunk.computed_checksum() != chunk.summary.checksum) {
        throw Failure(fmt::format("the file to refine is damaged, in {}s {} to {}: see 'patience verify'",
                                  sweep_.units->name(), chunk.summary.first_id, chunk.summary.last_id));
    }
    Rows& rows = chunk.rows;
    const Rows unknown = rows.only([&](std::size_t row) { return rows.verdict[row] == Verdict::unknown; });
    if (unknown.size() == 0) return;
    const Rows fresh = solve_checked(unknown.id);
    chunk.summary.tally.remove(unknown);
    chunk.summary.tally.add(fresh);
    // It keeps its `solver_version`, as only that version could repeat the rows that stay.
    chunk.summary.refined = 1;

    Rows joined(rows.columns.size());
    joined.witness_bytes = std::move(rows.witness_bytes);
    for (std::size_t row = 0, fresh_row = 0; row < rows.size(); ++row) {
        if (rows.verdict[row] != Verdict::unknown) {
            joined.add_row_of(rows, row, rows.witness[row]);
            continue;
        }
        const auto witness = fresh.witness_of(fresh_row);
        joined.add_row_of(fresh, fresh_row++, witness ? joined.add_witness(*witness) : Rows::no_witness);
    }
    rows = std::move(joined);
}

Bytes SweepWorker::solve(const Task& task) {
    Chunk chunk;
    ChunkSummary& summary = chunk.summary;
    if (earlier_) {
        chunk = earlier_(task.key);
        refine(chunk);
    } else {
        chunk.rows = solve_checked(chunking_.ids(sweep_, task.key));
        summary.index = task.key;
        summary.first_id = chunk.rows.id.front();
        summary.last_id = chunk.rows.id.back();
        summary.solver_version = job_.solver_version();
        summary.tally = Tally(sweep_.columns);
        summary.tally.add(chunk.rows);
    }
    if (job_.keep() == Keep::exceptions) drop_wins(chunk.rows);
    summary.rows = chunk.rows.size();
    summary.witness_bytes = chunk.rows.witness_bytes.size();
    summary.checksum = chunk.computed_checksum();
    return PackedChunk::of(chunk).encode();
}

int threads_that_fit(const CheckedJob& job, int wanted) {
    const std::uint64_t fitting = job.memory() / std::max<std::uint64_t>(job.sweep().memory_per_thread, 1);
    return static_cast<int>(std::clamp<std::uint64_t>(fitting, 1, wanted));
}

}  // namespace patience
