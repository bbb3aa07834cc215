#include "games/peg/rules/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"

namespace patience::peg {
namespace {

struct RowExtent {
    int first;
    int length;
};

NamedBoard from_rows(std::string name, Lattice lattice, const std::vector<RowExtent>& rows, Point vacancy) {
    std::vector<Point> points;
    int row = 0;
    for (const auto [first, length] : rows) {
        for (int column = first; column < first + length; ++column) points.push_back({row, column});
        ++row;
    }
    const auto hole = static_cast<Hole>(std::ranges::find(points, vacancy) - points.begin());
    return {std::move(name), Board(lattice, points), hole};
}

}  // namespace

std::vector<Hole> holes_in(HoleSet holes) {
    std::vector<Hole> list;
    for (; holes != 0; holes &= holes - 1) list.push_back(first_of(holes));
    return list;
}

std::span<const Point> directions_of(Lattice lattice) {
    static constexpr std::array<Point, 6> steps{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}, {-1, -1}, {1, 1}}};
    return std::span(steps).first(lattice == Lattice::square ? 4 : 6);
}

std::vector<Point> at_origin(std::vector<Point> points) {
    if (points.empty()) return points;
    const int top = std::ranges::min(points, {}, &Point::row).row;
    const int left = std::ranges::min(points, {}, &Point::column).column;
    for (Point& point : points) point = {point.row - top, point.column - left};
    return points;
}

Board::Board(Lattice lattice, std::vector<Point> points) : lattice_(lattice), points_(at_origin(std::move(points))) {
    if (points_.empty()) throw InputError("the board has no holes");
    if (points_.size() > most_holes) {
        throw InputError(fmt::format("the board has {} holes, and the limit is {}", points_.size(), most_holes));
    }
    std::ranges::sort(points_);
    for (const Hole from : holes_in(holes())) {
        const Point start = point_of(from);
        for (const Point step : directions_of(lattice)) {
            const auto over = hole_at({start.row + step.row, start.column + step.column});
            const auto to = hole_at({start.row + 2 * step.row, start.column + 2 * step.column});
            if (over && to) jumps_.push_back({from, *over, *to});
        }
    }
}

std::optional<Hole> Board::hole_at(Point point) const {
    const auto found = std::ranges::lower_bound(points_, point);
    if (found == points_.end() || *found != point) return std::nullopt;
    return static_cast<Hole>(found - points_.begin());
}

int Board::columns() const {
    return std::ranges::max(points_, {}, &Point::column).column + 1;
}

const std::vector<NamedBoard>& named_boards() {
    using enum Lattice;
    static const std::vector<NamedBoard> boards{
        from_rows("english", square, {{2, 3}, {2, 3}, {0, 7}, {0, 7}, {0, 7}, {2, 3}, {2, 3}}, {3, 3}),
        from_rows("french", square, {{2, 3}, {1, 5}, {0, 7}, {0, 7}, {0, 7}, {1, 5}, {2, 3}}, {3, 3}),
        from_rows("asymmetric", square, {{2, 3}, {2, 3}, {2, 3}, {0, 8}, {0, 8}, {0, 8}, {2, 3}, {2, 3}}, {4, 3}),
        from_rows("diamond", square, {{4, 1}, {3, 3}, {2, 5}, {1, 7}, {0, 9}, {1, 7}, {2, 5}, {3, 3}, {4, 1}}, {4, 4}),
        from_rows("wiegleb", square, {{3, 3}, {3, 3}, {3, 3}, {0, 9}, {0, 9}, {0, 9}, {3, 3}, {3, 3}, {3, 3}}, {4, 4}),
        from_rows("triangle", triangular, {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}, {0, 0}),
    };
    return boards;
}

const NamedBoard* find_named(const Board& board) {
    const auto found = std::ranges::find(named_boards(), board, &NamedBoard::board);
    return found == named_boards().end() ? nullptr : &*found;
}

std::vector<HoleSet> Problem::targets() const {
    if (is_pattern) return {finish};
    std::vector<HoleSet> positions;
    for (const Hole hole : holes_in(finish)) positions.push_back(only(hole));
    return positions;
}

}  // namespace patience::peg
