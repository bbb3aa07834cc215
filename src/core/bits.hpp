#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace patience {

// A set of small numbers is the bits of a word of 64 or 128.

template <typename Set = std::uint64_t>
constexpr Set only(int member) {
    return Set{1} << member;
}
template <typename Set>
constexpr bool holds(Set set, int member) {
    return (set >> member & 1) != 0;
}
constexpr int size_of(std::uint64_t set) {
    return std::popcount(set);
}
constexpr int size_of(__uint128_t set) {
    return size_of(static_cast<std::uint64_t>(set)) + size_of(static_cast<std::uint64_t>(set >> 64));
}
constexpr int first_of(std::uint64_t set) {
    return std::countr_zero(set);
}
constexpr int first_of(__uint128_t set) {
    const auto low = static_cast<std::uint64_t>(set);
    return low != 0 ? first_of(low) : 64 + first_of(static_cast<std::uint64_t>(set >> 64));
}

template <typename Set>
struct EachMember {
    Set rest;

    constexpr EachMember begin() const { return *this; }
    constexpr EachMember end() const { return {0}; }
    constexpr int operator*() const { return first_of(rest); }
    constexpr void operator++() { rest &= rest - 1; }
    constexpr bool operator!=(const EachMember& /*end*/) const { return rest != 0; }
};

/// For `for (const int card : each_of(cards))`, from the lowest.
template <typename Set>
constexpr EachMember<Set> each_of(Set set) {
    return {set};
}

/// The bits of `value` under `mask`, packed at the low end: x86's PEXT.
constexpr std::uint64_t extract_bits_plainly(std::uint64_t value, std::uint64_t mask) {
    std::uint64_t packed = 0;
    for (value &= mask; value != 0; value &= value - 1) {
        packed |= std::uint64_t{1} << std::popcount(mask & (value - 1) & ~value);
    }
    return packed;
}

/// The low bits of `packed`, spread out under `mask`: x86's PDEP.
constexpr std::uint64_t deposit_bits_plainly(std::uint64_t packed, std::uint64_t mask) {
    std::uint64_t value = 0;
    for (; packed != 0 && mask != 0; packed >>= 1, mask &= mask - 1) value |= (packed & 1) * (mask & -mask);
    return value;
}

#ifdef __x86_64__
inline const bool has_bmi2 = (__builtin_cpu_init(), __builtin_cpu_supports("bmi2") != 0);
#endif

/// `extract_bits_plainly`, in one instruction where the processor has it.
inline std::uint64_t extract_bits(std::uint64_t value, std::uint64_t mask) {
#ifdef __x86_64__
    if (has_bmi2) [[likely]] {
        // The intrinsic cannot be inlined into code that is built for older processors. Volatile keeps it behind the
        // test.
        std::uint64_t packed = 0;
        asm volatile("pextq %2, %1, %0" : "=r"(packed) : "r"(value), "r"(mask));
        return packed;
    }
#endif
    return extract_bits_plainly(value, mask);
}

/// Bit j of word i changes places with bit i of word j, by swapping ever smaller blocks.
constexpr void transpose_bits(std::array<std::uint64_t, 64>& rows) {
    std::uint64_t mask = 0xFFFFFFFF;
    for (int half = 32; half > 0; half /= 2, mask ^= mask << half) {
        for (int row = 0; row < 64; row = (row + half + 1) & ~half) {
            const std::uint64_t swapped = (rows[row] >> half ^ rows[row + half]) & mask;
            rows[row] ^= swapped << half;
            rows[row + half] ^= swapped;
        }
    }
}

}  // namespace patience
