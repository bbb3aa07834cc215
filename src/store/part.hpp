#pragma once

#include <cstdint>
#include <optional>

#include "store/file.hpp"

// A part is an immutable file of saved progress: a header, then records in ascending order of key, then an end mark.
// Each has its own checksum, so damage costs only the records from there on. docs/results-files.md has the layout.

namespace patience::store {

/// The latest version of results files and of parts. A file is written as the earliest that has all that it holds,
/// so that earlier releases can read all that they understand.
inline constexpr std::uint64_t format_version = 3;

/// Refuses a file from a later release.
void check_format_version(std::uint64_t version, const Path& path);

/// Who wrote a part.
struct PartStamp {
    std::uint64_t job_fingerprint = 0;
    std::uint64_t solver_version = 0;

    bool operator==(const PartStamp&) const = default;
};

class DamagedPart : public Failure {
public:
    explicit DamagedPart(const Path& path) : Failure(path.string() + " is damaged") {}
};

class PartWriter {
public:
    PartWriter(const Path& path, PartStamp stamp);

    /// Returns the record's offset, for PartReader::seek.
    std::uint64_t add(std::uint64_t key, ByteView payload);
    /// Without this, the part never appears.
    void publish();

private:
    std::uint64_t add_frame(std::uint64_t key, std::uint64_t size, ByteView payload);
    void flush();

    Draft draft_;
    std::optional<File> file_;
    Bytes pending_;
    std::uint64_t flushed_ = 0;
};

/// A cursor over a part's records. Anything wrong is a DamagedPart.
class PartReader {
public:
    explicit PartReader(const Path& path);

    const PartStamp& stamp() const { return stamp_; }
    bool at_end() const;
    std::uint64_t key() const { return key_; }
    Bytes payload() const;
    void advance();
    void seek(std::uint64_t offset);

private:
    File file_;
    std::uint64_t file_size_;
    PartStamp stamp_;
    std::uint64_t offset_ = 0;
    std::uint64_t key_ = 0;
    std::uint64_t size_ = 0;
    std::uint32_t payload_checksum_ = 0;
};

/// A part of one record.
void write_small_part(const Path& path, PartStamp stamp, ByteView payload);

}  // namespace patience::store
