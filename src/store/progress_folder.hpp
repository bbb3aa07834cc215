#pragma once

#include <unistd.h>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "store/part.hpp"
#include "store/run_lock.hpp"
#include "sweep/chunking.hpp"
#include "work/checked_job.hpp"

namespace patience::store {

/// Tells the user of something that was put right.
using Warn = std::function<void(const std::string&)>;

/// What the parts of a progress folder belong to.
struct Heading {
    StoredJob job;
    Chunking chunking;              ///< Unused by a study.
    std::uint64_t fingerprint = 0;  ///< In the stamp of every part.
    bool may_replace = false;       ///< --force was given, so the resumed run need not be given it again.

    /// The solver's library, if every run so far had the same one; otherwise empty.
    std::string library{};

    static Heading of(const CheckedJob& job, const Chunking& chunking, bool may_replace);
    /// After whatever the writer has.
    Bytes encode(ByteWriter writer = {}) const;
    static Heading decode(ByteReader& reader);
};

/// FILE.h5.parts, beside the output, where an unfinished job is saved. Any rank may use it; see OutputClaim.
class ProgressFolder {
public:
    explicit ProgressFolder(const Path& output) : path_(output.string() + ".parts") {}

    const Path& path() const { return path_; }
    /// The files whose names start with `prefix` and end in ".part", in order of name.
    std::vector<Path> parts(std::string_view prefix) const;

    /// Nothing if it is missing or damaged.
    std::optional<Heading> heading() const;
    void write_heading(const Heading& heading) const;

    /// A summary of what is saved, which is all that `status` reads. The run never reads it.
    std::optional<Json> status() const;
    void write_status(const Json& status) const;

    Path lock_path() const { return path_ / "lock"; }
    /// A results file that is partly written; see FinalWrite.
    Path paused_path() const { return path_ / "paused.h5"; }

    /// Removes what a kill left half written.
    void remove_drafts() const;
    /// Removes all that is saved.
    void clear() const;

private:
    std::vector<Path> files(std::string_view prefix, std::string_view suffix) const;

    Path path_;
};

/// The sole right to write an output and its progress folder. It removes the folder if it leaves it empty.
class OutputClaim {
public:
    /// Throws an InputError if the output cannot be written, or another run has it.
    explicit OutputClaim(const Path& output, const std::stop_token& stop = {});
    ~OutputClaim();

    const ProgressFolder& folder() const { return folder_; }
    /// Throws a Failure if this run seemed dead for so long that another took over.
    void check() const { lock_->check(); }
    /// The results file, until it is whole. A run that was taken over must not touch its successor's.
    Draft draft() const { return {output_, folder_.path() / ("results-" + std::to_string(::getpid()) + ".h5.tmp")}; }

private:
    Path output_;
    ProgressFolder folder_;
    std::unique_ptr<RunLock> lock_;
};

/// The shards that a SLURM array has begun for `output`, finished or not: FILE.shard-I-of-N.h5.
std::vector<Path> array_shards(const Path& output);

/// Throws an InputError unless `output` names a file in a folder that can be written.
void check_writable(const Path& output);

}  // namespace patience::store
