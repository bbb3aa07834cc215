#include "games/peg/rules/diagram.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace patience::peg {
namespace {

/// The same rows, each starting in column 0.
std::vector<Point> flush_left(std::vector<Point> points) {
    for (std::size_t index = 0; index < points.size(); ++index) {
        const bool starts_row = index == 0 || points[index].row != points[index - 1].row;
        points[index].column = starts_row ? 0 : points[index - 1].column + 1;
    }
    return points;
}

bool is_triangle(const std::vector<Point>& points) {
    Point expected;
    for (const Point point : points) {
        if (point != expected) return false;
        expected = point.column == point.row ? Point{point.row + 1, 0} : Point{point.row, point.column + 1};
    }
    return expected.column == 0 && expected.row >= 3;
}

Board board_from(const std::vector<Point>& points, bool is_staggered, std::optional<Lattice> lattice,
                 std::vector<std::string>& assumptions) {
    if (is_staggered && lattice == Lattice::square) {
        throw InputError("the rows are drawn half a step apart, which does not fit a square lattice");
    }
    if (lattice) return {*lattice, points};
    if (is_staggered || is_triangle(points)) {
        assumptions.emplace_back(
            "Taking the board as triangular, with jumps in six directions (--lattice changes that).");
        return {Lattice::triangular, points};
    }
    for (const NamedBoard& named : named_boards()) {
        if (points != flush_left(named.board.points())) continue;
        assumptions.push_back(fmt::format(
            "Taking the rows as the {} board's, without their indentation (--lattice square takes them as drawn).",
            named.name));
        return named.board;
    }
    return {Lattice::square, points};
}

/// Whether "#" stands among cells, and not just before a row that was commented out.
bool has_hash_cells(const Document& document) {
    int rows = 0;
    for (const std::string_view line : split(document.text, '\n')) {
        if (line.find('#') == std::string_view::npos || line.find_first_not_of("# \t") == std::string_view::npos ||
            line.find_first_not_of("#*.oOxX01●○ \t,;|") != std::string_view::npos) {
            continue;
        }
        if (++rows > 1 || !trim(line).starts_with("# ")) return true;
    }
    return false;
}

Diagram interpret(const Document& document, const DiagramOptions& options, std::size_t tab_width) {
    const std::optional<Legend>& given = options.legend;
    std::vector<std::string> symbols = given ? std::vector{given->peg, given->empty, given->off} : usual_symbols();
    if (!given && !has_hash_cells(document)) std::erase(symbols, "#");

    const CellGrid grid = read_cell_grid(document, symbols, tab_width);
    const Legend legend = given ? *given : infer_legend(grid);
    std::vector<std::string> assumptions;
    if (!given) assumptions.push_back(fmt::format("Assuming that {} (--legend changes that).", legend.description()));

    Board board = board_from(at_origin(legend.holes_of(grid)), grid.is_staggered, options.lattice, assumptions);
    HoleSet pegs = 0;
    std::size_t hole = 0;
    for (const CellGrid::Cell& cell : grid.cells) {
        if (cell.symbol == legend.peg) pegs |= only(static_cast<Hole>(hole));
        if (cell.symbol != legend.off) ++hole;
    }
    return {std::move(board), pegs, std::move(assumptions)};
}

/// A tab's width is not in the file. It may not matter; otherwise, only a known shape can tell it.
Diagram interpret_tabs(const Document& document, const DiagramOptions& options) {
    constexpr std::array<std::size_t, 3> widths{8, 4, 2};
    std::vector<Diagram> readings;
    for (const std::size_t width : widths) {
        try {
            readings.push_back(interpret(document, options, width));
        } catch (const InputError&) {
            if (readings.empty() && width == widths.back()) throw;
            continue;
        }
        if (find_named(readings.back().board) != nullptr) return readings.back();
    }
    if (std::ranges::count(readings, readings.front().board, &Diagram::board) != std::ssize(readings)) {
        throw InputError("the rows are indented with tabs, whose width cannot be told; indent them with spaces");
    }
    return readings.front();
}

}  // namespace

Diagram read_diagram(const Document& document, const DiagramOptions& options) {
    return reading_at({document.origin}, [&] {
        return document.text.find('\t') == std::string::npos ? interpret(document, options, 1)
                                                             : interpret_tabs(document, options);
    });
}

}  // namespace patience::peg
