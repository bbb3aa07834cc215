#include "games/described/search/lean_set.hpp"

#include <gtest/gtest.h>
#include <malloc.h>

#include "core/hash.hpp"

namespace patience::described {
namespace {

struct Number {
    std::uint64_t value;

    std::uint64_t hash() const { return mix_bits(value); }
    bool is_empty() const { return value == 0; }
};

std::size_t bytes_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

TEST(LeanSet, KeepsEachEntryOnceAndInUnderTwelveBytes) {
    constexpr std::uint64_t count = 1'500'000;
    constexpr std::size_t bytes_while_roomy = 4 << 20;
    const std::size_t before = bytes_in_use();
    LeanSet<Number> set;
    set.clear();
    const auto adds = [&](std::uint64_t value) {
        return set.find_or_add({value}, [&](const Number& entry) { return entry.value == value; }) == nullptr;
    };
    for (std::uint64_t value = 1; value <= count; ++value) {
        ASSERT_TRUE(adds(value));
        ASSERT_FALSE(adds((value + 1) / 2)) << value;
        if (value % 50'000 != 0) continue;
        ASSERT_LE(bytes_in_use(), before + std::max(12 * value, 2 * bytes_while_roomy)) << value;
    }
    EXPECT_EQ(set.size(), count);
}

}  // namespace
}  // namespace patience::described
