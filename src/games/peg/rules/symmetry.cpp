#include "games/peg/rules/symmetry.hpp"

#include <algorithm>
#include <functional>

namespace patience::peg {
namespace {

/// A quarter turn, or a sixth of a turn.
Point turned(Lattice lattice, Point point) {
    return {point.column, lattice == Lattice::square ? -point.row : point.column - point.row};
}

/// Nothing unless the moved points cover the board again.
std::optional<std::vector<Hole>> holes_under(const Board& board, const std::vector<Point>& moved) {
    std::vector<Hole> images;
    for (const Point point : at_origin(moved)) {
        const auto hole = board.hole_at(point);
        if (!hole) return std::nullopt;
        images.push_back(*hole);
    }
    return images;
}

}  // namespace

Symmetry::Symmetry(const std::vector<Hole>& images) : by_byte_((images.size() + 7) / 8) {
    for (std::size_t hole = 0; hole < images.size(); ++hole) {
        auto& table = by_byte_[hole / 8];
        const std::size_t bit = std::size_t{1} << hole % 8;
        for (std::size_t lower = 0; lower < bit; ++lower) table[bit | lower] = table[lower] | only(images[hole]);
    }
}

std::vector<Symmetry> symmetries_of(const Board& board, const std::vector<HoleSet>& kept) {
    std::vector<Symmetry> symmetries;
    // On a board that is a single line, two motions can move the holes alike.
    std::vector<std::vector<Hole>> seen;
    std::vector<Point> points = board.points();
    for (int side = 0; side < 2; ++side) {
        for (std::size_t turn = 0; turn < directions_of(board.lattice()).size(); ++turn) {
            const auto images = holes_under(board, points);
            if (images && std::ranges::find(seen, *images) == seen.end()) {
                seen.push_back(*images);
                const Symmetry symmetry(*images);
                if (std::ranges::equal(kept, kept, {}, std::cref(symmetry))) symmetries.push_back(symmetry);
            }
            for (Point& point : points) point = turned(board.lattice(), point);
        }
        for (Point& point : points) std::swap(point.row, point.column);
    }
    return symmetries;
}

HoleSet least_image(const std::vector<Symmetry>& symmetries, HoleSet pegs) {
    HoleSet least = pegs;
    for (std::size_t index = 1; index < symmetries.size(); ++index) least = std::min(least, symmetries[index](pegs));
    return least;
}

}  // namespace patience::peg
