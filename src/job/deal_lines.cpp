#include "job/deal_lines.hpp"

#include "core/text.hpp"

namespace patience {
namespace {

/// Where the line's comment starts; npos if it has none.
std::size_t comment_in(std::string_view line, const DealShape& shape) {
    if (trim(line).starts_with("//")) return line.find("//");
    const std::size_t hash = line.find('#');
    if (hash == std::string_view::npos) return hash;
    const std::size_t colon = line.find(':', hash);
    const bool numbers_deal = colon != std::string_view::npos &&
                              is_digits(trim(line.substr(hash + 1, colon - hash - 1))) && line[hash + 1] != ' ' &&
                              shape.resembles(line.substr(colon));
    return numbers_deal ? line.find('#', colon) : hash;
}

}  // namespace

std::vector<Document::Line> lines_of_deals(const Document& document, const DealShape& shape) {
    std::vector<Document::Line> kept;
    for (Document::Line& line : document.all_lines()) {
        const std::size_t start = comment_in(line.text, shape);
        if (start != std::string_view::npos) {
            const std::string_view comment = line.text.substr(start + (line.text[start] == '#' ? 1 : 2));
            line.text = line.text.substr(0, start);
            const bool is_all_comment = trim(line.text).empty();
            if (shape.resembles(comment)) {
                if (!is_all_comment || !shape.is_whole(comment)) {
                    throw InputError(line.place,
                                     "there seems to be a deal inside this comment: put it on a line of its own, with "
                                     "or without a # before it, or remove it");
                }
                document.remarks.add(line.place, "passed over a deal that is commented out");
            }
            if (is_all_comment) continue;
        }
        kept.push_back(std::move(line));
    }
    return kept;
}

}  // namespace patience
