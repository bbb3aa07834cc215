#pragma once

#include <span>

#include "games/tabletop/table_reader.hpp"

namespace patience::tabletop {

/// The tables of a game with a spread: each by its rows, or as a whole deck on one line.
void read_spread_tables(std::span<const Document::Line> lines, const SpreadShape& shape, const TableSink& sink,
                        const Remarks& remarks);

}  // namespace patience::tabletop
