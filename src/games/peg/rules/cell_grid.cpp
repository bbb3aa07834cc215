#include "games/peg/rules/cell_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/text.hpp"

namespace patience::peg {
namespace {

constexpr std::string_view delimiters = "\t,;|";

struct TextRow {
    std::size_t line;
    std::string text;
};

/// A cell, and how many characters or fields come before it in its row.
struct Mark {
    int offset;
    std::string symbol;
};

std::vector<std::string_view> characters_in(std::string_view text) {
    std::vector<std::string_view> characters;
    for (; !text.empty(); text.remove_prefix(characters.back().size())) characters.push_back(first_character(text));
    return characters;
}

bool is_punctuation(std::string_view character) {
    return punctuation.find(character) != std::string_view::npos;
}

/// "a b c d", or "abcd".
bool is_column_heading(std::string_view line) {
    std::string run = to_lower(line);
    std::erase_if(run, [](char letter) { return is_punctuation({&letter, 1}); });
    return run.size() > 1 && std::string_view("abcdefghijklmnopqrstuvwxyz").starts_with(run);
}

class RowFinder {
public:
    RowFinder(const Document& document, const std::vector<std::string>& symbols)
        : document_(document), symbols_(symbols) {}

    std::vector<TextRow> rows() const {
        std::vector<TextRow> found;
        std::size_t number = 0;
        std::size_t interruption = 0;
        for (const std::string_view whole : split(document_.text, '\n')) {
            const std::string_view line = without_comment(whole);
            ++number;
            if (line.find_first_not_of(punctuation) == std::string_view::npos || is_heading(line)) continue;
            if (is_prose(line)) {
                if (!found.empty() && interruption == 0) interruption = number;
                continue;
            }
            if (interruption != 0)
                refuse(interruption, "this line is not a row of the diagram, but more rows follow it");
            const std::size_t length = line.find_last_not_of(' ') + 1;
            if (found.size() == largest_grid || characters_in(line.substr(0, length)).size() > largest_grid) {
                refuse(number, fmt::format("a diagram may have {0} rows of {0} characters, and {1} holes, at most",
                                           largest_grid, Board::most_holes));
            }
            found.push_back({number, std::string(line)});
        }
        if (found.empty()) refuse(0, "there is no diagram here; draw pegs as * and empty holes as . or give --legend");
        blank_row_numbers(found);
        for (const TextRow& row : found) {
            for (const std::string_view character : characters_in(row.text)) {
                if (is_punctuation(character) || is_symbol(character)) continue;
                refuse(row.line,
                       fmt::format("the legend has no {}; give one that has, such as --legend '*o.' for a peg, "
                                   "an empty hole and a place off the board",
                                   in_quotes(character)));
            }
        }
        return found;
    }

    [[noreturn]] void refuse(std::size_t line, const std::string& cause) const {
        throw InputError({document_.origin, line}, cause);
    }

private:
    bool is_symbol(std::string_view character) const {
        return std::ranges::find(symbols_, character) != symbols_.end();
    }

    /// "#" is also a cell in some legends: it starts a comment only before text, or on a line of nothing else.
    std::string_view without_comment(std::string_view line) const {
        line = line.substr(0, line.find("//"));
        const std::size_t hash = line.find('#');
        if (hash == std::string_view::npos) return line;
        const auto is_cell = [&](std::string_view character) {
            return is_punctuation(character) || is_symbol(character);
        };
        const bool is_text = !is_symbol("#") || !std::ranges::all_of(characters_in(line.substr(hash)), is_cell);
        return is_text ? line.substr(0, hash) : line;
    }

    bool is_heading(std::string_view line) const {
        return is_column_heading(line) && !is_symbol("a") && !is_symbol("A");
    }

    /// A title, a caption or a code fence: it has a word, and most of its characters cannot be cells.
    bool is_prose(std::string_view line) const {
        std::size_t cells = 0;
        std::size_t others = 0;
        for (const std::string_view character : characters_in(line)) {
            if (is_symbol(character)) {
                ++cells;
            } else if (!is_punctuation(character) && (character[0] < '0' || character[0] > '9')) {
                ++others;
            }
        }
        return others >= 3 && others >= cells && !has_run_of_cells(line);
    }

    /// A row with a remark or a bad cell must be refused, not skipped: it starts with cells, or has several.
    bool has_run_of_cells(std::string_view line) const {
        const std::vector<std::string_view> words = split_words(line, punctuation);
        std::size_t cells = 0;
        for (std::size_t index = 0; index < words.size(); ++index) {
            const std::vector<std::string_view> characters = characters_in(words[index]);
            const bool is_dash_or_number =
                words[index].find_first_not_of("-012") == std::string_view::npos &&
                (words[index].find('-') != std::string_view::npos || (index > 0 && characters.size() > 1));
            if (is_dash_or_number ||
                !std::ranges::all_of(characters, [&](auto character) { return is_symbol(character); }))
                continue;
            cells += characters.size();
            if (index == 0 || cells >= 3) return true;
        }
        return false;
    }

    static void blank_row_numbers(std::vector<TextRow>& rows) {
        std::vector<TextRow> blanked = rows;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            std::string& text = blanked[index].text;
            const std::string label = std::to_string(index + 1);
            const std::size_t start = text.find_first_not_of(" \t");
            const std::size_t end = std::min(text.find_first_of(" \t,;|:", start), text.size());
            if (text.substr(start, end - start) != label) return;
            text.replace(start, label.size(), label.size(), ' ');
            if (end < text.size() && text[end] == ':') text[end] = ' ';
        }
        // Rows such as "1 1 0" and "2 1 1" are cells.
        const auto has_no_digit = [](const TextRow& row) { return row.text.find_first_of("012") == std::string::npos; };
        if (rows.size() > 2 || std::ranges::all_of(blanked, has_no_digit)) rows = blanked;
    }

    const Document& document_;
    const std::vector<std::string>& symbols_;
};

/// Whether some row has a tab, comma or the like between two cells.
bool is_delimited(const std::vector<TextRow>& rows) {
    return std::ranges::any_of(rows, [](const TextRow& row) {
        const std::size_t delimiter = row.text.find_first_of(delimiters, row.text.find_first_not_of(punctuation));
        return row.text.find_first_not_of(punctuation, delimiter) != std::string::npos;
    });
}

std::vector<Mark> marks_in(std::string_view text, bool by_field, std::size_t tab_width) {
    std::vector<Mark> marks;
    int offset = 0;
    // In an array, what comes before the row's own bracket is only indentation.
    const std::size_t bracket = text.substr(0, text.find_first_not_of(punctuation)).find_last_of("[{(");
    if (bracket != std::string_view::npos) text.remove_prefix(bracket + 1);
    for (const std::string_view character : characters_in(text)) {
        if (!is_punctuation(character)) marks.push_back({offset, std::string(character)});
        if (by_field) {
            offset += delimiters.find(character) != std::string_view::npos ? 1 : 0;
        } else {
            offset += character == "\t" ? static_cast<int>(tab_width - offset % tab_width) : 1;
        }
    }
    return marks;
}

}  // namespace

CellGrid read_cell_grid(const Document& document, const std::vector<std::string>& symbols, std::size_t tab_width) {
    const RowFinder finder(document, symbols);
    const std::vector<TextRow> rows = finder.rows();
    const bool by_field = is_delimited(rows);

    std::vector<std::vector<Mark>> marks;
    int pitch = 0;
    for (const TextRow& row : rows) {
        const std::vector<Mark>& own = marks.emplace_back(marks_in(row.text, by_field, tab_width));
        for (std::size_t index = 1; index < own.size(); ++index) {
            const int gap = own[index].offset - own[index - 1].offset;
            if (gap == 0) finder.refuse(row.line, "two cells share a field; separate all the cells in one way");
            pitch = std::gcd(pitch, gap);
        }
    }
    if (by_field || pitch == 0) pitch = 1;

    // The first row that does not line up with those above it, if each row is drawn `shift` further left.
    const auto first_mark = std::ranges::find_if(marks, [](const auto& row) { return !row.empty(); });
    if (first_mark == marks.end()) finder.refuse(rows.front().line, "the diagram has row numbers and no cells");
    const auto offset_of = [&](const Mark& mark, std::size_t row, int shift) {
        return mark.offset - first_mark->front().offset + static_cast<int>(row - (first_mark - marks.begin())) * shift;
    };
    const auto first_misfit = [&](int shift) {
        std::size_t row = 0;
        while (row < marks.size() && (marks[row].empty() || offset_of(marks[row].front(), row, shift) % pitch == 0))
            ++row;
        return row;
    };

    CellGrid grid;
    grid.is_staggered = first_misfit(0) < marks.size();
    const int shift = grid.is_staggered && pitch % 2 == 0 ? pitch / 2 : 0;
    if (first_misfit(shift) < marks.size()) {
        finder.refuse(rows[std::max(first_misfit(0), first_misfit(shift))].line,
                      "the cells of this row do not line up with those above it");
    }
    for (std::size_t row = 0; row < marks.size(); ++row) {
        for (const Mark& mark : marks[row]) {
            grid.cells.push_back({{static_cast<int>(row), offset_of(mark, row, shift) / pitch}, mark.symbol});
        }
    }
    return grid;
}

}  // namespace patience::peg
