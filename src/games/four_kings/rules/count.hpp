#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>

#include "games/four_kings/rules/rules.hpp"

namespace patience::four_kings {

/// A number of orderings. A whole deck has about 2^166.
using Count = boost::multiprecision::uint256_t;

/// Proved bounds on the number of orderings lost.
struct Loss {
    Count least;
    Count most;

    bool is_exact() const { return least == most; }
    bool is_within(const Loss& other) const { return other.least <= least && most <= other.most; }
    bool overlaps(const Loss& other) const { return least <= other.most && other.least <= most; }
};

/// How far apart the bounds may be left, as a share of the orderings.
class Tolerance {
public:
    Tolerance() = default;
    explicit Tolerance(double share) : parts_(std::llround(share * whole)) {}

    bool is_zero() const { return parts_ == 0; }
    double share() const { return static_cast<double>(parts_) / whole; }
    /// Rounded down, so that the slack of the parts never adds up to more than that of the whole.
    Count slack(const Count& orderings) const { return is_zero() ? Count(0) : Count(orderings * parts_ / whole); }
    bool accepts(const Loss& loss, const Count& orderings) const { return loss.most - loss.least <= slack(orderings); }

private:
    static constexpr std::uint64_t whole = 1'000'000'000'000;

    std::uint64_t parts_ = 0;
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
