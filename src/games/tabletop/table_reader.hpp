#pragma once

#include "core/document.hpp"
#include "games/tabletop/table.hpp"

namespace patience::tabletop {

/// How a game takes the tables of a file.
struct TableSink {
    /// Throws an InputError unless the table is a whole position of the game. It may be called on a part of one.
    std::function<void(const Table&)> check;
    std::function<void(const Table&)> take;
};

/// Each table of a file, in any of the forms of docs/positions.md. What could be read in two ways is refused.
void read_tables(const Document& document, const TableShape& shape, const Layout& layout, const TableSink& sink);

/// The number after "Redeals left:", if the line has that.
std::optional<int> redeals_stated_in(std::string_view line);

}  // namespace patience::tabletop
