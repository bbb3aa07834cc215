#pragma once

#include <boost/multiprecision/cpp_int.hpp>

#include "games/four_kings/rules/rules.hpp"

namespace patience::four_kings {

/// A number of orderings. A whole deck has about 2^166.
using Count = boost::multiprecision::uint256_t;

/// Proved bounds on the number of orderings lost.
struct Loss {
    Count least;
    Count most;

    bool is_exact() const { return least == most; }
};

/// The distinct orderings of the residue; or those that start with `first`.
inline Count count_orderings(const Position& position, std::optional<Rank> first = std::nullopt) {
    Count orderings = 1;
    unsigned cards = 0;
    for (int value = 1; value <= rank_count; ++value) {
        const Rank rank = rank_of_value(value);
        const unsigned copies = position.in_residue(rank) - (rank == first ? 1 : 0);
        for (unsigned copy = 1; copy <= copies; ++copy) orderings = orderings * ++cards / copy;
    }
    return orderings;
}

}  // namespace patience::four_kings
