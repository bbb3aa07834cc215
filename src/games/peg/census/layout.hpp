#pragma once

// How the census stores sets of positions, so that one instruction makes a jump in up to 64 of them.
//
// The holes are split into inner and outer ones. The positions of a level that agree on the outer holes make a block.
// They all have the same number of pegs and the same position class, so their inner parts lie in one slice: the inner
// patterns of one size and class, in numerical order. A block is a bitmap over its slice.
//
// A jump adds a constant to each inner pattern that it fits, so it keeps their order: the n-th pattern of one slice
// that it fits becomes the n-th pattern of another that it could have made. On bitmaps, that is "extract the bits under
// one mask, deposit them under another".

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "games/peg/census/bitmap.hpp"
#include "games/peg/census/jump_finder.hpp"
#include "games/peg/rules/board.hpp"
#include "games/peg/rules/symmetry.hpp"

namespace patience::peg {

/// Towards fewer pegs, or back towards the start. It indexes the arrays below by the side that a step comes from.
enum Direction : std::uint8_t { forwards = 0, backwards = 1 };

using SliceId = std::uint32_t;

/// A jump's effect on one word of a bitmap: the bits under `mask[0]` of one word become those under `mask[1]` of
/// another.
struct Piece {
    std::array<Word, 2> mask;
    std::array<std::uint32_t, 2> word;
};

/// The jumps that do the same to the outer holes, and so lead from one block to the same other block.
struct JumpGroup {
    HoleSet touched = 0;                                      ///< Outer holes only.
    std::array<HoleSet, 2> pegs{};                            ///< Those of them that hold a peg before, and after.
    std::array<std::uint32_t, Symmetry::most> image_under{};  ///< The group that each symmetry turns it into.
    bool is_all_outer = false;
};

/// What a group of jumps does to one slice.
struct Transfer {
    SliceId target = 0;
    std::span<const Piece> pieces;
};

class Layout {
public:
    struct Address {
        SliceId slice;
        std::uint32_t index;
    };

    /// Takes up to `inner_holes` inner holes, in a set that all the symmetries keep.
    Layout(const Board& board, std::vector<Symmetry> symmetries, int inner_holes);
    Layout(const Layout&) = delete;
    Layout& operator=(const Layout&) = delete;

    const std::vector<Symmetry>& symmetries() const { return symmetries_; }
    const std::vector<JumpGroup>& groups() const { return groups_; }

    HoleSet outer_part(HoleSet pegs) const { return pegs & ~inner_; }
    Address address_of(HoleSet pegs) const { return addresses_[pattern_of(pegs)]; }
    HoleSet inner_part(Address address) const { return pegs_of(slices_[address.slice].patterns[address.index]); }

    std::size_t slice_count() const { return slices_.size(); }
    std::uint32_t words_in(SliceId slice) const { return (slices_[slice].patterns.size() + word_bits - 1) / word_bits; }

    const Transfer& transfer(Direction direction, SliceId slice, std::uint32_t group) const {
        return transfers_[direction][slice * groups_.size() + group];
    }

    /// Calls `visit` with the index of each group that fits a block's outer pegs.
    template <typename Visit>
    void for_each_group(Direction direction, HoleSet outer, Visit&& visit) const {
        group_finders_[direction].for_each(outer, visit);
    }

    SliceId image_slice(SliceId slice, std::size_t symmetry) const {
        return symmetry == 0 ? slice : slices_[slice].images[symmetry - 1].slice;
    }
    /// Where a symmetry other than the identity takes each pattern of a slice.
    const std::uint32_t* image_indices(SliceId slice, std::size_t symmetry) const {
        return slices_[slice].images[symmetry - 1].index.data();
    }

    std::uint64_t bytes() const;

private:
    /// The inner holes' pegs, one bit for each of `inner_holes_`.
    using Pattern = std::uint32_t;

    struct Image {
        SliceId slice;
        std::vector<std::uint32_t> index;
    };

    struct Slice {
        std::vector<Pattern> patterns;
        std::vector<Image> images;
        std::vector<Piece> pieces;
    };

    Pattern pattern_of(HoleSet pegs) const;
    HoleSet pegs_of(Pattern pattern) const;
    void sort_into_slices(const Board& board);
    void tabulate_images();
    std::vector<std::vector<Jump>> group_jumps(const Board& board);
    void tabulate_transfers(const std::vector<std::vector<Jump>>& jumps_by_group);

    std::vector<Symmetry> symmetries_;
    std::vector<Hole> inner_holes_;
    HoleSet inner_ = 0;
    std::vector<Address> addresses_;
    std::vector<Slice> slices_;
    std::vector<JumpGroup> groups_;
    std::vector<JumpFinder> group_finders_;
    std::array<std::vector<Transfer>, 2> transfers_;
};

/// The number of inner holes that suits a problem. More make fewer, larger blocks, which are quicker while they are
/// well filled.
int suitable_inner_holes(const Problem& problem, std::size_t symmetries);
/// The same, or fewer if its tables would take much of `memory`. Saved progress needs the number that does not vary.
int inner_holes_within(const Problem& problem, std::uint64_t memory);

}  // namespace patience::peg
