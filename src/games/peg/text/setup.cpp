#include "games/peg/text/setup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

#include "core/text.hpp"
#include "games/peg/rules/rules.hpp"
#include "games/peg/text/diagram.hpp"
#include "games/peg/text/notation.hpp"

namespace patience::peg {
namespace {

bool says_one_of(const Field& field, const std::vector<std::string>& words) {
    return std::ranges::count(words, to_lower(trim(field.text()))) > 0;
}

HoleSet read_holes(const Field& field, const Board& board) {
    return field.parse_with([&](const std::string& text) { return parse_holes(board, text); });
}

const NamedBoard& board_named_by(const Field& field) {
    std::vector<std::string> names;
    for (const NamedBoard& named : named_boards()) names.push_back(named.name);
    const std::string other_name = says_one_of(field, {"european"}) ? "french"
                                   : says_one_of(field, {"german"}) ? "wiegleb"
                                                                    : "";
    return named_boards()[other_name.empty() ? field.choice(names)
                                             : std::ranges::find(names, other_name) - names.begin()];
}

Diagram read_named_board(const Field& field, const Job& job) {
    const Field* finish = keys().finish.field(job);
    const Field* legend = finish != nullptr && names_diagram(*finish, job) ? nullptr : keys().legend.field(job);
    for (const Field* stray : {legend, keys().lattice.field(job)}) {
        if (stray != nullptr) stray->refuse("applies only to a diagram, not to a named board");
    }
    const NamedBoard& named = board_named_by(field);
    if (keys().vacate.field(job) != nullptr) return {named.board, named.board.holes(), {}};
    return {named.board, named.board.holes() ^ only(named.usual_vacancy), {vacancy_assumption(named)}};
}

Diagram read_drawn_board(const Job& job, const Document& document) {
    const Field* name = keys().board.field(job);
    return read_diagram(document, {keys().legend.read(job), keys().lattice.read(job),
                                   name != nullptr ? &board_named_by(*name) : nullptr});
}

void play_moves(Setup& setup, const Field* moves) {
    if (moves == nullptr) return;
    HoleSet& pegs = setup.problem.pegs;
    for (const Line& move :
         moves->parse_with([&](const std::string& text) { return parse_moves(setup.problem.board, pegs, text); })) {
        for (const Jump jump : move) pegs = after(pegs, jump);
        setup.played.push_back(move);
    }
}

HoleSet pattern_drawn_in(const Field& field, const Job& job, const Board& board) {
    const Document document = read_document(job.path_in(field), job.remarks, Job::largest_file);
    const Diagram drawn = read_diagram(
        document,
        {.legend = keys().legend.read(job), .lattice = board.lattice(), .board = find_named(board), .is_finish = true});
    if (drawn.board != board) field.refuse("that diagram is of another board than the start");
    if (drawn.pegs == 0) field.refuse("that diagram has no peg; --legend says which symbol is one");
    for (const std::string& assumption : drawn.assumptions) job.remarks.add({document.origin}, assumption);
    return drawn.pegs;
}

/// Holes with "+" or "and" between them are a pattern. With "or", or nothing, they are a choice.
void read_finish(const Field& field, const Job& job, Problem& problem) {
    if (says_one_of(field, {"any", "anywhere"})) return;
    if (names_diagram(field, job)) {
        problem.finish = pattern_drawn_in(field, job, problem.board);
        problem.is_pattern = std::popcount(problem.finish) > 1;
        return;
    }
    const std::string text = to_lower(field.text());
    std::vector<std::string_view> words = split_words(text, " \t\n,;+");
    const bool says_and = std::erase(words, "and") > 0;
    const bool says_any = std::erase(words, "or") > 0;
    const auto pluses = std::ranges::count(text, '+');
    const bool says_all = says_and || pluses > 0;
    const bool has_loose_holes = !says_and && pluses + 1 < std::ssize(words);
    if (says_all && (says_any || has_loose_holes))
        field.refuse("give one pattern, as in c3+e3, or a choice of holes, as in 'c3 or e3'");
    problem.finish = field.blame([&] { return parse_holes(problem.board, fmt::format("{}", fmt::join(words, " "))); });
    if (std::popcount(problem.finish) == 1) return;
    problem.is_pattern = says_all;
    if (says_all || says_any) return;
    job.remarks.add(field.place(), fmt::format("taking these as a choice of holes for one last peg. For a peg in each, "
                                               "join them with +, as in {}",
                                               fmt::join(names_of(problem.board, problem.finish), "+")));
}

Diagram read_board(const Job& job, const std::optional<Document>& file) {
    const Field* name = keys().board.field(job);
    const Field* drawn = keys().diagram.field(job);

    if (drawn != nullptr && file) drawn->refuse("there is also a diagram in " + file->origin);
    if (name != nullptr && drawn == nullptr && !file) return read_named_board(*name, job);
    if (file) return read_drawn_board(job, *file);
    if (drawn == nullptr) {
        throw InputError(
            "peg needs a board: a file with a diagram, --board english, or position.board or "
            "position.diagram in a job");
    }
    std::string text;
    for (const Field& row : drawn->items()) text += row.text() + '\n';
    Document document = decode_document(text, drawn->place().text() + ": position.diagram");
    document.remarks = job.remarks;
    return read_drawn_board(job, document);
}

}  // namespace

bool names_diagram(const Field& finish, const Job& job) {
    if (says_one_of(finish, {"any", "anywhere"})) return false;
    const std::string text = finish.text();
    std::error_code ignored;
    return text.find_first_of("./") != std::string::npos ||
           (text.size() > 3 && std::filesystem::is_regular_file(job.path_in(finish), ignored));
}

Setup read_start(const Job& job, const std::optional<Document>& diagram) {
    Diagram start = read_board(job, diagram);
    const Board& board = start.board;
    const Field* vacate = keys().vacate.field(job);
    if (vacate != nullptr && !says_one_of(*vacate, {"none"})) start.pegs &= ~read_holes(*vacate, board);
    Setup setup{{board, start.pegs, board.holes()}, start.pegs, {}, std::move(start.assumptions)};
    if (const Field* finish = keys().finish.field(job)) read_finish(*finish, job, setup.problem);
    play_moves(setup, keys().play.field(job));
    return setup;
}

Setup read_setup(const Job& job, const std::optional<Document>& diagram) {
    Setup setup = read_start(job, diagram);
    play_moves(setup, common_keys().play.field(job));
    return setup;
}

Settings position_settings(const Problem& problem) {
    const Board& board = problem.board;
    const auto holes_text = [&](HoleSet holes) { return fmt::format("{}", fmt::join(names_of(board, holes), " ")); };
    Settings position;
    if (const NamedBoard* named = find_named(board)) {
        keys().board.write(position, named->name);
        keys().vacate.write(position,
                            problem.pegs == board.holes() ? "none" : holes_text(board.holes() ^ problem.pegs));
    } else {
        keys().diagram.write(position, diagram_text(board, problem.pegs));
        keys().legend.write(position, {"*", ".", "_"});
        keys().lattice.write(position, board.lattice());
    }
    keys().finish.write(position, problem.is_pattern                ? pattern_text(board, problem.finish)
                                  : problem.finish == board.holes() ? "any"
                                                                    : holes_text(problem.finish));
    return position;
}

}  // namespace patience::peg
