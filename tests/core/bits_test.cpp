#include "core/bits.hpp"

#include "support/property.hpp"

namespace patience {
namespace {

TEST(Bits, PackAndTransposeBitByBit) {
    test::check_property(50, [] {
        std::mt19937_64 random = test::draw_random();
        std::array<std::uint64_t, 64> rows{};
        for (std::uint64_t& row : rows) row = random();
        auto columns = rows;
        transpose_bits(columns);
        const unsigned offset = random() % 64;

        std::uint64_t packed = 0;
        for (unsigned bit = 0, next = 0; bit < 64; ++bit) {
            if ((rows[1] >> bit & 1) != 0) packed |= (rows[0] >> bit & 1) << next++;
            RC_ASSERT((columns[bit] >> offset & 1) == (rows[offset] >> bit & 1));
        }
        RC_ASSERT(extract_bits(rows[0], rows[1]) == packed);
        RC_ASSERT(extract_bits_plainly(rows[0], rows[1]) == packed);
        RC_ASSERT(deposit_bits_plainly(packed, rows[1]) == (rows[0] & rows[1]));
    });
}

}  // namespace
}  // namespace patience
