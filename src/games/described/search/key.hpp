#pragma once

#include <cstdint>

#include "core/hash.hpp"

namespace patience::described {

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
