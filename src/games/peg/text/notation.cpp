#include "games/peg/text/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "games/peg/rules/rules.hpp"
#include "games/peg/rules/symmetry.hpp"

namespace patience::peg {
namespace {

constexpr std::string_view digits = "0123456789";

std::string column_name(int column) {
    return (column < 26 ? "" : column_name(column / 26 - 1)) + alphabet[column % 26];
}

/// The published ways to give a hole a number.
enum class Numbering {
    reading_order,   ///< From 1, as on the triangle.
    column_and_row,  ///< A digit for each, so that the English centre is 44.
};

std::vector<Numbering> numberings_of(const Board& board) {
    if (board.lattice() == Lattice::triangular || board.rows() > 9 || board.columns() > 9)
        return {Numbering::reading_order};
    return {Numbering::reading_order, Numbering::column_and_row};
}

std::optional<Hole> hole_named(const Board& board, std::string_view name, Numbering numbering) {
    for (const Hole hole : holes_in(board.holes())) {
        const Point point = board.point_of(hole);
        const std::size_t number =
            numbering == Numbering::reading_order ? index_of(hole) + 1 : 10 * (point.column + 1) + point.row + 1;
        if (name_of(board, hole) == name || std::to_string(number) == name) return hole;
    }
    return std::nullopt;
}

[[noreturn]] void refuse_numbers(std::string_view typed, const std::string& in_order, const std::string& by_digits) {
    throw InputError(
        fmt::format("{} is ambiguous: write {} if the holes are numbered from 1 in reading order, or {} if the digits "
                    "are a column and a row",
                    in_quotes(typed), in_order, by_digits));
}

[[noreturn]] void refuse_hole(const Board& board, std::string_view name) {
    throw InputError(
        fmt::format("{} is not a hole of this board; holes are a column letter and a row number, from {} to {}",
                    in_quotes(name), name_of(board, Hole{}), name_of(board, holes_in(board.holes()).back())));
}

Hole centre_of(const Board& board) {
    const NamedBoard* named = find_named(board);
    if (named != nullptr && board.lattice() == Lattice::square) return named->usual_vacancy;
    HoleSet fixed = 0;
    const std::vector<Symmetry> symmetries = symmetries_of(board);
    for (const Hole hole : holes_in(board.holes())) {
        const auto keeps = [&](const Symmetry& symmetry) { return symmetry(only(hole)) == only(hole); };
        if (std::ranges::all_of(symmetries, keeps)) fixed |= only(hole);
    }
    if (std::popcount(fixed) != 1)
        throw InputError("this board has no centre; name a hole, such as " + name_of(board, Hole{}));
    return first_of(fixed);
}

/// Splits lower-case text into the holes that each move visits.
class MoveReader {
public:
    MoveReader(const Board& board, std::string_view text, Numbering numbering)
        : board_(board), rest_(text), numbering_(numbering) {}

    /// Empty at the end of the text.
    std::vector<Hole> next_move() {
        skip(separators);
        if (!starts_with_numbered_hole() && skip(digits)) skip(".):, \t\n");
        if (rest_.empty()) return {};
        std::vector<Hole> holes{next_hole()};
        while (skip_link()) holes.push_back(next_hole());
        return holes;
    }

private:
    static constexpr std::string_view separators = " \t\n,;./[]\"'";

    /// "4-1", as against the "4." that numbers a move.
    bool starts_with_numbered_hole() const {
        MoveReader ahead = *this;
        if (!ahead.skip(digits) || ahead.rest_.starts_with(": ")) return false;
        if (ahead.rest_.starts_with('x') || ahead.skip_link())
            return is_digits(ahead.rest_.substr(ahead.rest_.starts_with('x') ? 1 : 0, 1));
        return false;
    }

    bool skip(std::string_view characters) {
        const std::size_t length = std::min(rest_.find_first_not_of(characters), rest_.size());
        rest_.remove_prefix(length);
        return length > 0;
    }

    bool skip_link() {
        const bool is_spaced = skip(" \t");
        for (const std::string_view link : {"-->", "->", "=>", "-", ">", ":", "→", "×", "to ", "x "}) {
            if (!rest_.starts_with(link)) continue;
            rest_.remove_prefix(link.size());
            skip(" \t");
            return true;
        }
        return !is_spaced && !rest_.empty() && alphabet.find(rest_.front()) != std::string_view::npos;
    }

    Hole next_hole() {
        const std::string_view start = rest_;
        skip(alphabet);
        skip(digits);
        const std::string_view name = start.substr(0, start.size() - rest_.size());
        auto hole = hole_named(board_, name, numbering_);
        if (!hole && name.starts_with('x')) hole = hole_named(board_, name.substr(1), numbering_);
        if (start.empty()) throw InputError("the last move is cut short");
        if (!hole) refuse_hole(board_, name.empty() ? start.substr(0, start.find_first_of(" \n", 1)) : name);
        return *hole;
    }

    const Board& board_;
    std::string_view rest_;
    Numbering numbering_;
};

/// Why a jump cannot be made; empty if it can.
std::string obstacle(const Board& board, HoleSet pegs, Hole from, Hole to) {
    const auto jump = jump_between(board, from, to);
    if (!jump) {
        return fmt::format("{} and {} are not two steps apart in a line of holes", name_of(board, from),
                           name_of(board, to));
    }
    if (!has(pegs, from)) return "there is no peg in " + name_of(board, from);
    if (!has(pegs, jump->over)) return "there is no peg to jump over in " + name_of(board, jump->over);
    return has(pegs, to) ? name_of(board, to) + " is not empty" : "";
}

/// The moves up to the first that cannot be made, and why it cannot.
struct MovesRead {
    std::vector<Line> moves;
    std::string refusal{};
};

void add_moves(const Board& board, HoleSet pegs, MoveReader reader, std::vector<Line>& moves) {
    for (std::vector<Hole> holes; !(holes = reader.next_move()).empty();) {
        Line& line = moves.emplace_back();
        std::string move = name_of(board, holes.front());
        if (holes.size() == 1)
            throw InputError(
                fmt::format("move {}, {}, has only one hole; join a move's holes, as in d2-d4", moves.size(), move));
        for (std::size_t index = 1; index < holes.size(); ++index) {
            move += '-' + name_of(board, holes[index]);
            const std::string cause = obstacle(board, pegs, holes[index - 1], holes[index]);
            const auto jump = jump_between(board, holes[index - 1], holes[index]);
            if (!jump || !cause.empty())
                throw InputError(fmt::format("move {}, {}, is illegal: {}", moves.size(), move, cause));
            line.push_back(*jump);
            pegs = after(pegs, *jump);
        }
    }
}

}  // namespace

std::vector<std::size_t> half_steps(const Board& board) {
    std::vector<Point> points = board.points();
    for (Point& point : points)
        point.column = 2 * point.column - (board.lattice() == Lattice::triangular ? point.row : 0);
    std::vector<std::size_t> steps;
    for (const Point point : at_origin(points)) steps.push_back(point.column);
    return steps;
}

std::string name_of(const Board& board, Hole hole) {
    return column_name(board.point_of(hole).column) + std::to_string(board.point_of(hole).row + 1);
}

std::vector<std::string> names_of(const Board& board, HoleSet holes) {
    std::vector<std::string> names;
    for (const Hole hole : holes_in(holes)) names.push_back(name_of(board, hole));
    return names;
}

std::string pattern_text(const Board& board, HoleSet pegs) {
    return fmt::format("{}", fmt::join(names_of(board, pegs), "+"));
}

HoleSet parse_holes(const Board& board, std::string_view text) {
    const std::string lower = to_lower(text);
    HoleSet holes = 0;
    for (const std::string_view word : split_words(lower)) {
        if (word == "centre" || word == "center") {
            holes |= only(centre_of(board));
            continue;
        }
        std::vector<Hole> readings;
        for (const Numbering numbering : numberings_of(board)) {
            if (const auto hole = hole_named(board, word, numbering)) readings.push_back(*hole);
        }
        if (readings.empty()) refuse_hole(board, word);
        if (readings.front() != readings.back())
            refuse_numbers(word, name_of(board, readings.front()), name_of(board, readings.back()));
        holes |= only(readings.front());
    }
    if (holes == 0) throw InputError("expected a hole, such as " + name_of(board, Hole{}));
    return holes;
}

std::vector<std::string> move_texts(const Board& board, const Line& line) {
    std::vector<std::string> texts;
    for (const Line& move : moves_of(line)) {
        std::string& text = texts.emplace_back(name_of(board, move.front().from));
        for (const Jump jump : move) text += '-' + name_of(board, jump.to);
    }
    return texts;
}

std::vector<Line> parse_moves(const Board& board, HoleSet pegs, std::string_view text) {
    const std::string lower = to_lower(text);
    std::vector<MovesRead> readings;
    for (const Numbering numbering : numberings_of(board)) {
        MovesRead& read = readings.emplace_back();
        try {
            add_moves(board, pegs, {board, lower, numbering}, read.moves);
        } catch (const InputError& error) {
            read.refusal = error.what();
        }
    }
    const MovesRead& one = readings.front();
    const MovesRead& other = readings.back();
    if (one.refusal.empty() && other.refusal.empty() && one.moves != other.moves) {
        const auto first_move = [&](const MovesRead& read) {
            return move_texts(board, read.moves.front()).front() + " ...";
        };
        refuse_numbers(text, first_move(one), first_move(other));
    }
    // If neither reading fits, the one that gets further is the likelier.
    const auto reach = [](const MovesRead& read) {
        return std::tuple(read.refusal.empty(), read.moves.size(), read.moves.empty() ? 0 : read.moves.back().size());
    };
    const MovesRead& best = reach(other) > reach(one) ? other : one;
    if (!best.refusal.empty()) throw InputError(best.refusal);
    return best.moves;
}

std::vector<std::string> jump_texts(const Board& board, const Line& jumps) {
    std::vector<std::string> texts;
    for (const Jump jump : jumps) texts.push_back(move_texts(board, {jump}).front());
    return texts;
}

Line jumps_of(const Problem& start, const std::vector<std::string>& texts) {
    Line jumps;
    HoleSet pegs = start.pegs;
    for (const std::string& text : texts)
        pegs = after(pegs, jumps.emplace_back(parse_moves(start.board, pegs, text).front().front()));
    return jumps;
}

std::vector<std::string> draw(const Board& board, const std::function<std::string(Hole)>& cell) {
    std::size_t widest = column_name(board.columns() - 1).size();
    for (const Hole hole : holes_in(board.holes())) widest = std::max(widest, cell(hole).size());
    const std::size_t half_step = widest / 2 + 1;
    const std::size_t margin = std::to_string(board.rows()).size();
    const auto put = [&](std::string& row, std::size_t step, const std::string& text) {
        row.resize(margin + 1 + step * half_step + widest - text.size(), ' ');
        row += text;
    };

    std::vector<std::string> rows;
    for (int row = 1; row <= board.rows(); ++row) rows.push_back(fmt::format("{:>{}}", row, margin));
    const std::vector<std::size_t> steps = half_steps(board);
    for (const Hole hole : holes_in(board.holes()))
        put(rows[board.point_of(hole).row], steps[index_of(hole)], cell(hole));

    // On the triangular lattice the columns slope down to the left, so their letters go under the last row.
    std::string heading;
    if (board.lattice() == Lattice::square) {
        for (int column = 0; column < board.columns(); ++column) put(heading, 2 * column, column_name(column));
        rows.insert(rows.begin(), heading);
        return rows;
    }
    for (const Hole hole : holes_in(board.holes())) {
        const Point point = board.point_of(hole);
        if (point.row == board.rows() - 1) put(heading, steps[index_of(hole)], column_name(point.column));
    }
    rows.push_back(heading);
    return rows;
}

std::vector<std::string> draw(const Board& board, HoleSet pegs) {
    return draw(board, [&](Hole hole) { return has(pegs, hole) ? "*" : "."; });
}

std::string diagram_text(const Board& board, HoleSet pegs) {
    // A row without holes is drawn too, and so is every gap, so that no spacing is left to infer.
    std::vector<std::string> rows(board.rows(), std::string(board.columns(), '_'));
    for (const Hole hole : holes_in(board.holes())) {
        rows[board.point_of(hole).row][board.point_of(hole).column] = has(pegs, hole) ? '*' : '.';
    }
    return fmt::format("{}\n", fmt::join(rows, "\n"));
}

}  // namespace patience::peg
