#pragma once

#include <cstdint>
#include <optional>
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

/// Consecutive units of a job, counted from 0, in chunks of one size. The last chunk may be smaller.
struct Piece {
    std::uint64_t first_unit = 0;
    std::uint64_t units = 0;
    std::uint64_t units_per_chunk = 1;

    std::uint64_t end() const { return first_unit + units; }
    std::uint64_t chunks() const { return units / units_per_chunk + (units % units_per_chunk == 0 ? 0 : 1); }
    bool operator==(const Piece&) const = default;
};

/// Adds a piece after the others, as part of the last if that cuts it in the same way.
void append_piece(std::vector<Piece>& pieces, Piece piece);

/// How a sweep is cut into chunks, and which of them one file holds. Files record it, so that they stay readable when
/// a later version would cut differently.
struct Chunking {
    std::uint64_t job_units = 0;
    std::uint64_t units_per_chunk = 1;
    Shard shard;
    /// The cut of a job that was put together from other files, or ended early, in ascending order. If there is none,
    /// the whole job is one piece.
    std::vector<Piece> pieces{};

    /// The cut depends on the job alone. A study has no chunks.
    static Chunking of(const CheckedJob& job, Shard shard = {});

    /// The shard's chunks are those from `begin` to before `end`.
    std::uint64_t begin() const { return first_chunk_of(shard.index); }
    std::uint64_t end() const { return first_chunk_of(shard.index + 1); }
    std::uint64_t chunks() const { return end() - begin(); }
    /// The units in the shard.
    std::uint64_t units() const { return units_before(end()) - units_before(begin()); }
    /// One chunk, as a piece of its own.
    Piece piece(std::uint64_t chunk) const;
    /// The chunk that starts with that unit.
    std::optional<std::uint64_t> chunk_starting_at(std::uint64_t unit) const;
    std::vector<std::uint64_t> ids(const Sweep& sweep, std::uint64_t chunk) const;

    /// Adds pieces for those units. Their chunks fall where those of a plain run would, which is where
    /// `seeds.precision` is tested.
    void append_own_cut(std::vector<Piece>& others, std::uint64_t first_unit, std::uint64_t end_unit) const;
    /// The same cut of other pieces.
    Chunking with(std::vector<Piece> others) const;
    /// Only the chunks before `chunk`.
    Chunking up_to(std::uint64_t chunk) const;
    bool is_cut_as(const Chunking& other) const {
        return units_per_chunk == other.units_per_chunk && pieces == other.pieces;
    }

private:
    std::vector<Piece> all_pieces() const;
    std::uint64_t job_chunks() const;
    std::uint64_t first_chunk_of(std::uint64_t shard_index) const;
    std::uint64_t units_before(std::uint64_t chunk) const;
};

}  // namespace patience
