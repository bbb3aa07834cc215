#pragma once

#include <boost/multiprecision/cpp_int.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace patience::peg {

/// Adds one little-endian number of `Limbs` words to another. The caller knows that the sum fits.
template <std::size_t Limbs>
void add_limbs(std::uint64_t* sum, const std::uint64_t* term) {
    std::uint64_t carry = 0;
    for (std::size_t limb = 0; limb < Limbs; ++limb) {
        const std::uint64_t partial = sum[limb] + term[limb];
        sum[limb] = partial + carry;
        carry = partial < term[limb] || sum[limb] < carry ? 1 : 0;
    }
}

/// A total of the numbers of ways to reach some positions.
class PathCount {
public:
    /// The widest number for one position. A total has one more word, so that it cannot overflow.
    static constexpr std::size_t most_limbs = 4;

    void add(std::span<const std::uint64_t> limbs) {
        decltype(limbs_) term{};
        std::ranges::copy(limbs, term.begin());
        add_limbs<most_limbs + 1>(limbs_.data(), term.data());
    }
    void add(const PathCount& other) { add(other.limbs_); }
    std::string decimal() const {
        boost::multiprecision::uint512_t value = 0;
        import_bits(value, limbs_.begin(), limbs_.end(), 64, false);
        return value.str();
    }

private:
    std::array<std::uint64_t, most_limbs + 1> limbs_{};
};

}  // namespace patience::peg
