#pragma once

#include <functional>
#include <stop_token>

#include "store/progress_folder.hpp"
#include "store/results_writer.hpp"

namespace patience::store {

/// Writes a sweep's results file, which can take longer than one round of a SLURM job. When it is asked to stop, it
/// closes the file and keeps it in the progress folder, and the next run goes on with it. A kill leaves nothing.
class FinalWrite {
public:
    FinalWrite(const ProgressFolder& folder, PartStamp stamp, Path draft, const CheckedJob& job,
               const Chunking& chunking, const std::string& library);

    /// Whether an earlier run was stopped while writing.
    static bool is_under_way(const ProgressFolder& folder, PartStamp stamp);

    SweepWriter& writer() { return *writer_; }
    /// If a stop is wanted, keeps the file, calls `on_pause` and throws Interrupted.
    void pause_if_stopped(const std::stop_token& stop, const std::function<void()>& on_pause = {});

private:
    const ProgressFolder& folder_;
    PartStamp stamp_;
    Path draft_;
    std::unique_ptr<SweepWriter> writer_;
};

}  // namespace patience::store
