#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "games/four_kings/odds/expectimax.hpp"
#include "games/four_kings/odds/lines.hpp"

namespace patience::four_kings {

/// Asks for the loss on turning a card after `moves`: exactly, unless it is at least `enough`.
struct Probe {
    std::uint64_t ticket;
    std::vector<Move> moves;
    std::uint64_t enough;
    std::uint64_t nodes;              ///< The most that it may take.
    std::uint64_t hard_nodes = 1000;  ///< Facts that took as many nodes go into the result.
    std::uint64_t slack = 0;          ///< Bounds that are no further apart will do.
};

/// It names its position by fingerprint, so it means the same in any run.
struct ProbeResult {
    std::uint64_t ticket = 0;
    Fingerprint key{};
    std::uint64_t cards = 0;
    std::uint64_t nodes = 0;
    bool is_too_big = false;  ///< The question is still open.
    std::optional<odds::LossRange> loss{};
    std::vector<LossFact> facts{};  ///< The hardest that were proved on the way.
};

ProbeResult answer_probe(Expectimax& solver, const Position& root, const Probe& probe);

}  // namespace patience::four_kings
