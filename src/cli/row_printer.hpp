#pragma once

#include <string>
#include <vector>

#include "work/views.hpp"

namespace patience::cli {

enum class Format { table, csv, json };

/// A value without its quotes, and a list with spaces between its items.
std::string cell_text(const Json& cell);

/// Prints rows as they come, so that a listing of any length takes no memory and `head` can end it early.
class RowPrinter {
public:
    RowPrinter(Format format, std::vector<std::string> header);

    void add(const std::vector<Json>& row);
    /// JSON gets the result's keys after `rows`. A table or CSV is left bare, and the result's text goes to stderr.
    void finish(const Views& views);

private:
    void flush();

    Format format_;
    std::vector<std::string> header_;
    std::vector<std::vector<std::string>> table_;
    std::string text_;
    std::size_t rows_ = 0;
};

}  // namespace patience::cli
