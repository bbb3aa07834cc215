#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/packing.hpp"
#include "work/sweep.hpp"

namespace patience {

/// Exact totals over some units, which outlive their rows.
struct Tally {
    Tally() = default;
    explicit Tally(const std::vector<Column>& columns);

    void add(const Rows& rows) { count(rows, 1); }
    void remove(const Rows& rows) { count(rows, -std::uint64_t{1}); }
    void add(const Tally& other);

    std::uint64_t of(Verdict verdict) const { return verdicts[static_cast<std::size_t>(verdict)]; }
    std::uint64_t units() const { return verdicts[0] + verdicts[1] + verdicts[2]; }
    bool operator==(const Tally&) const = default;

    std::array<std::uint64_t, all_verdicts.size()> verdicts{};
    std::uint64_t nodes = 0;
    /// For each of the game's columns, the units that have each value.
    std::vector<std::vector<std::uint64_t>> histograms;

private:
    void count(const Rows& rows, std::uint64_t weight);
};

/// `total`, `won`, `lost` and `unknown`.
Json verdict_counts(const Tally& tally, std::uint64_t total);

/// A chunk's row in /chunks.
struct ChunkSummary {
    std::uint64_t index = 0;
    std::uint64_t first_id = 0;
    std::uint64_t last_id = 0;
    std::uint64_t rows = 0;  ///< Those that are kept.
    std::uint64_t witness_bytes = 0;
    std::uint64_t solver_version = 0;
    std::uint64_t refined = 0;  ///< 1 if some answers were taken over from a run with other limits.
    std::uint64_t checksum = 0;
    Tally tally;

    void encode(ByteWriter& writer) const;
    static ChunkSummary decode(ByteReader& reader);
};

/// The summary's own numbers with their dataset names, in the order in which they are saved and checksummed.
inline constexpr std::array<std::pair<const char*, std::uint64_t ChunkSummary::*>, 8> chunk_fields{{
    {"index", &ChunkSummary::index},
    {"first_id", &ChunkSummary::first_id},
    {"last_id", &ChunkSummary::last_id},
    {"rows", &ChunkSummary::rows},
    {"witness_bytes", &ChunkSummary::witness_bytes},
    {"solver_version", &ChunkSummary::solver_version},
    {"refined", &ChunkSummary::refined},
    {"checksum", &ChunkSummary::checksum},
}};

struct Chunk {
    ChunkSummary summary;
    Rows rows;

    /// Over the summary (with its checksum as 0), the rows and the witnesses.
    std::uint32_t computed_checksum() const;
};

/// A chunk as a worker sends it and as it is saved: compressed, so that rank 0 has little left to do.
struct PackedChunk {
    static constexpr std::size_t witness_page_size = 1 << 16;

    ChunkSummary summary;
    std::vector<Page> columns;  ///< id, verdict, nodes, witness, then the game's own.
    std::vector<Page> witness_pages;

    static PackedChunk of(const Chunk& chunk);
    /// Gives it another index, and the checksum to go with that. False if its own checksum did not match.
    bool renumber(std::uint64_t index);
    Bytes encode() const;
    static PackedChunk decode(ByteView bytes);
};

}  // namespace patience
