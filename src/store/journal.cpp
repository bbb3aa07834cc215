#include "store/journal.hpp"

#include <utility>

#include "core/stop.hpp"
#include "sweep/slice.hpp"

namespace patience::store {
namespace {

/// A part is written early at this size, and `add` waits at twice it.
constexpr std::size_t full_part_bytes = 16 << 20;

}  // namespace

Journal::Journal(const OutputClaim& claim, PartStamp stamp, double seconds_between_parts, bool has_slices)
    : claim_(claim), folder_(claim.folder()), stamp_(stamp), interval_(seconds_between_parts), has_slices_(has_slices) {
    for (const ResultsPart& part : results_parts(folder_)) next_sequence_ = part.sequence + 1;
    writer_ = std::thread(&Journal::write_parts, this);
}

void Journal::add(std::uint64_t key, const Timing& timing, ByteView result) {
    Bytes record = result_record(timing, result);
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return error_ || waiting_bytes_ < 2 * full_part_bytes; });
    if (error_) std::rethrow_exception(error_);
    waiting_bytes_ += record.size();
    waiting_[key] = std::move(record);
    if (waiting_bytes_ >= full_part_bytes) changed_.notify_all();
}

void Journal::set_status(Json status) {
    const std::lock_guard lock(mutex_);
    if (error_) std::rethrow_exception(error_);
    status_ = std::move(status);
}

void Journal::close() {
    stop();
    if (error_) std::rethrow_exception(error_);
}

void Journal::stop() {
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
    }
    changed_.notify_all();
    if (writer_.joinable()) writer_.join();
    if (merging_.valid()) merging_.wait();
}

void Journal::write_parts() {
    try {
        for (bool is_last = false; !is_last;) {
            std::unique_lock lock(mutex_);
            changed_.wait_for(lock, interval_, [&] { return closing_ || waiting_bytes_ >= full_part_bytes; });
            is_last = closing_;
            const auto records = std::exchange(waiting_, {});
            const auto status = std::exchange(status_, std::nullopt);
            waiting_bytes_ = 0;
            lock.unlock();
            changed_.notify_all();

            claim_.check();
            if (!records.empty()) write_part(records);
            if (status) folder_.write_status(*status);
            if (!records.empty() && !is_last) start_merge_if_due();
        }
    } catch (...) {
        const std::lock_guard lock(mutex_);
        error_ = std::current_exception();
        changed_.notify_all();
    }
}

bool Journal::is_superseded(std::uint64_t key, IdSet& chunks) const {
    if (has_slices_ && !Slice::is_key(key)) chunks.insert({key, key});
    return has_slices_ && Slice::is_key(key) && chunks.contains(Slice::chunk_of_key(key));
}

void Journal::write_part(const std::map<std::uint64_t, Bytes>& records) {
    PartWriter part(ResultsPart{next_sequence_++, 0}.path_in(folder_), stamp_);
    IdSet chunks;
    for (const auto& [key, record] : records) {
        if (!is_superseded(key, chunks)) part.add(key, record);
    }
    part.publish();
}

void Journal::start_merge_if_due() {
    if (merging_.valid()) {
        if (merging_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        merging_.get();
    }
    // Only neighbours in the sequence are merged, so that the latest record of a key stays the latest.
    std::vector<ResultsPart> run;
    for (const ResultsPart& part : results_parts(folder_)) {
        if (!run.empty() && run.back().tier != part.tier) run.clear();
        run.push_back(part);
        if (run.size() < parts_per_merge) continue;
        merging_ = std::async(std::launch::async, &Journal::merge, this, run);
        return;
    }
}

void Journal::merge(const std::vector<ResultsPart>& parts) const {
    try {
        PartWriter merged(ResultsPart{parts.back().sequence, parts.back().tier + 1}.path_in(folder_), stamp_);
        IdSet chunks;
        merge_records(folder_, parts, [&](std::uint64_t key, const Bytes& record) {
            if (closing_) throw Interrupted();
            if (!is_superseded(key, chunks)) merged.add(key, record);
        });
        claim_.check();
        merged.publish();
    } catch (const Interrupted&) {
        return;
    }
    // A kill before this leaves each record twice, which does no harm.
    for (const ResultsPart& part : parts) std::filesystem::remove(part.path_in(folder_));
}

}  // namespace patience::store
