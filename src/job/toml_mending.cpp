#include "job/toml_mending.hpp"

#include <algorithm>

#include "core/cards.hpp"
#include "core/text.hpp"

namespace patience {
namespace {

constexpr auto npos = std::string_view::npos;

std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += letter;
    }
    return quoted + '"';
}

bool is_quote(char letter) {
    return letter == '"' || letter == '\'';
}

std::string_view without_comment(std::string_view line) {
    return trim(line.substr(0, line.find('#')));
}

/// `key = value` with a plain key and plain quotes, and the value's own characters between those.
std::string with_value_as_typed(std::string_view plain, std::string_view typed) {
    const std::size_t equals = plain.find('=');
    if (equals == npos || trim(plain).starts_with('#')) return std::string(plain);
    const std::string_view value = trim(plain.substr(equals + 1));
    if (value.empty() || value.front() == '[' || value.starts_with(R"(""")") || value.starts_with("'''"))
        return std::string(plain);

    // The stretch of the plain line that is to stay as typed.
    std::size_t first = value.data() - plain.data();
    std::size_t last = first + without_comment(value).size();
    if (is_quote(value.front()) || value.front() == '{') {
        first = plain.find_first_of("\"'", first);
        if (first == npos) return std::string(plain);
        last = plain.rfind(plain[first]);
        const std::size_t close = plain.find(plain[first], first + 1);
        if (close != npos && trim(plain.substr(close + 1)).starts_with('#')) last = close;
        ++first;
    }
    std::string line;
    std::size_t at = 0;
    for (const std::string_view character : characters_in(typed)) {
        const std::string form = plain_text(character);
        const bool is_inside = at < last && (form.empty() ? at > first : at >= first);
        line += is_inside ? std::string(character) : form;
        at += form.size();
    }
    return line;
}

/// How many more arrays are open after the line than before it.
int arrays_opened_by(std::string_view line) {
    const std::string_view content = without_comment(line);
    return static_cast<int>(std::ranges::count(content, '[') - std::ranges::count(content, ']'));
}

std::optional<std::string> mended_assignment(std::string_view line) {
    const std::string assignment = std::string(line.substr(0, line.find('=') + 1)) + ' ';
    const std::string_view value = trim(line.substr(assignment.size() - 1));
    if (value.empty() || value.starts_with('{') || value.starts_with('#')) return std::nullopt;
    if (value.starts_with('[')) return assignment + with_items_quoted(value);
    if (!is_quote(value.front())) return assignment + toml_string(without_comment(value));
    const std::size_t close = value.rfind(value.front());
    if (close == 0 || !without_comment(value.substr(close + 1)).empty()) return std::nullopt;
    return assignment + toml_string(value.substr(1, close - 1));
}

bool could_be_title(const std::vector<std::string>& lines, std::size_t at) {
    const auto line = lines.begin() + static_cast<std::ptrdiff_t>(at);
    const auto letters = std::ranges::count_if(*line, [](unsigned char letter) { return std::isalnum(letter) != 0; });
    const std::size_t cards = ranks_seen_in(*line);
    const bool is_mostly_cards = cards >= 4 && 3 * cards > 2 * static_cast<std::size_t>(letters);
    return !trim(*line).starts_with('[') && !is_mostly_cards &&
           std::all_of(lines.begin(), line,
                       [](const std::string& earlier) { return without_comment(earlier).empty(); }) &&
           std::any_of(line + 1, lines.end(), [](const std::string& later) { return later.find('=') != npos; });
}

/// In "0-999,999]" the comma may separate thousands, which is for the reader of ranges to say.
std::size_t end_of_bare_item(std::string_view rest) {
    std::size_t end = rest.find_first_of(",[]\"'#");
    while (end != npos && rest[end] == ',' && rest.substr(0, end).find('-') != npos) {
        const std::size_t next = rest.find_first_of(",]", end + 1);
        if (next != end + 4 || !is_digits(rest.substr(end + 1, 3))) break;
        end = next;
    }
    return end;
}

}  // namespace

std::vector<std::string> toml_lines(const Document& document) {
    const std::vector<std::string_view> plain = split(document.text, '\n');
    const std::vector<std::string_view> typed = split(document.typed, '\n');
    std::vector<std::string> lines;
    for (std::size_t at = 0; at < plain.size(); ++at) {
        const bool differs = !document.typed.empty() && at < typed.size() && typed[at] != plain[at];
        lines.push_back(differs ? with_value_as_typed(plain[at], typed[at]) : std::string(plain[at]));
    }
    return lines;
}

std::string with_items_quoted(std::string_view rest) {
    std::string mended;
    while (!rest.empty() && rest.front() != '#') {
        const bool is_string = is_quote(rest.front());
        const std::size_t end = is_string ? rest.find(rest.front(), 1) : end_of_bare_item(rest);
        const std::string_view piece = rest.substr(0, end == 0 || (is_string && end < rest.size()) ? end + 1 : end);
        const bool is_bare = !is_string && end != 0 && !trim(piece).empty();
        mended += is_bare ? toml_string(trim(piece)) : std::string(piece);
        rest.remove_prefix(piece.size());
    }
    return mended;
}

std::optional<std::size_t> mend_toml(std::vector<std::string>& lines, std::size_t at, const Document& document) {
    const Place place{document.origin, at + 1};
    const std::string line(trim(lines[at]));
    int open_arrays = 0;
    for (std::size_t earlier = 0; earlier < at; ++earlier) open_arrays += arrays_opened_by(lines[earlier]);

    if (line.starts_with("//") || line.starts_with(';')) {
        lines[at].clear();
    } else if (line.find('=') != npos) {
        const std::optional<std::string> mended = mended_assignment(line);
        if (!mended) return std::nullopt;
        lines[at] = *mended;
    } else if (open_arrays > 0) {
        for (; open_arrays > 0 && at < lines.size() && lines[at].find('=') == npos; ++at) {
            open_arrays += arrays_opened_by(lines[at]);
            lines[at] = trim(lines[at]).starts_with("//") ? "" : with_items_quoted(lines[at]);
        }
        --at;
    } else if (could_be_title(lines, at)) {
        document.remarks.pass_over(place, line);
        lines[at].clear();
    } else {
        return std::nullopt;
    }
    return at;
}

}  // namespace patience
