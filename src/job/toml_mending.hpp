#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/document.hpp"

namespace patience {

// Job files are TOML, but people leave out quotes, paste curly ones and add titles. These rewrite such lines as what
// their writers meant. The parsing is the library's.

/// The document's lines in plain characters, but for the text of values, which stays as it was typed.
std::vector<std::string> toml_lines(const Document& document);

/// Rewrites the line that the parser stopped at, and the rest of its array if it is in one. Returns the index of the
/// last line changed, or nothing if there is no plain meaning.
std::optional<std::size_t> mend_toml(std::vector<std::string>& lines, std::size_t at, const Document& document);

/// An array, or one line of it, with quotes round each bare item.
std::string with_items_quoted(std::string_view rest);

}  // namespace patience
