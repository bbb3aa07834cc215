#pragma once

#include <span>

#include "games/peg/census/block.hpp"

namespace patience::peg {

/// Two blocks that a group of jumps leads between.
struct Passage {
    const Block* source;
    Block* target;
};

/// An inner loop of the census: it applies the same pieces along each passage.
using Kernel = void (*)(std::span<const Piece> pieces, std::span<const Passage> passages);

enum class Instructions { portable, fastest };

/// With no limbs, the kernel adds to each target the positions that its source leads to. With 1, 2 or 4, it adds the
/// count of each position of the source to those positions of the target that it leads to.
Kernel kernel_for(Direction direction, std::size_t limbs, Instructions instructions);

}  // namespace patience::peg
