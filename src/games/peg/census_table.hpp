#pragma once

#include <string>
#include <vector>

#include "games/peg/rules/board.hpp"
#include "games/peg/rules/figures.hpp"
#include "work/study.hpp"

namespace patience::peg {

/// A finished census, as its results file holds it.
class CensusTable {
public:
    CensusTable(const Problem& problem, const std::vector<LevelFigures>& figures, const PathCount& solutions,
                bool has_games);
    /// Throws a Failure unless the datasets have the shape of a census.
    CensusTable(const Tables& tables, bool has_games);

    std::size_t levels() const { return rows_.size(); }
    Tables datasets() const;
    Listing listing() const;
    Json json() const;
    std::string text() const;

    /// What no census of the problem could say.
    std::vector<std::string> inconsistencies(const Problem& problem) const;
    /// Unless it is complete, `truth` has only the first levels, and nothing on winning.
    std::vector<std::string> differences_from(const CensusTable& truth, bool is_complete) const;

    struct Row {
        std::uint64_t jumps = 0;
        std::uint64_t pegs = 0;
        std::uint64_t reachable = 0;
        std::uint64_t reachable_up_to_symmetry = 0;
        std::uint64_t winning = 0;
        std::uint64_t winning_up_to_symmetry = 0;
        std::uint64_t dead_ends = 0;
        std::string games{};  ///< Those that end on this level, in decimal.
    };

private:
    std::uint64_t total(std::uint64_t Row::*column) const;
    std::string total_games() const;

    bool has_games_;
    std::vector<Row> rows_;
    std::string solutions_;
    std::string games_;
};

}  // namespace patience::peg
