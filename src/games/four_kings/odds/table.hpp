#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <shared_mutex>

#include "games/four_kings/odds/board.hpp"

namespace patience::four_kings::odds {

/// Proved bounds on the number of orderings lost.
struct LossRange {
    std::uint64_t least = 0;
    std::uint64_t most = 0;

    bool is_exact() const { return least == most; }
    std::uint64_t gap() const { return most - least; }
    bool answers(std::uint64_t enough, std::uint64_t slack) const { return gap() <= slack || least >= enough; }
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
///
/// Threads share it without locking a slot. A slot's key is stored mixed with its bounds, so a slot that is read while
/// it is being written matches nothing (Hyatt and Mann's lockless hashing).
class LossTable {
public:
    /// A thread holds one while it uses the table, which can then double only within that thread's `store`.
    using Lease = std::shared_lock<std::shared_mutex>;

    explicit LossTable(std::uint64_t memory);

    Lease lease() { return Lease(doubling_); }

    void prefetch(Fingerprint key) const { __builtin_prefetch(&buckets_[index_for(key.high)]); }

    std::optional<LossRange> find(Fingerprint key) const {
        for (Slot& place : buckets_[index_for(key.high)].slots) {
            if (const Slot slot = place.read(); slot.holds(key)) return LossRange{slot.least, slot.most};
        }
        return std::nullopt;
    }

    /// `cards` is the size of the residue, at least 1.
    void store(Fingerprint key, int cards, LossRange loss, Lease& lease);

    std::uint64_t bytes_in_use() const { return size_ * sizeof(Bucket); }

private:
    struct Slot {
        static constexpr std::uint64_t cards_mask = 0x3F;

        std::uint64_t low;   ///< Sealed.
        std::uint64_t high;  ///< Its lowest bits give way to the size of the residue, which is 0 in an empty slot.
        std::uint64_t least;
        std::uint64_t most;

        int cards() const { return static_cast<int>(high & cards_mask); }
        std::uint64_t seal() const { return mix_bits(least ^ mix_bits(most)); }
        bool holds(Fingerprint key) const { return (high ^ key.high) <= cards_mask && (low ^ seal()) == key.low; }

        Slot read() {
            const auto word = [](std::uint64_t& from) { return std::atomic_ref(from).load(std::memory_order_relaxed); };
            return {word(low), word(high), word(least), word(most)};
        }
        void write(const Slot& slot) {
            for (const auto word : {&Slot::low, &Slot::high, &Slot::least, &Slot::most})
                std::atomic_ref(this->*word).store(slot.*word, std::memory_order_relaxed);
        }
    };
    struct alignas(64) Bucket {
        std::array<Slot, 2> slots;
    };

    /// When the table doubles, the keys of bucket i go to 2i and 2i + 1.
    std::size_t index_for(std::uint64_t high) const {
        return static_cast<unsigned __int128>(high & ~Slot::cards_mask) * size_ >> 64;
    }
    bool is_crowded() const { return size_ < capacity_ && 3 * filled_.load(std::memory_order_relaxed) > 2 * size_; }
    void grow();

    std::unique_ptr<Bucket[]> buckets_;  ///< The system backs only the part in use with memory.
    std::size_t capacity_;
    std::size_t size_;
    alignas(64) std::atomic<std::size_t> filled_ = 0;
    std::shared_mutex doubling_;
};

}  // namespace patience::four_kings::odds
