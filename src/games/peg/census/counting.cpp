#include "games/peg/census/counting.hpp"

#include <algorithm>

#include "core/bits.hpp"

namespace patience::peg {
namespace {

/// `keeping` are the symmetries besides the identity that map the block onto itself.
std::uint64_t orbits_within(const Layout& layout, const Block& block, const std::vector<std::size_t>& keeping) {
    // Burnside's lemma: the number of orbits is the mean number of positions that a symmetry fixes.
    std::uint64_t fixed = block.positions;
    for (const std::size_t symmetry : keeping) {
        const std::uint32_t* moved = layout.image_indices(block.slice, symmetry);
        for_each_bit(block.bits, [&](std::uint32_t index) { fixed += moved[index] == index ? 1 : 0; });
    }
    return fixed / (keeping.size() + 1);
}

/// The bitmap of the positions with no jump; it may be empty if there are none.
std::vector<Word> dead_ends_in(const Layout& layout, const Block& block) {
    bool can_all_jump = false;
    layout.for_each_group(forwards, block.outer,
                          [&](std::uint32_t group) { can_all_jump |= layout.groups()[group].is_all_outer; });
    if (can_all_jump) return {};

    std::vector<Word> dead(block.bits.begin(), block.bits.end());
    layout.for_each_group(forwards, block.outer, [&](std::uint32_t group) {
        if (dead.empty()) return;
        for (const Piece& piece : layout.transfer(forwards, block.slice, group).pieces)
            dead[piece.word[0]] &= ~piece.mask[0];
        if (std::ranges::all_of(dead, [](Word word) { return word == 0; })) dead.clear();
    });
    return dead;
}

PathCount sum_of_counts(const Block& block, const std::vector<Word>& chosen, std::size_t limbs) {
    PathCount sum;
    std::size_t start = 0;
    for (std::size_t word = 0; word < chosen.size(); ++word) {
        for (Word slots = extract_bits(chosen[word], block.bits[word]); slots != 0; slots &= slots - 1) {
            sum.add(block.counts.subspan((start + std::countr_zero(slots)) * limbs, limbs));
        }
        start += std::popcount(block.bits[word]);
    }
    return sum;
}

std::uint64_t widest_count(const Block& block, std::size_t limbs) {
    for (std::size_t limb = limbs; limb-- > 0;) {
        std::uint64_t any = 0;
        for (std::size_t index = limb; index < block.counts.size(); index += limbs) any |= block.counts[index];
        if (any != 0) return limb * word_bits + std::bit_width(any);
    }
    return 0;
}

}  // namespace

LevelCounts counts_of(const Layout& layout, const Block& block, const std::vector<std::size_t>& symmetries,
                      std::size_t limbs, Direction direction) {
    std::vector<std::size_t> keeping;
    for (const std::size_t symmetry : std::span(symmetries).subspan(1)) {
        if (layout.symmetries()[symmetry](block.outer) == block.outer) keeping.push_back(symmetry);
    }
    const std::size_t images = symmetries.size() / (keeping.size() + 1);
    const std::vector<Word> dead = direction == forwards ? dead_ends_in(layout, block) : std::vector<Word>();

    LevelCounts counts;
    counts.positions = images * block.positions;
    counts.up_to_symmetry = orbits_within(layout, block, keeping);
    counts.dead_ends = images * count_bits(dead);
    counts.count_width = widest_count(block, limbs);
    if (limbs > 0 && counts.dead_ends > 0) {
        const PathCount games = sum_of_counts(block, dead, limbs);
        for (std::size_t image = 0; image < images; ++image) counts.games.add(games);
    }
    return counts;
}

}  // namespace patience::peg
