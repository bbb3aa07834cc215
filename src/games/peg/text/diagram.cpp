#include "games/peg/text/diagram.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "games/peg/text/notation.hpp"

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

constexpr const char* triangular_assumption =
    "Taking the board as triangular, with jumps in six directions (--lattice changes that).";

std::string legend_assumption(const Legend& legend) {
    return fmt::format("Assuming that {} (--legend changes that).", legend.description());
}

std::string rows_assumption(const NamedBoard& named) {
    return fmt::format(
        "Taking the rows as the {} board's, without their indentation (--lattice square takes them as drawn).",
        named.name);
}

std::vector<int> row_lengths(const std::vector<Point>& points) {
    std::vector<int> lengths(points.empty() ? 0 : points.back().row + 1);
    for (const Point point : points) ++lengths[point.row];
    return lengths;
}

/// Rows that are drawn against one side, each a hole longer or shorter than the last, as they lie when centred.
std::optional<std::vector<Point>> centred_on_triangular_lattice(const std::vector<Point>& points) {
    const std::vector<int> lengths = row_lengths(points);
    if (lengths.size() < 2 || std::ranges::adjacent_find(lengths, [](int one, int next) {
                                  return std::abs(one - next) != 1;
                              }) != lengths.end())
        return std::nullopt;
    std::vector<Point> centred = flush_left(points);
    std::vector<Point> flush_right = centred;
    for (Point& point : flush_right) point.column -= lengths[point.row];
    if (points != centred && points != at_origin(flush_right)) return std::nullopt;
    for (Point& point : centred) point.column += (point.row + lengths.front() - lengths[point.row]) / 2;
    return centred;
}

bool is_flush_left_triangle(const std::vector<Point>& points) {
    const std::vector<int> lengths = row_lengths(points);
    return lengths.size() >= 3 && points == flush_left(points) && std::min(lengths.front(), lengths.back()) == 1 &&
           std::max(lengths.front(), lengths.back()) == std::ssize(lengths) && centred_on_triangular_lattice(points);
}

Board board_from(const std::vector<Point>& points, bool is_staggered, const DiagramOptions& options,
                 std::vector<std::string>& assumptions) {
    std::optional<Lattice> lattice = options.lattice;
    if (is_staggered && lattice == Lattice::square)
        throw InputError("the rows are drawn half a step apart, which does not fit a square lattice");
    if (!lattice && (is_staggered || is_flush_left_triangle(points))) {
        assumptions.emplace_back(triangular_assumption);
        lattice = Lattice::triangular;
    }
    // A job's own spelling gives each hole's place on the lattice.
    const bool is_exact = is_staggered || (options.legend && options.legend->spelling() == "*._");
    if (lattice == Lattice::triangular && !is_exact)
        return {*lattice, centred_on_triangular_lattice(points).value_or(points)};
    if (lattice) return {*lattice, points};
    for (const NamedBoard& named : named_boards()) {
        if (points != flush_left(named.board.points())) continue;
        assumptions.push_back(rows_assumption(named));
        return named.board;
    }
    return {Lattice::square, points};
}

/// If the cells fill a rectangle, with the named board in its middle and one symbol all round that: those of the board.
std::optional<CellGrid> cut_to_shape(const CellGrid& grid, const Board& board, std::string& padding) {
    const Point corner = grid.cells.front().point;
    const Point size{grid.cells.back().point.row - corner.row + 1, grid.cells.back().point.column - corner.column + 1};
    const int margin = (size.row - board.rows()) / 2;
    if (std::ssize(grid.cells) != size.row * size.column || margin < 0 ||
        size != Point{board.rows() + 2 * margin, board.columns() + 2 * margin})
        return std::nullopt;
    CellGrid inside;
    padding.clear();
    for (const CellGrid::Cell& cell : grid.cells) {
        if (board.hole_at({cell.point.row - corner.row - margin, cell.point.column - corner.column - margin})) {
            inside.cells.push_back(cell);
        } else if (const std::string earlier = std::exchange(padding, cell.symbol);
                   !earlier.empty() && earlier != padding) {
            return std::nullopt;
        }
    }
    return std::ssize(inside.cells) == board.size() ? std::optional(inside) : std::nullopt;
}

std::string padding_assumption(std::string_view names) {
    return fmt::format(
        "Taking every cell as a hole. This may be a named board in a square of empty cells: if so, add --board {}.",
        names);
}

/// The named boards whose missing corners the diagram draws as empty holes.
std::string boards_within(const CellGrid& grid, const Legend& legend) {
    std::string names;
    for (const NamedBoard& named : named_boards()) {
        std::string padding;
        if (legend.off.empty() && cut_to_shape(grid, named.board, padding) && padding == legend.empty)
            names += (names.empty() ? "" : " or ") + named.name;
    }
    return names;
}

/// Copies of a named board, one under another with nothing between, are not one tall board.
void refuse_stacked_boards(const Document& document, const DiagramRows& rows, const std::vector<Point>& holes) {
    const std::vector<int> lengths = row_lengths(holes);
    for (const NamedBoard& named : named_boards()) {
        const std::vector<int> one = row_lengths(named.board.points());
        std::vector<int> stacked;
        std::vector<std::size_t> first_lines;
        while (stacked.size() < std::min(lengths.size(), rows.rows.size())) {
            first_lines.push_back(rows.rows[stacked.size()].line);
            stacked.insert(stacked.end(), one.begin(), one.end());
        }
        if (first_lines.size() > 1 && stacked == lengths) refuse_several_boards(document, first_lines);
    }
}

Diagram interpret(const Document& document, const DiagramRows& rows, const Symbols& symbols,
                  const DiagramOptions& options, std::size_t tab_width) {
    CellGrid grid = read_cell_grid(rows, document.origin, symbols, tab_width);
    std::string padding;
    const std::optional<CellGrid> inside =
        options.board != nullptr ? cut_to_shape(grid, options.board->board, padding) : std::nullopt;
    if (inside) grid = *inside;
    const Legend legend = options.legend ? *options.legend : infer_legend(grid, options.is_finish);
    if (inside && padding == legend.peg)
        throw InputError(fmt::format("the diagram has pegs where the {} board has no holes", options.board->name));

    std::vector<std::string> assumptions;
    if (!options.legend) assumptions.push_back(legend_assumption(legend));
    if (!options.lattice) refuse_stacked_boards(document, rows, at_origin(legend.holes_of(grid)));
    Board board = board_from(at_origin(legend.holes_of(grid)), grid.is_staggered, options, assumptions);
    if (const std::string names = boards_within(grid, legend); !names.empty() && !options.lattice) {
        assumptions.push_back(padding_assumption(names));
        document.remarks.add({document.origin}, assumptions.back());
    }

    HoleSet pegs = 0;
    std::size_t hole = 0;
    for (const CellGrid::Cell& cell : grid.cells) {
        if (cell.symbol == legend.peg) pegs |= only(static_cast<Hole>(hole));
        if (cell.symbol != legend.off) ++hole;
    }
    return {std::move(board), pegs, std::move(assumptions)};
}

/// A tab's width is not in the file. It may not matter; otherwise, only a known shape can tell it.
Diagram interpret_tabs(const std::function<Diagram(std::size_t tab_width)>& interpret_with) {
    constexpr std::array<std::size_t, 3> widths{8, 4, 2};
    std::vector<Diagram> readings;
    for (const std::size_t width : widths) {
        try {
            readings.push_back(interpret_with(width));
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

/// A game's id in Simon Tatham's Pegs: the width and the height, then each cell as P (a peg), H (a hole) or O (off).
std::optional<Diagram> read_tatham_id(const Document& document) {
    const auto parts_of = [](const Document::Line& line) { return split_words(line.text, "x:"); };
    std::vector<Document::Line> lines = document.lines();
    const auto others = std::stable_partition(lines.begin(), lines.end(), [&](const Document::Line& line) {
        const auto parts = parts_of(line);
        return parts.size() == 3 && line.text.find(':') != std::string_view::npos && is_digits(parts[0]) &&
               is_digits(parts[1]) && parts[0].size() < 4 && parts[1].size() < 4 && parts[2].find_first_of("PHO") == 0;
    });
    if (others == lines.begin()) return std::nullopt;
    std::vector<std::size_t> id_lines;
    for (auto id = lines.begin(); id != others; ++id) id_lines.push_back(id->place.line);
    if (id_lines.size() > 1) refuse_several_boards(document, id_lines);
    for (const Document::Line& other : std::span(others, lines.end()))
        document.remarks.pass_over(other.place, other.text);

    const auto parts = parts_of(lines.front());
    const std::size_t width = parse_count(parts[0]);
    if (parts[2].size() != width * parse_count(parts[1]) || !is_made_of(parts[2], "PHO")) {
        throw InputError(lines.front().place, fmt::format("a game id of {}x{} needs {} letters, each P, H or O",
                                                          parts[0], parts[1], width * parse_count(parts[1])));
    }
    std::vector<Point> points;
    for (std::size_t at = 0; at < parts[2].size(); ++at) {
        if (parts[2][at] != 'O') points.push_back({static_cast<int>(at / width), static_cast<int>(at % width)});
    }
    Diagram diagram{{Lattice::square, points}, 0, {}};
    std::size_t hole = 0;
    for (const char cell : parts[2]) {
        if (cell == 'P') diagram.pegs |= only(static_cast<Hole>(hole));
        if (cell != 'O') ++hole;
    }
    return diagram;
}

Diagram read_rows(const Document& document, const DiagramOptions& options) {
    const std::optional<Legend>& given = options.legend;
    Symbols symbols = given ? Symbols{given->peg, given->empty, given->off} : usual_symbols();
    const bool is_hash_given = given && std::ranges::count(symbols, "#") > 0;
    if (!is_hash_given) std::erase(symbols, "#");
    Symbols with_hash = symbols;
    if (!is_hash_given && has_hash_cells(document, symbols)) with_hash.emplace_back("#");
    const DiagramRows rows = find_rows(document, with_hash);

    const auto interpret_with = [&](std::size_t tab_width) {
        return interpret(document, rows, given ? symbols : with_hash, options, tab_width);
    };
    try {
        Diagram diagram =
            document.text.find('\t') == std::string::npos ? interpret_with(1) : interpret_tabs(interpret_with);
        if (rows.first_lines.size() == 1 || find_named(diagram.board) != nullptr) return diagram;
    } catch (const InputError&) {
        if (rows.first_lines.size() == 1) throw;
    }
    refuse_several_boards(document, rows.first_lines);
}

}  // namespace

Diagram read_diagram(const Document& document, const DiagramOptions& options) {
    return reading_at({document.origin}, [&] {
        std::optional<Diagram> diagram = read_tatham_id(document);
        if (!diagram) diagram = read_rows(document, options);
        if (options.board != nullptr && diagram->board != options.board->board) {
            throw InputError(fmt::format(
                "the diagram's {} are not in the shape of the {} board; leave the name out to take it as drawn",
                counted(diagram->board.size(), "hole"), options.board->name));
        }
        return *diagram;
    });
}

std::string vacancy_assumption(const NamedBoard& named) {
    return fmt::format("Starting with {} empty (--vacate changes that).", name_of(named.board, named.usual_vacancy));
}

bool could_be_assumption(const std::string& sentence, const Board& board) {
    if (sentence == triangular_assumption) return board.lattice() == Lattice::triangular;
    const NamedBoard* named = find_named(board);
    if (named != nullptr && (sentence == rows_assumption(*named) || sentence == vacancy_assumption(*named)))
        return true;
    std::string names;
    for (const NamedBoard& other : named_boards()) {
        if (sentence.find(other.name) != std::string::npos) names += (names.empty() ? "" : " or ") + other.name;
    }
    if (!names.empty() && sentence == padding_assumption(names)) return true;
    // The symbols stand between quotes, in the order of their roles.
    const std::vector<std::string_view> pieces = split(sentence, '\'');
    Legend legend;
    for (std::size_t at = 1; at + 1 < pieces.size(); at += 2) {
        const std::string_view role = pieces[at + 1];
        if (std::ranges::count(usual_symbols(), pieces[at]) == 0) return false;
        (role.starts_with(" is a peg")      ? legend.peg
         : role.starts_with(" is an empty") ? legend.empty
                                            : legend.off) = pieces[at];
    }
    return sentence == legend_assumption(legend);
}

}  // namespace patience::peg
