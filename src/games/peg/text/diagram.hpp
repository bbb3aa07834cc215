#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/document.hpp"
#include "games/peg/rules/board.hpp"
#include "games/peg/text/legend.hpp"

namespace patience::peg {

/// What the user has said about a diagram. The rest is inferred.
struct DiagramOptions {
    std::optional<Legend> legend{};
    std::optional<Lattice> lattice{};
    const NamedBoard* board = nullptr;
    bool is_finish = false;  ///< Otherwise it is a position to play from.
};

struct Diagram {
    Board board;
    HoleSet pegs;
    std::vector<std::string> assumptions;  ///< Sentences.
};

/// Throws an InputError that names the document, and the line if one is to blame.
Diagram read_diagram(const Document& document, const DiagramOptions& options = {});

/// Whether reading some diagram of the board, or its name, could have given this sentence as an assumption.
bool could_be_assumption(const std::string& sentence, const Board& board);

std::string vacancy_assumption(const NamedBoard& named);

}  // namespace patience::peg
