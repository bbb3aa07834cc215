#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace patience::peg {

using Word = std::uint64_t;
inline constexpr std::uint32_t word_bits = 64;

/// The `count` lowest of the bits that are set in `mask`.
constexpr Word lowest_bits(Word mask, int count) {
    if (count >= std::popcount(mask)) return mask;
    Word rest = mask;
    for (; count > 0; --count) rest &= rest - 1;
    return mask ^ rest;
}

inline bool test_bit(std::span<const Word> bitmap, std::uint32_t index) {
    return (bitmap[index / word_bits] >> index % word_bits & 1) != 0;
}

inline void set_bit(std::span<Word> bitmap, std::uint32_t index) {
    bitmap[index / word_bits] |= Word{1} << index % word_bits;
}

inline std::uint32_t count_bits(std::span<const Word> bitmap) {
    std::uint32_t count = 0;
    for (const Word word : bitmap) count += std::popcount(word);
    return count;
}

/// Calls `visit` with the index of each set bit, in order.
template <typename Visit>
void for_each_bit(std::span<const Word> bitmap, Visit&& visit) {
    for (std::uint32_t word = 0; word < bitmap.size(); ++word) {
        for (Word rest = bitmap[word]; rest != 0; rest &= rest - 1) visit(word * word_bits + std::countr_zero(rest));
    }
}

}  // namespace patience::peg
