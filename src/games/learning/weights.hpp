#pragma once

#include <string>

#include "core/bytes.hpp"
#include "games/learning/calibration.hpp"
#include "games/learning/effort.hpp"

namespace patience::learning {

/// What `patience train` makes. docs/training.md gives the file's layout.
struct Weights {
    static constexpr std::size_t largest_file = 8 << 20;

    /// What the network is told, and so which player it serves.
    struct Inputs {
        std::uint16_t player;
        std::uint16_t version;  ///< Of the rows' meanings. Files of earlier versions must still open.
        int rows;
    };

    std::uint16_t variant;  ///< Stands for the rules that it was trained under.
    std::uint64_t games;
    std::uint64_t seed;
    Network network;
    Calibration quick{};
    Calibration normal{};

    /// `deep` wins too few more games than `normal` to need its own.
    const Calibration& calibration(Effort effort) const { return effort == Effort::quick ? quick : normal; }

    /// Names the network, and so the player's moves, in a results file.
    std::string fingerprint() const;

    Bytes encode(const Inputs& inputs) const;
    /// Throws a Failure that names `origin`, unless the bytes are whole and for those inputs.
    static Weights decode(ByteView bytes, const Inputs& inputs, const std::string& origin);
};

}  // namespace patience::learning
