#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <future>
#include <map>
#include <mutex>
#include <thread>

#include "store/saved_results.hpp"

namespace patience::store {

/// Saves the task farm's results as they come, on threads of its own, so that rank 0 never waits for the disk.
/// Every few seconds it writes a part; when enough parts of one tier have gathered, it merges them into one.
class Journal {
public:
    static constexpr std::size_t parts_per_merge = 32;

    /// If it `has_slices`, it drops those of a chunk once that is saved whole.
    Journal(const OutputClaim& claim, PartStamp stamp, double seconds_between_parts, bool has_slices = false);
    ~Journal() { stop(); }

    // These three throw the error of any earlier write.

    /// Waits only if the disk has fallen far behind.
    void add(std::uint64_t key, const Timing& timing, ByteView result);
    /// What `status` should say, once the results added so far are saved.
    void set_status(Json status);
    /// Saves what is left.
    void close();

private:
    void stop();
    void write_parts();
    void write_part(const std::map<std::uint64_t, Bytes>& records);
    /// Keys come in ascending order, and `chunks` gathers those so far.
    bool is_superseded(std::uint64_t key, IdSet& chunks) const;
    void start_merge_if_due();
    void merge(const std::vector<ResultsPart>& parts) const;

    const OutputClaim& claim_;
    const ProgressFolder& folder_;
    PartStamp stamp_;
    std::chrono::duration<double> interval_;
    bool has_slices_;
    std::uint64_t next_sequence_ = 0;
    std::future<void> merging_;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::map<std::uint64_t, Bytes> waiting_;
    std::size_t waiting_bytes_ = 0;
    std::optional<Json> status_;
    std::atomic<bool> closing_ = false;
    std::exception_ptr error_;
    std::thread writer_;
};

}  // namespace patience::store
