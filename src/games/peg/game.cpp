#include "games/peg/census/census.hpp"
#include "games/peg/census_study.hpp"
#include "games/peg/open_game.hpp"
#include "games/peg/rules/rules.hpp"
#include "games/peg/solver/fewest_moves.hpp"
#include "games/peg/solver/solver.hpp"
#include "games/peg/text/keys.hpp"
#include "games/peg/text/notation.hpp"
#include "games/peg/text/printout.hpp"
#include "games/peg/text/setup.hpp"
#include "work/page.hpp"

namespace patience::peg {
namespace {

std::map<Verdict, Line> jumps_by_verdict(const Problem& problem, const Answer& answer, const Limits& limits) {
    std::map<Verdict, Line> jumps{{Verdict::lost, {}}, {Verdict::won, {}}, {Verdict::unknown, {}}};
    for (const Jump jump : legal_jumps(problem.board, problem.pegs)) {
        const bool is_known = answer.verdict == Verdict::lost || (!answer.line.empty() && answer.line.front() == jump);
        const Problem next = problem.from(after(problem.pegs, jump));
        jumps[is_known ? answer.verdict : solve(next, limits).verdict].push_back(jump);
    }
    return jumps;
}

/// Played backwards, with pegs and holes exchanged, a game from the usual start is a game that ends in its vacancy.
bool cannot_follow_usual_start(const Problem& problem, Limits limits) {
    constexpr std::uint64_t nodes_for_an_aside = 1'000'000;
    const NamedBoard* named = find_named(problem.board);
    const HoleSet empty = problem.board.holes() ^ problem.pegs;
    if (named == nullptr || std::popcount(empty) < 2) return false;
    limits.nodes = std::min(limits.nodes, nodes_for_an_aside);
    return solve({problem.board, empty, only(named->usual_vacancy)}, limits).verdict == Verdict::lost;
}

std::uint64_t census_benchmark() {
    const NamedBoard& english = named_boards().front();
    const HoleSet centre = only(english.usual_vacancy);
    Census census({english.board, english.board.holes() ^ centre, centre}, {});
    while (!census.is_finished() && census.step()) {
    }
    return census.own_positions();
}

/// Every single vacancy of every named board, within a budget.
std::uint64_t solve_benchmark() {
    std::uint64_t nodes = 0;
    for (const NamedBoard& named : named_boards()) {
        const Board& board = named.board;
        for (const Hole hole : holes_in(board.holes())) {
            nodes +=
                solve({board, board.holes() ^ only(hole), board.holes()}, {.nodes = 25'000}, {.census = false}).nodes;
        }
    }
    return nodes;
}

/// A jump at a time, as a win can be thrown away in the middle of a move.
std::vector<GivenMove> given_moves(const Setup& setup) {
    const Board& board = setup.problem.board;
    std::vector<GivenMove> given;
    for (std::size_t move = 0; move < setup.played.size(); ++move) {
        for (const std::string& jump : jump_texts(board, setup.played[move]))
            given.push_back({move + 1,
                             move_texts(board, setup.played[move]).front(),
                             {jump},
                             setup.played[move].size() > 1 ? "the jump " + jump : ""});
    }
    return given;
}

Views explain(const Job& job) {
    const bool has_board = job.find("position") != nullptr;
    return explanation({"A peg jumps over a neighbour into the empty hole beyond, and the neighbour is removed.",
                        "Pegs jump along the rows and columns; on a triangular board, in six directions.",
                        has_board ? describe(read_setup(job).problem) + '.'
                                  : "The aim is one peg, anywhere or in a named hole; or a pattern of several."});
}

Views solve_command(const Job& job, const std::optional<Document>& diagram, const OnProgress& /*on_progress*/) {
    const Setup setup = read_setup(job, diagram);
    const Problem& problem = setup.problem;
    const Limits limits{node_limit(job, Limits().nodes), memory_limit(job, Limits().memory)};
    const auto wants = [&](const Key<bool>& key) { return key.read(job).value_or(false); };
    SolveResult result{setup, keys().arrange(position_settings(problem))["position"], solve(problem, limits),
                       wants(keys().diagrams)};
    const Answer& answer = result.answer;
    const bool has_won = answer.verdict == Verdict::won;
    if (has_won && wants(keys().fewest_moves)) result.fewest_moves = fewest_moves(problem, answer.line, limits);
    const Problem start = problem.from(setup.opening);
    const std::unique_ptr<PlayableGame> game = open_game(start, {}, limits);
    const Solved solved{
        describe(start),
        *game,
        given_moves(setup),
        {answer.verdict, jump_texts(problem.board, result.fewest_moves ? result.fewest_moves->line : answer.line),
         why_lost(problem, answer)}};
    if (answer.verdict == Verdict::lost && !setup.played.empty())
        result.review.emplace(*game, solved.given, solved.solution);
    if (answer.verdict == Verdict::lost) result.is_likely_slip = cannot_follow_usual_start(start, limits);
    if (wants(keys().hint)) result.hint = jumps_by_verdict(problem, answer, limits);
    if (wants(keys().fewest_pegs))
        result.fewest_pegs = has_won && !problem.is_pattern ? Optimum{answer.line, true}
                                                            : fewest_pegs(problem.board, problem.pegs, limits);
    return with_review_and_page(views_of(result), solved, job, result.review);
}

}  // namespace

Game game() {
    return {"peg",
            {"peg"},
            &keys(),
            {{"census", read_census}},
            {{"solve", solve_command}},
            {{"peg-census", census_benchmark}, {"peg-solve", solve_benchmark}},
            sit_down,
            read_printout,
            {},
            {{"peg", "Pegs jump over and remove one another, until one is left."}},
            explain};
}

}  // namespace patience::peg
