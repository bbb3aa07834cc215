#pragma once

#include <string>
#include <vector>

#include "core/document.hpp"
#include "games/peg/rules/board.hpp"

namespace patience::peg {

/// The cells of a diagram, before their symbols have a meaning.
struct CellGrid {
    struct Cell {
        Point point;
        std::string symbol;
    };

    std::vector<Cell> cells;    ///< In reading order.
    bool is_staggered = false;  ///< Rows were drawn half a step apart, and the points are on the triangular lattice.
};

/// What may stand between cells, and so can never be one.
inline constexpr std::string_view punctuation = " \t,;|[]{}()\"'";

/// The most rows, and the most characters in a row.
inline constexpr std::size_t largest_grid = 256;

/// Finds the diagram in a document, among titles, comments, labels and an array's punctuation. `symbols` are those that
/// a cell may have. A tab that indents a row goes to the next multiple of `tab_width`.
CellGrid read_cell_grid(const Document& document, const std::vector<std::string>& symbols, std::size_t tab_width);

}  // namespace patience::peg
