#pragma once

#include <string>
#include <vector>

namespace patience::cli {

/// For people. The first row is the header, and the columns after the labels hold figures.
struct Table {
    using Row = std::vector<std::string>;

    std::vector<Row> rows;
    std::size_t label_columns;
};

/// A tabular, with the notes under it.
std::string latex_of(const Table& table, const std::vector<std::string>& notes);

}  // namespace patience::cli
