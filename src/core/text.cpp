#include "core/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace patience {
namespace {

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

std::size_t display_width(std::string_view text) {
    return text.size() - std::ranges::count_if(text, is_continuation);
}

bool looks_numeric(std::string_view cell) {
    return cell.find_first_not_of("0123456789,.%-") == std::string_view::npos;
}

}  // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    const std::size_t first = text.find_first_not_of(spaces);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

bool is_digits(std::string_view text) {
    return !text.empty() && is_made_of(text, "0123456789");
}

bool is_made_of(std::string_view text, std::string_view letters) {
    return text.find_first_not_of(letters) == std::string_view::npos;
}

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
        pieces.push_back(text.substr(0, end));
    }
    pieces.push_back(text);
    return pieces;
}

std::vector<std::string_view> split_words(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> words;
    for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, start);
        words.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return words;
}

std::string blanked(std::string_view text, std::string_view letters) {
    std::string rest(text);
    std::ranges::replace_if(
        rest, [&](char letter) { return letters.find(letter) != std::string_view::npos; }, ' ');
    return rest;
}

std::string joined_with(std::vector<std::string> items, std::string_view last_word) {
    if (items.size() < 2) return items.empty() ? "" : items.front();
    const std::string last = items.back();
    items.pop_back();
    return fmt::format("{} {} {}", fmt::join(items, ", "), last_word, last);
}

std::string_view first_character(std::string_view text) {
    std::size_t length = 1;
    while (length < text.size() && is_continuation(text[length])) ++length;
    return text.substr(0, length);
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string shown = "'";
    while (!text.empty() && shown.size() <= longest) {
        const std::string_view character = first_character(text);
        const auto lead = static_cast<unsigned char>(character.front());
        shown += lead < 0x20 || lead == 0x7F ? fmt::format("\\x{:02X}", lead) : std::string(character.substr(0, 4));
        text.remove_prefix(character.size());
    }
    return shown + (text.empty() ? "'" : "...'");
}

std::string shell_word(std::string_view text) {
    const auto is_plain = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view("%+,-./:=@_").find(letter) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
    return word + '\'';
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const std::size_t replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

std::vector<std::string_view> characters_in(std::string_view text) {
    std::vector<std::string_view> characters;
    for (; !text.empty(); text.remove_prefix(characters.back().size())) characters.push_back(first_character(text));
    return characters;
}

std::string suggestion(std::string_view word, std::span<const std::string> known) {
    if (known.empty()) return "";
    const std::string typed = to_lower(word.substr(0, 100));
    const auto distance = [&](const std::string& candidate) { return edit_distance(typed, candidate); };
    // A slip of one letter is likelier than a part of a name, and that is likelier than more slips.
    const auto oddness = [&](const std::string& candidate) {
        const bool has_it = typed.size() >= 4 && candidate.find(typed) != std::string::npos;
        return std::tuple(distance(candidate) > 1 && !has_it, distance(candidate), !has_it);
    };
    const std::string& nearest = *std::ranges::min_element(known, {}, oddness);
    if (!std::get<0>(oddness(nearest)) || distance(nearest) <= std::max<std::size_t>(2, nearest.size() / 2))
        return fmt::format("; did you mean '{}'?", nearest);
    return fmt::format("; the choices are {}", fmt::join(known, ", "));
}

std::string with_commas(std::uint64_t number) {
    return with_commas(std::to_string(number));
}

std::string with_commas(std::string_view digits) {
    std::string grouped;
    for (std::size_t index = 0; index < digits.size(); ++index) {
        if (index > 0 && (digits.size() - index) % 3 == 0) grouped += ',';
        grouped += digits[index];
    }
    return grouped;
}

std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural) {
    if (count == 1) return fmt::format("1 {}", singular);
    return fmt::format("{} {}{}", with_commas(count), plural.empty() ? singular : plural, plural.empty() ? "s" : "");
}

std::string wrapped(std::string_view paragraph) {
    constexpr std::size_t line_width = 100;
    std::string text;
    std::size_t line_start = 0;
    for (const std::string_view word : split_words(paragraph, " ")) {
        const bool fits = text.size() - line_start + word.size() < line_width;
        if (!fits) line_start = text.size() + 1;
        if (!text.empty()) text += fits ? " " : "\n  ";
        text += word;
    }
    return text + '\n';
}

std::string aligned_table(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    std::vector<bool> numeric;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        numeric.resize(widths.size(), true);
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], display_width(row[column]));
            if (&row != &rows.front() && !looks_numeric(row[column])) numeric[column] = false;
        }
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - display_width(row[column]), ' ');
            line += (numeric[column] ? padding + row[column] : row[column] + padding) + "  ";
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

}  // namespace patience
