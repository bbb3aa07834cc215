#pragma once

#include <span>
#include <string>

#include "core/document.hpp"
#include "games/tabletop/table.hpp"

namespace patience::tabletop {

/// Piles that are drawn as on a screen: one in each column, with the buried cards in the top row.
struct Columns {
    std::vector<Row> piles;
    std::vector<std::string> texts;  ///< Each pile's cells, as they were typed.
    std::size_t lines;               ///< Those that they take up.
    bool marks_hidden = false;
};

enum class Heading { needed, not_needed };

/// Those that start at the first line, if any do: under a heading "P1 P2 ...", or, in a game that is written bare,
/// with a full first row. The cells are parted by tabs, bars or commas, or line up. A face-down card is in
/// brackets, or is one without a "+" where others have it.
std::optional<Columns> columns_at(std::span<const Document::Line> lines, const TableShape& shape, Heading heading);

}  // namespace patience::tabletop
