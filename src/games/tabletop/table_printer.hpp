#pragma once

#include <string>

#include "games/tabletop/table.hpp"

// Each of these reads back.

namespace patience::tabletop {

/// A row for each place that the table has, and then for each pile: "Stock: 7H 2S", "P1: (AS 4C) 9D".
std::vector<std::string> rows_of(const Table& table);
/// The same, and then the rows of a spread: "Row 2: 7H --". Unless they are to go on one line, they line up in its
/// shape.
std::vector<std::string> rows_of(const Table& table, const SpreadShape& spread, bool lines_up);
/// The places on one line, and then the piles as columns with their top cards lowest.
std::vector<std::string> columns_of(const Table& table);
/// The piles alone, with no labels: "9H 7H / - / 9D 4H 3D".
std::string piles_line(const Table& table);

}  // namespace patience::tabletop
