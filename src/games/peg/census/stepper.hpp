#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "games/peg/census/kernels.hpp"
#include "games/peg/census/level.hpp"

namespace patience::peg {

/// Makes one level from its neighbour, in two passes: the first marks the positions, and the second adds up their
/// counts in place. So the memory for the counts is known before it is taken. In each pass a block is sent once to each
/// rank that owns a block that it leads to, in rounds of a megabyte.
class Stepper {
public:
    /// The levels are stored up to `symmetries`: a subgroup of the layout's, by index.
    Stepper(const Layout& layout, const Exchange& exchange, Direction direction, std::vector<std::size_t> symmetries,
            Instructions instructions);

    const std::vector<std::size_t>& symmetries() const { return symmetries_; }
    Direction direction() const { return direction_; }

    /// Collective: the positions one jump from `source`. It gives up once they take more than `room` bytes.
    Level mark(const Level& source, std::uint64_t room) const;
    /// Collective: gives each position of `target` the sum of the counts of those that lead to it, in `limbs` words.
    void count(const Level& source, Level& target, std::size_t limbs) const;

    /// An allowance for the messages and working space of a step from this level.
    std::uint64_t working_bytes(const Level& source) const;

private:
    /// A group of jumps from an image of a block into a block that is stored.
    struct Link {
        std::size_t symmetry;
        std::uint32_t group;
        HoleSet target;
        std::uint32_t bucket;
    };
    using Batch = std::vector<const Block*>;
    class Worker;

    void find_links(const Block& block, std::vector<Link>& links) const;
    std::vector<Bytes> pack(const Batch& batch, bool with_counts, bool is_last) const;
    void in_rounds(const Level& source, bool with_counts, const std::function<void(const Batch&, int)>& work) const;

    const Layout& layout_;
    const Exchange& exchange_;
    Direction direction_;
    std::vector<std::size_t> symmetries_;
    Instructions instructions_;
};

}  // namespace patience::peg
