#include "sweep/sweep_worker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace patience {
namespace {

/// The proofs of losses stay, as they are few bytes.
Rows kept_of(const Rows& rows, Keep keep) {
    Rows kept(rows.columns.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (keep == Keep::exceptions && rows.verdict[row] == Verdict::won) continue;
        const std::optional<ByteView> proof = rows.verdict[row] == Verdict::lost ? rows.witness_of(row) : std::nullopt;
        kept.add_row_of(rows, row, proof ? kept.add_witness(*proof) : Rows::no_witness);
    }
    return kept;
}

}  // namespace

Chunk SweepWorker::answers_for(std::span<const std::uint64_t> ids) const {
    // Not within the braces below: GCC 12 would free the tally twice when a stop is thrown.
    Rows rows = solver_->solve(ids);
    Chunk chunk{{.solver_version = static_cast<std::uint64_t>(job_.solver_version()), .tally = Tally(sweep_.columns)},
                std::move(rows)};
    if (!std::ranges::equal(chunk.rows.id, ids))
        throw Failure("the solver did not answer each unit once; this is a bug");
    chunk.summary.tally.add(chunk.rows);
    if (job_.keep() == Keep::witnesses) return chunk;
    // This is the last chance to check a witness that will not be kept.
    if (const std::vector<Fault> faults = checker_->replay(chunk.rows); !faults.empty()) {
        throw Failure(fmt::format("the solver's win for {} {} does not replay ({}); this is a bug",
                                  sweep_.units->name(), faults.front().id, faults.front().cause));
    }
    chunk.rows = kept_of(chunk.rows, job_.keep());
    return chunk;
}

const Chunk& SweepWorker::earlier_chunk(std::uint64_t index) {
    if (last_earlier_ && last_earlier_->summary.index == index) return *last_earlier_;
    const Chunk& chunk = last_earlier_.emplace(earlier_.read(index));
    if (chunk.computed_checksum() == chunk.summary.checksum) return chunk;
    throw Failure(fmt::format("the file to refine is damaged, in {}s {} to {}: see 'patience verify'",
                              sweep_.units->name(), chunk.summary.first_id, chunk.summary.last_id));
}

/// The wins that have no rows are counted with the chunk's first unit.
Chunk SweepWorker::refined(const Chunk& earlier, std::span<const std::uint64_t> ids) const {
    const Rows& old = earlier.rows;
    const std::size_t first = std::ranges::lower_bound(old.id, ids.front()) - old.id.begin();
    const std::size_t end = std::ranges::upper_bound(old.id, ids.back()) - old.id.begin();
    std::vector<std::uint64_t> unknown;
    for (std::size_t row = first; row < end; ++row) {
        if (old.verdict[row] == Verdict::unknown) unknown.push_back(old.id[row]);
    }
    const Chunk fresh = unknown.empty() ? Slice(sweep_, 0, 0).answers : answers_for(unknown);
    // It keeps its `solver_version`, as only that version could repeat the rows that stay.
    Chunk joined{{.solver_version = earlier.summary.solver_version, .refined = 1, .tally = fresh.summary.tally},
                 Rows(old.columns.size())};
    if (ids.front() == earlier.summary.first_id) {
        joined.summary.tally.add(earlier.summary.tally);
        joined.summary.tally.remove(old);
    }
    if (sweep_.shares_work) joined.rows.witness_bytes = old.witness_bytes;
    const auto copy = [&](const Rows& from, std::size_t row) {
        const std::optional<ByteView> witness = from.witness_of(row);
        const bool is_there = !witness || (sweep_.shares_work && &from == &old);
        joined.rows.add_row_of(from, row, is_there ? from.witness[row] : joined.rows.add_witness(*witness));
    };
    for (std::size_t row = first, fresh_row = 0; row < end; ++row) {
        if (old.verdict[row] != Verdict::unknown) copy(old, row);
        if (fresh_row < fresh.rows.size() && fresh.rows.id[fresh_row] == old.id[row]) copy(fresh.rows, fresh_row++);
    }
    joined.summary.tally.add(joined.rows);
    joined.summary.tally.remove(fresh.rows);
    return joined;
}

Bytes SweepWorker::solve(const Task& task) {
    const Piece piece = chunking_.piece(task.key);
    const Stretch stretch =
        task.payload.empty() ? Stretch{task.key, 0, piece.units} : ByteReader(task.payload).get<Stretch>();
    const Chunk* earlier = task.key < earlier_.end_chunk ? &earlier_chunk(task.key) : nullptr;
    const auto packed = [&](Chunk chunk) { return sealed(std::move(chunk), task.key, *sweep_.units, piece).encode(); };
    if (earlier != nullptr && earlier->summary.tally.of(Verdict::unknown) == 0) return packed(*earlier);
    if (!sweep_.shares_work) return solve_in_batches(stretch, earlier);
    const std::vector<std::uint64_t> ids = chunking_.ids(sweep_, task.key);
    return packed(earlier != nullptr ? refined(*earlier, ids) : answers_for(ids));
}

Bytes SweepWorker::solve_in_batches(const Stretch& stretch, const Chunk* earlier) {
    const Piece piece = chunking_.piece(stretch.chunk);
    const std::vector<std::uint64_t> ids = sweep_.units->ids(piece.first_unit + stretch.first, stretch.units());
    std::unique_lock lock(mutex_);
    Slice* done = &done_.emplace(sweep_, stretch.chunk, stretch.first);
    not_begun_ = stretch;
    working_.restart();
    while (not_begun_.units() > 0) {
        // Of an earlier file's units, the cheap ones say nothing of the next.
        const std::uint64_t count = std::min(earlier != nullptr ? 1 : batch_.units(), not_begun_.units());
        const auto batch = std::span(ids).subspan(not_begun_.first - stretch.first, count);
        not_begun_.first += count;
        lock.unlock();
        const Stopwatch solving;
        const Chunk answers = earlier != nullptr ? refined(*earlier, batch) : answers_for(batch);
        batch_.learn(solving.seconds());
        lock.lock();
        done->add(answers, count);
    }
    Slice slice = take_slice();
    done_.reset();
    lock.unlock();
    if (slice.stretch.units() < piece.units) return slice.encode();
    return sealed(std::move(slice.answers), stretch.chunk, *sweep_.units, piece).encode();
}

Slice SweepWorker::take_slice() {
    Slice& done = done_.value();
    Slice slice = std::exchange(done, Slice(sweep_, done.stretch.chunk, done.stretch.end));
    slice.timing = {0, seconds_since_1970() - working_.seconds(), working_.seconds()};
    working_.restart();
    return slice;
}

std::optional<Bytes> SweepWorker::cut_short() {
    const std::lock_guard lock(mutex_);
    if (!done_ || done_->stretch.units() + not_begun_.units() == 0) return std::nullopt;
    Slice slice = take_slice();
    slice.given_back = not_begun_;
    not_begun_.end = not_begun_.first;
    return slice.encode();
}

int threads_that_fit(const CheckedJob& job, int wanted) {
    const std::uint64_t room = job.memory() - std::min(job.deals().bytes(), job.memory());
    const std::uint64_t fitting = room / std::max<std::uint64_t>(job.sweep().memory_per_thread, 1);
    return static_cast<int>(std::clamp<std::uint64_t>(fitting, 1, wanted));
}

}  // namespace patience
