#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/exchange.hpp"
#include "core/hash.hpp"
#include "games/peg/census/block.hpp"
#include "games/peg/census/position_index.hpp"
#include "games/peg/rules/board.hpp"

namespace patience::peg {

// Each bucket of positions belongs to one thread of one rank, so nothing is locked.

inline constexpr std::uint32_t bucket_count = 1024;

/// `least_outer` is the least image of a block's outer pegs under all of the layout's symmetries.
constexpr std::uint32_t bucket_of(HoleSet least_outer) {
    return mix_bits(least_outer) % bucket_count;
}

inline int mpi_rank_of_bucket(const Exchange& exchange, std::uint32_t bucket) {
    return static_cast<int>(bucket % exchange.mpi_ranks);
}

inline int thread_of_bucket(const Exchange& exchange, std::uint32_t bucket) {
    return static_cast<int>(bucket / exchange.mpi_ranks % exchange.threads);
}

inline bool owns_bucket(const Exchange& exchange, std::uint32_t bucket) {
    return mpi_rank_of_bucket(exchange, bucket) == exchange.mpi_rank;
}

inline bool owns_bucket(const Exchange& exchange, std::uint32_t bucket, int thread) {
    return exchange.mpi_ranks * exchange.threads == 1 ||
           (owns_bucket(exchange, bucket) && thread_of_bucket(exchange, bucket) == thread);
}

/// One thread's share of a level.
class LevelPart {
public:
    struct Entry {
        Block* block;
        std::uint32_t bucket;
    };

    /// Null if there is none.
    Block* find(HoleSet outer) const {
        const auto number = index_.find(key_of(outer));
        return number ? entries_[*number].block : nullptr;
    }

    /// Adds a block that lies in `bit_arena`.
    Block& add(Block& block, std::uint32_t bucket);
    /// Counts the blocks' positions, drops the blocks that have none, and puts the rest in order of bucket.
    void settle();
    void drop_counts();

    const std::vector<Entry>& entries() const { return entries_; }
    /// Once it has settled.
    std::span<const Entry> entries_in(std::uint32_t bucket) const;
    std::uint64_t bytes() const {
        return bit_arena.bytes() + count_arena.bytes() + index_.bytes() + entries_.capacity() * sizeof(Entry);
    }
    std::uint64_t bytes_for_counts(std::size_t limbs) const;

    Arena bit_arena;
    Arena count_arena;

private:
    /// The index does not take 0. Only the start can be a full board, and it is alone on its level.
    static HoleSet key_of(HoleSet outer) { return outer == 0 ? ~HoleSet{0} : outer; }

    PositionIndex index_;
    std::vector<Entry> entries_;
};

/// One rank's share of the positions after some number of jumps.
struct Level {
    explicit Level(int threads) : parts(threads) {}

    std::vector<LevelPart> parts;
    std::size_t limbs = 0;  ///< The words in each count; 0 if there are no counts.

    std::vector<const Block*> blocks() const;
    std::uint64_t bytes() const;
    void drop_counts();
};

}  // namespace patience::peg
