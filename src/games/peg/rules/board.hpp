#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace patience::peg {

/// Holes are numbered in reading order.
enum class Hole : std::uint8_t {};

/// One bit for each hole. A position is the set of holes that hold a peg.
using HoleSet = std::uint64_t;

constexpr std::size_t index_of(Hole hole) {
    return static_cast<std::size_t>(hole);
}
constexpr HoleSet only(Hole hole) {
    return HoleSet{1} << index_of(hole);
}
constexpr bool has(HoleSet holes, Hole hole) {
    return (holes & only(hole)) != 0;
}
/// The set must not be empty.
constexpr Hole first_of(HoleSet holes) {
    return static_cast<Hole>(std::countr_zero(holes));
}
std::vector<Hole> holes_in(HoleSet holes);

/// On the triangular lattice, each row is drawn half a step to the left of the one above, so that pegs also jump along
/// the diagonal on which column and row grow together.
enum class Lattice { square, triangular };

struct Point {
    int row = 0;
    int column = 0;

    auto operator<=>(const Point&) const = default;  // NOLINT(modernize-use-nullptr): it mistakes the 0 of <=>
};

/// The steps from a point to its neighbours.
std::span<const Point> directions_of(Lattice lattice);

/// Moves points so that the top row and the leftmost column are 0.
std::vector<Point> at_origin(std::vector<Point> points);

struct Jump {
    Hole from;
    Hole over;
    Hole to;

    HoleSet emptied() const { return only(from) | only(over); }
    HoleSet touched() const { return emptied() | only(to); }
    bool fits(HoleSet pegs) const { return (pegs & touched()) == emptied(); }
    bool operator==(const Jump&) const = default;
};

using Line = std::vector<Jump>;

class Board {
public:
    static constexpr std::size_t most_holes = 64;

    /// `points` are distinct. Throws an InputError if there are none, or too many.
    Board(Lattice lattice, std::vector<Point> points);

    Lattice lattice() const { return lattice_; }
    int size() const { return static_cast<int>(points_.size()); }
    HoleSet holes() const { return ~HoleSet{0} >> (most_holes - points_.size()); }
    const std::vector<Point>& points() const { return points_; }
    Point point_of(Hole hole) const { return points_[index_of(hole)]; }
    std::optional<Hole> hole_at(Point point) const;
    int rows() const { return points_.back().row + 1; }
    int columns() const;
    /// Every jump that the shape allows, in order of the hole that it starts from.
    const std::vector<Jump>& jumps() const { return jumps_; }

    bool operator==(const Board&) const = default;

private:
    Lattice lattice_;
    std::vector<Point> points_;
    std::vector<Jump> jumps_;
};

struct NamedBoard {
    std::string name;
    Board board;
    Hole usual_vacancy;
};

const std::vector<NamedBoard>& named_boards();
/// Null if the shape has no name.
const NamedBoard* find_named(const Board& board);

/// Reduce `pegs` to one peg, in any hole of `finish`; or to a pattern, which has a peg in each of them.
struct Problem {
    Board board;
    HoleSet pegs;
    HoleSet finish;
    bool is_pattern = false;

    /// The positions that win.
    std::vector<HoleSet> targets() const;
    /// Negative if there are too few pegs.
    int jumps_to_win() const { return std::popcount(pegs) - (is_pattern ? std::popcount(finish) : 1); }
    Problem from(HoleSet other_pegs) const { return {board, other_pegs, finish, is_pattern}; }
};

}  // namespace patience::peg
