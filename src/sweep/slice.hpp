#pragma once

#include <map>
#include <string>

#include "sweep/chunk.hpp"
#include "sweep/chunking.hpp"
#include "work/farm.hpp"

namespace patience {

/// Consecutive units of one chunk, counted from its start.
struct Stretch {
    std::uint64_t chunk = 0;
    std::uint64_t first = 0;
    std::uint64_t end = 0;

    std::uint64_t units() const { return end - first; }
    auto operator<=>(const Stretch&) const = default;
};

/// The answers for part of a chunk. Where slices are cut depends on the clock, so they are only saved progress: the
/// chunk that they make up is the same however it was cut.
class Slice {
public:
    Slice(const Sweep& sweep, std::uint64_t chunk, std::uint64_t first);

    /// Adds the answers for the next `units`.
    void add(const Chunk& more, std::uint64_t units);

    /// Among saved records, it comes after every chunk's.
    std::uint64_t key() const { return key_mark | stretch.chunk << bits_of_place | stretch.first; }
    static bool is_key(std::uint64_t key) { return (key & key_mark) != 0; }
    static std::uint64_t chunk_of_key(std::uint64_t key) { return (key ^ key_mark) >> bits_of_place; }

    /// It starts with its key, where a `PackedChunk` has its index.
    Bytes encode() const;
    static Slice decode(const Sweep& sweep, ByteView bytes);

    Stretch stretch;
    Chunk answers;
    Timing timing{};
    /// What its worker left to others. It means nothing once it has been saved.
    Stretch given_back{};

private:
    static constexpr std::uint64_t key_mark = std::uint64_t{1} << 63;
    static constexpr int bits_of_place = 16;
    static_assert(Sweep::most_units_per_chunk <= 1 << bits_of_place);

    std::map<std::string, Rows::WitnessRef> proofs_;  ///< Many losses have the same one.
};

/// Completes the summary of the answers for those units, and packs them.
PackedChunk sealed(Chunk chunk, std::uint64_t index, const Units& units, const Piece& piece);

}  // namespace patience
