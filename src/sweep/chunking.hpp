#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "work/checked_job.hpp"

namespace patience {

/// One of `count` runs of consecutive chunks, counted from 0.
struct Shard {
    static constexpr std::uint64_t most = 100'000;

    std::uint64_t index = 0;
    std::uint64_t count = 1;

    /// Reads "I/N".
    static Shard parse(std::string_view text);
    std::string text() const;
    bool is_whole() const { return count == 1; }
    bool operator==(const Shard&) const = default;
};

/// How a sweep is cut into chunks, and which of them one file holds. Files record it, so that they stay readable when
/// a later version would cut differently.
struct Chunking {
    std::uint64_t job_units = 0;
    std::uint64_t units_per_chunk = 1;
    Shard shard;

    /// The cut depends on the job alone. A study has no chunks.
    static Chunking of(const CheckedJob& job, Shard shard = {});

    /// The shard's chunks are those from `begin` to before `end`.
    std::uint64_t begin() const { return first_chunk_of(shard.index); }
    std::uint64_t end() const { return first_chunk_of(shard.index + 1); }
    std::uint64_t chunks() const { return end() - begin(); }
    /// The units in the shard.
    std::uint64_t units() const { return units_before(end()) - units_before(begin()); }
    std::vector<std::uint64_t> ids(const Sweep& sweep, std::uint64_t chunk) const;

private:
    std::uint64_t job_chunks() const;
    std::uint64_t first_chunk_of(std::uint64_t shard_index) const;
    std::uint64_t units_before(std::uint64_t chunk) const;
};

}  // namespace patience
