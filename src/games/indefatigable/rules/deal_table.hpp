#pragma once

#include <optional>
#include <span>

#include "core/document.hpp"
#include "games/indefatigable/rules/rules.hpp"

namespace patience::indefatigable {

/// A deal drawn as a table, with a pile in each column and the buried cards in the top row.
struct DealTable {
    Piles piles;
    std::size_t lines;  ///< Those that it takes up.
};

/// The table that starts at the first line, if one does. Its cells are parted by tabs or bars, or line up under a
/// heading "P1 ... P12", or under a first row of 12.
std::optional<DealTable> table_at(std::span<const Document::Line> lines);

}  // namespace patience::indefatigable
