#pragma once

// A beam search goes level by level, and keeps only the positions whose pegs are closest together. It finds wins. It
// proves a loss only if it never had to drop a position, for then it was a complete search.
//
// After a failure it looks for pagoda functions that explain why its favourite positions were lost, and the next
// search prunes with them. That is sound: see pagoda.hpp.

#include <array>
#include <cstdint>
#include <vector>

#include "games/peg/census/jump_finder.hpp"
#include "games/peg/rules/symmetry.hpp"
#include "games/peg/solver/pagoda.hpp"

namespace patience::peg {

class Beam {
public:
    /// The most memory that a search takes for each position of its width.
    static constexpr std::uint64_t bytes_per_width = 2048;

    /// `finish` is the position to reach. If that has no pegs, it goes as deep as it can, and prunes nothing.
    Beam(const Board& board, HoleSet finish);

    struct Outcome {
        Line line;  ///< To a position of the last level that it reached.
        bool is_complete = true;
        std::uint64_t nodes = 0;
    };

    Outcome search(HoleSet pegs, std::size_t width);
    /// Learns from the last search.
    void learn();

private:
    static constexpr std::size_t most_pagodas = 64;
    /// A number for each pagoda function.
    using Weights = std::array<std::int16_t, most_pagodas>;

    struct Node {
        HoleSet pegs;
        std::uint32_t parent;
        std::uint16_t jump;
        std::int16_t score;
    };

    void expand(const std::vector<Node>& level, std::vector<Node>& children) const;
    Weights slack_of(HoleSet pegs) const;
    void add_pagoda(const Pagoda& pagoda);
    int score_of(HoleSet pegs) const;

    const Board& board_;
    HoleSet finish_;
    JumpFinder finder_;
    std::vector<Symmetry> symmetries_;
    std::vector<HoleSet> neighbours_;
    std::vector<int> distances_;

    std::size_t pagodas_ = 0;
    std::vector<Weights> hole_weights_;
    Weights finish_weights_{};
    std::vector<Weights> jump_costs_;

    std::vector<std::vector<Node>> levels_;
};

}  // namespace patience::peg
