#pragma once

#include "games/tabletop/row_text.hpp"

// What one line of a file of tables holds.

namespace patience::tabletop {

inline constexpr std::size_t longest_line = 10'000;

/// As a spreadsheet may save it, too.
bool is_empty_row(std::string_view line);
/// A rule under a title, or an empty row.
bool is_ruling(std::string_view line);
/// The name in a heading such as "--- Tableau Piles ---", with which Solvitaire prints a deal.
std::string section_named_by(std::string_view line);
/// A line of words rather than cards. One with a deal's shape is a deal gone wrong: to skip it would renumber the rest.
bool is_title(std::string_view line);

struct LineRows {
    std::vector<LabelledText> rows;
    /// The piles have no marks between them, so they make sense only with no card off.
    bool is_fresh = false;
};

/// Usually one row, or all those of a deal.
LineRows rows_in(std::string_view line, const TableShape& shape);

}  // namespace patience::tabletop
