#pragma once

#include <array>
#include <span>
#include <vector>

#include "games/four_kings/player/effort.hpp"

namespace patience::four_kings::player {

/// The chance of winning after each rank that may come next, and before one is seen.
struct Outlook {
    std::array<Chance, rank_count + 1> by_rank{};
    Chance mean = 0;
};

/// Expectimax over the next few cards, with the network's scores at its leaves.
class Lookahead {
public:
    static constexpr int most_plies = 2;

    Lookahead(const Network& network, const Position& position)
        : searches_(most_plies, LabelSearch(network, position)) {}

    /// The beam must leave a card to turn.
    Outlook outlook(const Beam& beam, std::span<const Ply> plies);

    void forget_exchanges();
    std::uint64_t scored() const;

private:
    Chance chance_after(const Beam& beam, Rank turned, std::span<const Ply> plies);

    std::vector<LabelSearch> searches_;  ///< By the plies that are left, less 1.
};

}  // namespace patience::four_kings::player
