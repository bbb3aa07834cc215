#include "games/peg/solver/beam.hpp"

#include <algorithm>
#include <cmath>

#include "games/peg/census/position_index.hpp"

namespace patience::peg {
namespace {

constexpr double distance_weight = 4;
constexpr int edge_weight = 4;

/// Each hole's squared distance from a point a quarter of the way from the board's middle to the finish.
std::vector<int> distances_on(const Board& board, HoleSet finish) {
    double row = 0;
    double column = 0;
    for (const Point point : board.points()) {
        row += point.row / static_cast<double>(board.size());
        column += point.column / static_cast<double>(board.size());
    }
    if (std::has_single_bit(finish)) {
        row += (board.point_of(first_of(finish)).row - row) / 4;
        column += (board.point_of(first_of(finish)).column - column) / 4;
    }
    std::vector<int> distances;
    for (const Point point : board.points()) {
        const double down = point.row - row;
        const double across = point.column - column;
        const double skew = board.lattice() == Lattice::triangular ? down * across : 0;
        // The cap keeps any score within 16 bits.
        distances.push_back(
            static_cast<int>(std::lround(std::min(distance_weight * (down * down + across * across - skew), 400.0))));
    }
    return distances;
}

}  // namespace

Beam::Beam(const Board& board, HoleSet finish)
    : board_(board),
      finish_(finish),
      finder_(board),
      symmetries_(symmetries_of(board, {finish})),
      neighbours_(board.size()),
      distances_(distances_on(board, finish)),
      hole_weights_(board.size()),
      jump_costs_(board.jumps().size()) {
    for (const Jump jump : board.jumps()) {
        neighbours_[index_of(jump.from)] |= only(jump.over);
        neighbours_[index_of(jump.over)] |= only(jump.from);
    }
}

/// Lower is better: pegs far from the finish count against a position, and so do pegs beside empty holes.
/// With a pattern, it is the holes which differ from it that must be got rid of.
int Beam::score_of(HoleSet pegs) const {
    if (std::popcount(finish_) > 1) pegs ^= finish_;
    int score = 0;
    for (HoleSet rest = pegs; rest != 0; rest &= rest - 1) {
        const std::size_t hole = index_of(first_of(rest));
        score += distances_[hole] + edge_weight * std::popcount(neighbours_[hole] & ~pegs);
    }
    return score;
}

/// By how much the position outweighs the finish.
Beam::Weights Beam::slack_of(HoleSet pegs) const {
    Weights slack{};
    if (pagodas_ == 0) return slack;
    for (; pegs != 0; pegs &= pegs - 1) {
        const Weights& weights = hole_weights_[index_of(first_of(pegs))];
        for (std::size_t index = 0; index < most_pagodas; ++index) slack[index] += weights[index];
    }
    for (std::size_t index = 0; index < most_pagodas; ++index) slack[index] -= finish_weights_[index];
    return slack;
}

void Beam::expand(const std::vector<Node>& level, std::vector<Node>& children) const {
    for (std::uint32_t parent = 0; parent < level.size(); ++parent) {
        const HoleSet pegs = level[parent].pegs;
        const Weights slack = slack_of(pegs);
        finder_.for_each(pegs, [&](std::size_t jump) {
            std::int16_t signs = 0;
            for (std::size_t index = 0; index < most_pagodas; ++index) {
                signs |= static_cast<std::int16_t>(slack[index] - jump_costs_[jump][index]);
            }
            if (signs < 0) return;
            children.push_back({pegs ^ board_.jumps()[jump].touched(), parent, static_cast<std::uint16_t>(jump), 0});
        });
    }
}

Beam::Outcome Beam::search(HoleSet pegs, std::size_t width) {
    // Images of one position both turn up only if the start is symmetric, or nearly so.
    const bool merges_images = std::ranges::any_of(std::span(symmetries_).subspan(1), [&](const Symmetry& symmetry) {
        return std::popcount(symmetry(pegs) ^ pegs) <= 8;
    });
    Outcome outcome;
    levels_.assign(1, {Node{pegs, 0, 0, 0}});
    PositionIndex seen;
    std::vector<Node> children;
    std::vector<HoleSet> keys;
    while (finish_ == 0 || std::has_single_bit(finish_) || levels_.back().front().pegs != finish_) {
        outcome.nodes += levels_.back().size();
        children.clear();
        expand(levels_.back(), children);
        if (std::popcount(levels_.back().front().pegs) == std::popcount(finish_) + 1) {
            std::erase_if(children, [&](const Node& child) { return child.pegs != finish_; });
        }
        if (children.empty()) break;

        keys.clear();
        for (const Node& child : children)
            keys.push_back(merges_images ? least_image(symmetries_, child.pegs) : child.pegs);
        seen.reset(children.size() / 2);
        std::size_t kept = 0;
        for (std::size_t index = 0; index < children.size(); ++index) {
            seen.prefetch(keys[std::min(index + 8, keys.size() - 1)]);
            if (seen.insert(keys[index]).second) children[kept++] = children[index];
        }
        children.resize(kept);
        for (Node& child : children) child.score = static_cast<std::int16_t>(score_of(child.pegs));

        if (children.size() > width) {
            outcome.is_complete = false;
            std::ranges::nth_element(children, children.begin() + width, {},
                                     [](const Node& node) { return std::pair(node.score, mix_bits(node.pegs)); });
            children.resize(width);
        }
        // The order that nth_element leaves differs between libraries, and would choose among equal lines.
        std::ranges::sort(children, {}, [](const Node& node) { return std::pair(node.score, node.pegs); });
        levels_.push_back(children);
    }

    outcome.line.resize(levels_.size() - 1);
    for (std::size_t depth = outcome.line.size(), index = 0; depth > 0; --depth) {
        outcome.line[depth - 1] = board_.jumps()[levels_[depth][index].jump];
        index = levels_[depth][index].parent;
    }
    return outcome;
}

void Beam::learn() {
    if (finish_ == 0) return;
    // The earliest mistakes matter most. Wider searches cost more, and so earn more time for learning.
    constexpr std::size_t most_new_pagodas = 12;
    constexpr std::size_t positions_per_sample = 512;
    constexpr std::size_t most_samples = 16;
    const std::size_t limit = pagodas_ + most_new_pagodas;
    for (const std::vector<Node>& level : levels_) {
        const std::size_t samples = 1 + level.size() / positions_per_sample;
        for (std::size_t sample = 0; sample < std::min(samples, most_samples); ++sample) {
            const HoleSet pegs = level[sample * sample * level.size() / (samples * samples)].pegs;
            if (pagodas_ >= limit) break;
            if (std::ranges::min(slack_of(pegs)) < 0) continue;
            const auto pagoda = find_pagoda(board_, pegs, finish_);
            if (pagoda) add_pagoda(*pagoda);
        }
    }
    levels_.clear();
}

/// Takes the place of the oldest, if there is no room.
void Beam::add_pagoda(const Pagoda& pagoda) {
    const std::size_t slot = pagodas_++ % most_pagodas;
    finish_weights_[slot] = static_cast<std::int16_t>(pagoda.weigh(finish_));
    for (std::size_t hole = 0; hole < hole_weights_.size(); ++hole) {
        hole_weights_[hole][slot] = static_cast<std::int16_t>(pagoda.weights[hole]);
    }
    for (std::size_t index = 0; index < jump_costs_.size(); ++index) {
        const Jump jump = board_.jumps()[index];
        jump_costs_[index][slot] =
            static_cast<std::int16_t>(pagoda.weigh(jump.emptied()) - pagoda.weigh(only(jump.to)));
    }
}

}  // namespace patience::peg
