#pragma once

#include <algorithm>
#include <string>

#include "core/bytes.hpp"
#include "games/four_kings/player/calibration.hpp"
#include "games/four_kings/player/effort.hpp"

namespace patience::four_kings::player {

/// The number of piles of the weights that serve a game: those for 2 also play 1, and those for 4 any more.
constexpr int piles_of_weights(int work_piles) {
    return std::clamp(work_piles, 2, described_piles);
}

/// What `patience train` makes. docs/player.md gives the file's layout.
struct Weights {
    static constexpr std::size_t largest_file = 8 << 20;

    int piles;
    std::uint64_t games;
    std::uint64_t seed;
    Network network;
    Calibration quick{};
    Calibration normal{};

    /// `deep` wins too few more games than `normal` to need its own.
    const Calibration& calibration(Effort effort) const { return effort == Effort::quick ? quick : normal; }

    /// Names the network, and so the player's moves, in a results file.
    std::string fingerprint() const;

    Bytes encode() const;
    /// Throws a Failure that names `origin`, unless the bytes are whole and of this version.
    static Weights decode(ByteView bytes, const std::string& origin);
};

}  // namespace patience::four_kings::player
