#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "games/peg/solver/solver.hpp"
#include "work/review.hpp"

namespace patience::peg {

/// The position that a job describes.
struct Setup {
    Problem problem;  ///< After the moves that were played.
    HoleSet opening;  ///< Before them.
    std::vector<Line> played;
    std::vector<std::string> assumptions;
};

/// "The english board, with 32 pegs, to finish in d4".
std::string describe(const Problem& problem);

/// Empty unless it is lost.
Views why_lost(const Problem& problem, const Answer& answer);

/// What `solve` found. The optional parts are there if they apply, or were asked for.
struct SolveResult {
    Setup setup;
    Json position;  ///< As a job would give it.
    Answer answer;
    bool with_diagrams = false;
    std::optional<Optimum> fewest_moves{};
    std::optional<Review> review{};                 ///< If it is lost after some moves.
    std::optional<std::map<Verdict, Line>> hint{};  ///< Each legal jump, by where it leads.
    std::optional<Optimum> fewest_pegs{};
    bool is_likely_slip = false;  ///< It is lost, and cannot arise from the usual start of its named board.
};

Json json_of(const SolveResult& result);
std::string text_of(const SolveResult& result);

}  // namespace patience::peg
