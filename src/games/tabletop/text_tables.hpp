#pragma once

#include <span>

#include "games/tabletop/table_reader.hpp"

namespace patience::tabletop {

/// Gathers lines, which have no comments, into tables.
void read_text_tables(std::span<const Document::Line> lines, const TableShape& shape, const Layout& layout,
                      const TableSink& sink, const Remarks& remarks);

}  // namespace patience::tabletop
