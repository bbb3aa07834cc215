#pragma once

#include <bit>
#include <cstdint>

#include "core/cards.hpp"
#include "core/hash.hpp"

namespace patience {

/// How many cards there are of each rank, four bits apiece.
class RankCounts {
public:
    constexpr int operator[](Rank rank) const { return static_cast<int>(bits_ >> shift(rank) & 0xF); }
    constexpr void add(Rank rank) { bits_ += std::uint64_t{1} << shift(rank); }
    constexpr void remove(Rank rank) { bits_ -= std::uint64_t{1} << shift(rank); }
    constexpr void add(RankCounts other) { bits_ += other.bits_; }
    constexpr void remove(RankCounts part) { bits_ -= part.bits_; }
    constexpr RankCounts without(RankCounts part) const {
        RankCounts rest = *this;
        rest.remove(part);
        return rest;
    }
    bool empty() const { return bits_ == 0; }
    std::uint64_t hash() const { return mix_bits(bits_); }

    /// Whether each count is at least the one in `needed`. A count is at most 4, so its top bit can lend.
    constexpr bool covers(RankCounts needed) const {
        constexpr std::uint64_t top_bits = 0x8888888888888888;
        return (((bits_ | top_bits) - needed.bits_) & top_bits) == top_bits;
    }

    /// Calls `visit(rank, count)` for each rank that is present, from the Ace up.
    template <typename Visit>
    void for_each(Visit&& visit) const {
        for (std::uint64_t rest = bits_; rest != 0;) {
            const Rank rank = rank_of_value(std::countr_zero(rest) / 4);
            rest &= ~(std::uint64_t{0xF} << shift(rank));
            visit(rank, (*this)[rank]);
        }
    }

private:
    static constexpr int shift(Rank rank) { return 4 * value_of(rank); }

    std::uint64_t bits_ = 0;
};

}  // namespace patience
