#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/hash.hpp"

namespace patience::described {

/// A position's fingerprint is a sum of such terms, as one for each card and its place.
template <std::size_t Count>
constexpr std::array<Fingerprint, Count> terms_from(Fingerprint seed) {
    std::array<Fingerprint, Count> terms;
    for (std::uint64_t index = 0; index < Count; ++index) terms[index] = seed.followed_by(index);
    return terms;
}

inline Fingerprint term_of_hash(std::uint64_t hash) {
    return {hash, hash * (std::rotl(hash, 32) | 1)};
}

/// How far the stock has been turned, where `Techniques::earlier_stock` leaves that out of the fingerprint.
struct StockMark {
    std::uint16_t pass : 8 = 0;
    std::uint16_t waste : 7 = 0;
    std::uint16_t is_on_packet : 1 = 0;  ///< A later pass comes to the same place.

    bool leads_to(StockMark other) const {
        return pass <= other.pass && (waste <= other.waste || (pass < other.pass && is_on_packet != 0));
    }
};

/// Of two states with one fingerprint, a search drops one if the other's mark leads to its own.
struct Key {
    Fingerprint fingerprint;
    StockMark mark;
};

}  // namespace patience::described
