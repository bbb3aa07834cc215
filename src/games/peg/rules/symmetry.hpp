#pragma once

#include <array>
#include <vector>

#include "games/peg/rules/board.hpp"

namespace patience::peg {

/// A rotation or reflection that maps a board onto itself.
class Symmetry {
public:
    /// The hexagon's six rotations and six reflections.
    static constexpr std::size_t most = 12;

    /// Hole i goes to `images[i]`.
    explicit Symmetry(const std::vector<Hole>& images);

    HoleSet operator()(HoleSet holes) const {
        HoleSet image = 0;
        for (const auto& table : by_byte_) {
            image |= table[holes & 0xFF];
            holes >>= 8;
        }
        return image;
    }

private:
    std::vector<std::array<HoleSet, 256>> by_byte_;
};

/// The board's symmetries that leave each of the sets `kept` as it is. The identity is first.
std::vector<Symmetry> symmetries_of(const Board& board, const std::vector<HoleSet>& kept = {});

/// The least of a position's images, which stands for all of them.
HoleSet least_image(const std::vector<Symmetry>& symmetries, HoleSet pegs);

}  // namespace patience::peg
