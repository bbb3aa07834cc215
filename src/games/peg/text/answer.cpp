#include "games/peg/text/answer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"
#include "games/peg/rules/position_class.hpp"
#include "games/peg/rules/rules.hpp"
#include "games/peg/text/notation.hpp"
#include "games/peg/text/pictures.hpp"

namespace patience::peg {
namespace {

constexpr std::string_view raise_limits = "raise limits.nodes or limits.memory with --set";

const Line& line_of(const SolveResult& result) {
    return result.fewest_moves ? result.fewest_moves->line : result.answer.line;
}

std::string line_text(const SolveResult& result, const Line& line) {
    const Problem& problem = result.setup.problem;
    if (line.empty()) return "";
    return (result.with_diagrams ? moves_with_diagrams : moves_with_checkpoints)(problem.board, problem.pegs, line);
}

std::string win_text(const SolveResult& result) {
    const Line& line = line_of(result);
    const Problem& problem = result.setup.problem;
    if (line.empty())
        return problem.is_pattern ? "Verdict: won. The pattern is there already.\n"
                                  : "Verdict: won. One peg is left already.\n";
    const std::string optimality =
        !result.fewest_moves ? ""
        : result.fewest_moves->is_proved
            ? " No solution has fewer moves."
            : fmt::format(" There may be a shorter solution; for a proof, {}.", raise_limits);
    return fmt::format("Verdict: won, in {} ({}), ending in {}.{}\n{}", counted(moves_of(line).size(), "move"),
                       counted(line.size(), "jump"),
                       problem.is_pattern ? "the pattern" : name_of(problem.board, line.back().to), optimality,
                       line_text(result, line));
}

std::string loss_text(const Problem& problem, const Answer& answer, std::string_view opening) {
    const Board& board = problem.board;
    const HoleSet allowed = PositionClasses(board).possible_finishes(problem.pegs);
    const std::string in_class =
        problem.is_pattern ? "No jump changes the position class, and the pattern is of another."
        : allowed == 0     ? "No position with one peg is in this position's class, which no jump changes."
                           : fmt::format("No jump changes the position class, which lets a last peg stand only in {}.",
                                         fmt::join(names_of(board, allowed), ", "));
    const std::map<Reason, std::string> explanations{
        {Reason::no_pegs, ". There is no peg on the board."},
        {Reason::no_jump,
         problem.pegs == board.holes() ? ". There is no empty hole to jump into." : ". No jump is possible."},
        {Reason::position_class, ", by position class. " + in_class},
        {Reason::pagoda, ", by a pagoda function: a weight for each hole, such that no jump raises the pegs' total."},
        {Reason::complete_search, ", by complete search."},
        {Reason::too_few_pegs, ". A jump would leave fewer pegs than the pattern has."},
    };
    std::string text = fmt::format("{}{}\n", opening, explanations.at(answer.reason));
    if (answer.reason == Reason::pagoda && !problem.is_pattern && (problem.finish & ~allowed) != 0)
        text += in_class + '\n';
    for (const Certificate& certificate : answer.certificates) {
        const Pagoda& pagoda = certificate.pagoda;
        text +=
            fmt::format("\nBy these weights the pegs total {}, and {} needs {}:\n\n{}", pagoda.weigh(problem.pegs),
                        problem.is_pattern ? "the pattern" : "a last peg in " + pattern_text(board, certificate.finish),
                        pagoda.weigh(certificate.finish),
                        picture_text(draw(board, [&](Hole hole) { return std::to_string(pagoda.weigh(only(hole))); })));
    }
    return text;
}

Json mistake_json(const Review& review, const Problem& start) {
    const std::size_t jumps = review.first_lost.value_or(0);
    if (jumps == 0) return {};
    const GivenMove& move = review.given[jumps - 1];
    Json json{{"number", move.number},
              {"move", move.text},
              {"jump", move.plain.front()},
              {"proved", review.mistake() != nullptr}};
    if (review.mistake() == nullptr) return json;
    const Line before = jumps_of(start, plain_moves(review.given, jumps - 1));
    const Problem then = start.from(replay(start.board, start.pegs, before).value_or(0));
    json["instead"] = move_texts(start.board, jumps_of(then, review.win.moves));
    return json;
}

std::string hint_text(const Board& board, const std::map<Verdict, Line>& jumps) {
    const auto list = [&](Verdict verdict) {
        return jumps.at(verdict).empty() ? "none"
                                         : fmt::format("{}", fmt::join(jump_texts(board, jumps.at(verdict)), ", "));
    };
    return fmt::format(
        "\nJumps that keep the win: {}\nJumps that lose: {}\n{}", list(Verdict::won), list(Verdict::lost),
        jumps.at(Verdict::unknown).empty() ? ""
                                           : fmt::format("Undecided within the limits: {}\n", list(Verdict::unknown)));
}

}  // namespace

std::string describe(const Problem& problem) {
    const Board& board = problem.board;
    const NamedBoard* named = find_named(board);
    return fmt::format(
        "{}, with {}, to finish {}",
        named != nullptr ? "The " + named->name + " board" : "A board of " + counted(board.size(), "hole"),
        counted(std::popcount(problem.pegs), "peg"),
        problem.is_pattern                ? "with pegs in " + pattern_text(board, problem.finish)
        : problem.finish == board.holes() ? "anywhere"
                                          : fmt::format("in {}", fmt::join(names_of(board, problem.finish), " or ")));
}

Views why_lost(const Problem& problem, const Answer& answer) {
    if (answer.verdict != Verdict::lost) return {};
    const Board& board = problem.board;
    constexpr std::array reasons{"",       "no-pegs",         "no-jump",     "position-class",
                                 "pagoda", "complete-search", "too-few-pegs"};
    Json json{{"reason", reasons[static_cast<std::size_t>(answer.reason)]}};
    for (const auto& [finish, pagoda] : answer.certificates) {
        Json weights;
        for (const Hole hole : holes_in(board.holes())) weights[name_of(board, hole)] = pagoda.weigh(only(hole));
        json["pagodas"].push_back({{"finish", pattern_text(board, finish)}, {"weights", weights}});
    }
    return {json, loss_text(problem, answer, "It is lost")};
}

Json json_of(const SolveResult& result) {
    const Problem& problem = result.setup.problem;
    const Board& board = problem.board;
    const Answer& answer = result.answer;
    Json json{{"game", "peg"},
              {"verdict", name_of(answer.verdict)},
              {"moves", move_texts(board, answer.verdict == Verdict::won ? line_of(result) : Line())},
              {"position", result.position},
              {"assumptions", result.setup.assumptions},
              {"nodes", json_count(answer.nodes)}};
    if (const auto& fewest = result.fewest_moves)
        json["fewest_moves"] = {{"count", moves_of(fewest->line).size()}, {"proved", fewest->is_proved}};
    json.update(why_lost(problem, answer).json);
    if (result.is_likely_slip) json["follows_usual_start"] = false;
    if (result.review) json["first_mistake"] = mistake_json(*result.review, problem.from(result.setup.opening));
    if (result.hint) {
        for (const auto& [verdict, jumps] : *result.hint)
            json["hint"][std::string(name_of(verdict))] = jump_texts(board, jumps);
    }
    if (const auto& fewest = result.fewest_pegs) {
        json["fewest_pegs"] = {{"count", std::popcount(problem.pegs) - fewest->line.size()},
                               {"proved", fewest->is_proved},
                               {"moves", move_texts(board, fewest->line)}};
    }
    return json;
}

std::string text_of(const SolveResult& result) {
    const Setup& setup = result.setup;
    const Verdict verdict = result.answer.verdict;
    std::string text;
    for (const std::string& assumption : setup.assumptions) text += assumption + '\n';
    text += fmt::format("{}{}:\n\n{}\n", describe(setup.problem),
                        setup.played.empty() ? "" : ", after " + counted(setup.played.size(), "move"),
                        picture_text(draw(setup.problem.board, setup.problem.pegs)));
    if (verdict == Verdict::won) text += win_text(result);
    if (verdict == Verdict::lost) text += loss_text(setup.problem, result.answer, "Verdict: lost");
    if (const NamedBoard* named = find_named(setup.problem.board); named != nullptr && result.is_likely_slip) {
        text += fmt::format(
            "This position cannot arise from the usual start, with {} empty. If it came from such a game, check it for "
            "a typing slip.\n",
            name_of(named->board, named->usual_vacancy));
    }
    if (verdict == Verdict::unknown) {
        text += fmt::format("Verdict: unknown. No win was found in {}, and the search is not complete; {}.\n",
                            counted(result.answer.nodes, "node"), raise_limits);
    }
    if (result.hint) text += hint_text(setup.problem.board, *result.hint);
    if (const auto& fewest = result.fewest_pegs) {
        const std::size_t left = std::popcount(setup.problem.pegs) - fewest->line.size();
        text += fewest->is_proved
                    ? fmt::format("\nThe fewest pegs that can be left: {}.\n", left)
                    : fmt::format("\nThe best line found leaves {}. Fewer may be possible; for a proof, {}.\n",
                                  counted(left, "peg"), raise_limits);
        if (verdict != Verdict::won || setup.problem.is_pattern) text += line_text(result, fewest->line);
    }
    return text;
}

}  // namespace patience::peg
