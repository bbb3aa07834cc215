#pragma once

#include <cstdint>
#include <span>

#include "core/bytes.hpp"
#include "games/peg/census/arena.hpp"
#include "games/peg/census/layout.hpp"

namespace patience::peg {

/// The positions of a level that have the same outer pegs (see layout.hpp). Of the blocks that symmetries turn into
/// one another, a level holds the one with the least `outer`, whole. Its arrays lie in arenas.
struct Block {
    HoleSet outer = 0;
    SliceId slice = 0;
    std::uint32_t positions = 0;  ///< Once its bits are final.
    std::span<Word> bits;
    /// For each position in turn, the number of ways to reach it, in the level's `limbs` words; or nothing.
    std::span<std::uint64_t> counts{};
    /// With the counts: the number of positions before each word of `bits`.
    std::span<std::uint32_t> starts{};

    /// Where a position comes among those of the block.
    std::uint32_t place_of(std::uint32_t index) const {
        const Word below = (Word{1} << index % word_bits) - 1;
        return starts[index / word_bits] + std::popcount(bits[index / word_bits] & below);
    }

    std::uint64_t bytes_for_counts(std::size_t limbs) const { return 8 * (positions * limbs + (bits.size() + 1) / 2); }
};

/// A block with no positions.
Block& new_block(Arena& arena, const Layout& layout, HoleSet outer, SliceId slice);
/// Gives each position a count of 0.
void add_counts_to(Block& block, Arena& arena, std::size_t limbs);

/// The bits of a block's image under one of the layout's symmetries. Its `outer` is left unset.
Block& image_of(const Block& block, std::size_t symmetry, Arena& arena, const Layout& layout);
/// Gives an image the counts of its original, in at least as many limbs.
void copy_counts(const Block& block, std::size_t symmetry, Block& image, std::size_t limbs, Arena& arena,
                 const Layout& layout);

void write_block(ByteWriter& writer, const Block& block, bool with_counts);
/// Throws a Failure unless the block suits the layout and has counts of `limbs` words.
Block& read_block(ByteReader& reader, const Layout& layout, std::size_t limbs, Arena& for_bits, Arena& for_counts);

}  // namespace patience::peg
