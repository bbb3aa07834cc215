#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/peg/text/cell_grid.hpp"

namespace patience::peg {

/// The symbols of a diagram. One that it does not use is empty. A space is always off the board.
struct Legend {
    std::string peg;
    std::string empty;
    std::string off;

    /// "'*' is a peg, 'O' is an empty hole and '.' is off the board".
    std::string description() const;
    /// As `parse_legend` reads it.
    std::string spelling() const;
    /// The points of the grid that are holes.
    std::vector<Point> holes_of(const CellGrid& grid) const;
};

/// "*O." in the order peg, empty, off the board; or "peg=* empty=O off=.". Throws an InputError with no place.
Legend parse_legend(std::string_view text);

/// The symbols that `infer_legend` knows.
std::vector<std::string> usual_symbols();

/// Throws an InputError with no place if no legend fits the grid, or several do.
Legend infer_legend(const CellGrid& grid, bool is_finish);

}  // namespace patience::peg
