#include "games/peg/rules/rules.hpp"

namespace patience::peg {

std::optional<Jump> jump_between(const Board& board, Hole from, Hole to) {
    const Point start = board.point_of(from);
    for (const Point step : directions_of(board.lattice())) {
        if (board.point_of(to) != Point{start.row + 2 * step.row, start.column + 2 * step.column}) continue;
        if (const auto over = board.hole_at({start.row + step.row, start.column + step.column})) {
            return Jump{from, *over, to};
        }
    }
    return std::nullopt;
}

bool is_legal(const Board& board, HoleSet pegs, Jump jump) {
    return has(pegs, jump.from) && has(pegs, jump.over) && has(board.holes() & ~pegs, jump.to) &&
           jump_between(board, jump.from, jump.to) == jump;
}

std::vector<Jump> legal_jumps(const Board& board, HoleSet pegs) {
    std::vector<Jump> jumps;
    const std::vector<Hole> empty = holes_in(board.holes() & ~pegs);
    for (const Hole from : holes_in(pegs)) {
        for (const Hole to : empty) {
            const auto jump = jump_between(board, from, to);
            if (jump && has(pegs, jump->over)) jumps.push_back(*jump);
        }
    }
    return jumps;
}

HoleSet after(HoleSet pegs, Jump jump) {
    return (pegs & ~only(jump.from) & ~only(jump.over)) | only(jump.to);
}

std::optional<HoleSet> replay(const Board& board, HoleSet pegs, const Line& line) {
    for (const Jump jump : line) {
        if (!is_legal(board, pegs, jump)) return std::nullopt;
        pegs = after(pegs, jump);
    }
    return pegs;
}

bool is_won(HoleSet pegs, const Problem& problem) {
    return problem.is_pattern ? pegs == problem.finish : std::popcount(pegs) == 1 && (pegs & problem.finish) != 0;
}

bool solves(const Problem& problem, const Line& line) {
    const auto end = replay(problem.board, problem.pegs, line);
    return end && is_won(*end, problem);
}

std::vector<Line> moves_of(const Line& line) {
    std::vector<Line> moves;
    for (const Jump jump : line) {
        if (moves.empty() || moves.back().back().to != jump.from) moves.emplace_back();
        moves.back().push_back(jump);
    }
    return moves;
}

}  // namespace patience::peg
