#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/remarks.hpp"

namespace patience {

/// A user's text file as plain UTF-8 with "\n" line ends, however it was saved.
struct Document {
    std::string origin;  ///< What error messages call it.
    std::string text;
    /// The same lines with their own quotes, dashes and spaces, as a path needs them. Empty if that is `text`.
    std::string typed{};
    Remarks remarks{};
    std::size_t lines_before = 0;  ///< If it is a part of its file.

    struct Line {
        Place place;
        std::string_view text;
    };

    /// The lines that say something: trimmed, and without "#" and "//" comments.
    std::vector<Line> lines() const;
    /// Every line, whole.
    std::vector<Line> all_lines() const;
};

inline constexpr std::size_t largest_document = 256 << 20;

/// Reads text in the encoding that ICU finds likeliest, with any line ends. The spaces, dashes
/// and quotes that word processors substitute become the plain ones. Refuses binary data.
Document decode_document(std::string_view bytes, std::string origin);

/// Reads a file, or standard input for "-". Refuses more than `largest` bytes.
Document read_document(const std::filesystem::path& path, const Remarks& remarks = {},
                       std::size_t largest = largest_document);

/// The same text, in consecutive parts of whole lines, so that little of a long file is in memory at once.
void read_in_parts(const std::filesystem::path& path, const std::function<void(const Document&)>& take);

/// UTF-8 with the same substitutes made plain.
std::string plain_text(std::string_view text);

}  // namespace patience
