#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "games/four_kings/odds/board.hpp"

namespace patience::four_kings::odds {

/// Proved bounds on the number of orderings lost.
struct LossRange {
    std::uint64_t least = 0;
    std::uint64_t most = 0;

    bool is_exact() const { return least == most; }
};

/// How far to raise the proved loss of the line in the lead before looking at the others again.
template <typename Number>
Number widened_bound(const Number& runner_up, const Number& orderings) {
    constexpr unsigned times_the_runner_up = 4;
    constexpr unsigned least_share_in_bits = 20;
    return std::max<Number>(runner_up * times_the_runner_up, orderings >> least_share_in_bits) + 1;
}

/// What the search has proved about positions. It starts small, so that an easy position stays in the processor's
/// cache, and doubles in place up to its limit. After that, positions with fewer cards to come give way.
class LossTable {
public:
    explicit LossTable(std::uint64_t memory);

    void prefetch(Fingerprint key) const { __builtin_prefetch(&buckets_[index_for(key.high)]); }

    std::optional<LossRange> find(Fingerprint key) const {
        for (const Slot& slot : buckets_[index_for(key.high)].slots) {
            if (slot.holds(key)) return LossRange{slot.least, slot.most};
        }
        return std::nullopt;
    }

    /// `cards` is the size of the residue, at least 1.
    void store(Fingerprint key, int cards, LossRange loss);

    std::uint64_t bytes_in_use() const { return size_ * sizeof(Bucket); }

private:
    struct Slot {
        static constexpr std::uint64_t cards_mask = 0x3F;

        std::uint64_t low;
        std::uint64_t high;  ///< Its lowest bits give way to the size of the residue, which is 0 in an empty slot.
        std::uint64_t least;
        std::uint64_t most;

        int cards() const { return static_cast<int>(high & cards_mask); }
        bool holds(Fingerprint key) const { return low == key.low && (high ^ key.high) <= cards_mask; }
    };
    struct alignas(64) Bucket {
        std::array<Slot, 2> slots;
    };

    /// When the table doubles, the keys of bucket i go to 2i and 2i + 1.
    std::size_t index_for(std::uint64_t high) const {
        return static_cast<unsigned __int128>(high & ~Slot::cards_mask) * size_ >> 64;
    }
    void grow();

    std::unique_ptr<Bucket[]> buckets_;  ///< The system backs only the part in use with memory.
    std::size_t capacity_;
    std::size_t size_;
    std::size_t filled_ = 0;
};

}  // namespace patience::four_kings::odds
