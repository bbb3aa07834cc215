#pragma once

#include <algorithm>
#include <vector>

#include "games/peg/rules/board.hpp"

// A jump flips three holes. So, as vectors over GF(2), two positions of one game differ by a sum of jumps, and have the
// same remainder modulo the space that the jumps span. That remainder is the position's class. On the usual boards it
// is the same as the "rule of three", which counts pegs on three sets of diagonals; on others it can tell more.

namespace patience::peg {

/// A subspace of the sets of holes, with exclusive or as the sum.
class Span {
public:
    void add(HoleSet vector) {
        if (const HoleSet rest = remainder(vector); rest != 0) basis_.push_back(rest);
    }
    /// The least member of the vector's coset. It is linear in the vector, and 0 for members of the span.
    HoleSet remainder(HoleSet vector) const {
        for (const HoleSet member : basis_) vector = std::min(vector, vector ^ member);
        return vector;
    }
    int dimension() const { return static_cast<int>(basis_.size()); }

private:
    std::vector<HoleSet> basis_;  ///< None has the highest bit of an earlier one.
};

class PositionClasses {
public:
    explicit PositionClasses(const Board& board) : holes_(board.holes()) {
        for (const Jump jump : board.jumps()) jumps_.add(jump.touched());
    }

    HoleSet class_of(HoleSet pegs) const { return jumps_.remainder(pegs); }
    /// The holes in which a lone peg has the class of `pegs`. No game can end with one peg elsewhere.
    HoleSet possible_finishes(HoleSet pegs) const {
        HoleSet finishes = 0;
        for (const Hole hole : holes_in(holes_)) {
            if (class_of(pegs ^ only(hole)) == 0) finishes |= only(hole);
        }
        return finishes;
    }
    /// The holes of the problem's targets that have the class of its start.
    HoleSet open_finish(const Problem& problem) const {
        if (!problem.is_pattern) return problem.finish & possible_finishes(problem.pegs);
        return class_of(problem.pegs ^ problem.finish) == 0 ? problem.finish : 0;
    }

private:
    HoleSet holes_;
    Span jumps_;
};

}  // namespace patience::peg
