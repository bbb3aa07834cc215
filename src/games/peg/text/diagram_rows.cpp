#include "games/peg/text/diagram_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "games/peg/rules/board.hpp"
#include "games/peg/text/diagram_labels.hpp"

namespace patience::peg {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view opening_brackets = "[{(";
constexpr std::string_view closing_brackets = "]})";

bool is_among(std::string_view cell, const Symbols& symbols) {
    return std::ranges::find(symbols, cell) != symbols.end();
}

/// Two different letters together, neither of them a symbol.
bool has_word(std::string_view text, const Symbols& symbols) {
    const auto is_letter = [&](std::string_view character) {
        return (character.size() > 1 || std::isalpha(static_cast<unsigned char>(character[0])) != 0) &&
               !is_among(character, symbols);
    };
    return std::ranges::any_of(split_words(text, punctuation), [&](std::string_view word) {
        std::set<std::string_view> letters;
        for (const std::string_view character : characters_in(word)) {
            if (is_letter(character)) letters.insert(character);
        }
        return letters.size() > 1 || (letters.size() == 1 && word.size() == 2 &&
                                      std::isalpha(static_cast<unsigned char>(word[0])) != 0 && word[0] != word[1]);
    });
}

/// Where "#" is a cell, it starts a comment only before words.
std::string_view without_comment(std::string_view line, const Symbols& symbols) {
    line = line.substr(0, line.find("//"));
    const std::size_t hash = line.find('#');
    if (hash == npos) return line;
    if (!is_among("#", symbols)) return line.substr(0, hash);
    if (!has_word(line.substr(hash), symbols)) return line;
    // The comment starts at the last "#" before its first word.
    std::size_t start = hash;
    for (std::size_t next = 0;
         (next = line.find('#', start + 1)) != npos && !has_word(line.substr(start, next - start), symbols);)
        start = next;
    return is_made_of(line.substr(0, start), "# \t") ? std::string_view() : line.substr(0, start);
}

/// A row with a remark or a bad cell must be refused, not skipped: it starts with cells, or has several.
bool has_run_of_cells(std::string_view line, const Symbols& symbols) {
    const std::vector<std::string_view> words = split_words(line, punctuation);
    std::size_t cells = 0;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::vector<std::string_view> characters = characters_in(words[index]);
        const bool is_dash_or_number = is_made_of(words[index], "-012") &&
                                       (words[index].find('-') != npos || (index > 0 && characters.size() > 1));
        if (is_dash_or_number ||
            !std::ranges::all_of(characters, [&](auto character) { return is_among(character, symbols); }))
            continue;
        cells += characters.size();
        if (index == 0 || cells >= 3) return true;
    }
    return false;
}

/// A title or a caption: it has a word, and most of its characters cannot be cells.
bool is_prose(std::string_view line, const Symbols& symbols) {
    std::size_t cells = 0;
    std::size_t others = 0;
    for (const std::string_view character : cells_in(line)) {
        if (is_among(character, symbols)) {
            ++cells;
        } else if (!is_digits(character)) {
            ++others;
        }
    }
    const bool counts_columns = alphabet.starts_with(to_lower(trim(line)));
    return others >= 3 && others >= cells && has_word(line, symbols) && !counts_columns &&
           !has_run_of_cells(line, symbols);
}

/// With the lines that draw boxes as "|" and "=".
std::string with_plain_frame(std::string_view line) {
    std::string plain;
    for (const std::string_view character : characters_in(line)) {
        const bool is_upright = character == "│" || character == "┃" || character == "║";
        plain += is_upright ? "|" : character >= "─" && character <= "╿" ? "=" : character;
    }
    return plain;
}

bool could_be_rule(std::string_view line) {
    return is_made_of(line, "-+=_~|: \t") && cells_in(line).size() >= 3;
}

/// "-", "_" and "+" are cells too, so it takes the other rows to tell a line of them from a rule or a frame.
class RuleFinder {
public:
    RuleFinder(const std::vector<TextRow>& rows, const Symbols& symbols) : symbols_(symbols) {
        for (const TextRow& row : rows) {
            if (could_be_rule(row.text)) continue;
            const std::vector<std::string_view> cells = cells_in(row.text);
            used_.insert(cells.begin(), cells.end());
            widest_ = std::max(widest_, cells.size());
            is_spaced_ &= split_words(row.text, punctuation).size() == cells.size();
            is_framed_ |= trim(row.text).starts_with('|') && trim(row.text).ends_with('|');
        }
    }

    bool is_rule(std::string_view line, bool follows_title) const {
        if (!could_be_rule(line)) return false;
        const std::vector<std::string_view> cells = cells_in(line);
        if (!std::ranges::all_of(cells, [&](auto cell) { return is_among(cell, symbols_); }))
            return widest_ > 0 || !is_made_of(line, "+ ");
        if (widest_ == 0 || (line.find("--") == npos && line.find("__") == npos && line.find("+-+") == npos))
            return false;
        if (is_spaced_ && widest_ > 1) return true;
        if (is_framed_ && !trim(line).starts_with('|')) return true;
        const bool is_foreign = std::ranges::none_of(cells, [&](auto cell) { return used_.contains(cell); });
        return is_foreign && (follows_title || cells.size() > widest_ + (used_.size() > 1 ? 0 : 2));
    }

private:
    const Symbols& symbols_;
    std::set<std::string_view> used_;
    std::size_t widest_ = 0;
    bool is_spaced_ = true;
    bool is_framed_ = false;
};

/// "board = [" is how a program's array starts.
std::string_view without_array_name(std::string_view line, const Place& place, const Remarks& remarks) {
    const std::size_t equals = line.find('=');
    if (equals == npos || trim(line.substr(equals + 1)).find_first_of(opening_brackets) != 0) return line;
    const std::string name = to_lower(trim(line.substr(0, equals)));
    if (name != "board" && name != "diagram") remarks.pass_over(place, line.substr(0, equals + 1));
    return line.substr(equals + 1);
}

/// A list of lists, or of strings, on one line has a row in each. An empty piece stands between two such lists.
std::vector<std::string_view> inner_lists(std::string_view line) {
    std::vector<std::string_view> pieces;
    std::size_t start = 0;
    const std::vector<std::string_view> cells = cells_in(line);
    const bool has_long_strings = split_words(line, punctuation).size() < cells.size();
    for (std::size_t index = 1; index < cells.size(); ++index) {
        const std::size_t from = cells[index - 1].data() + cells[index - 1].size() - line.data();
        const std::string_view between = line.substr(from, cells[index].data() - line.data() - from);
        const auto count_of = [&](std::string_view marks) {
            return std::ranges::count_if(between, [&](char mark) { return marks.find(mark) != npos; });
        };
        const std::size_t comma = between.find(',');
        const bool parts_lists = count_of(closing_brackets) > 0 && count_of(opening_brackets) > 0;
        if (comma == npos || !(parts_lists || (has_long_strings && count_of("\"'") == 2))) continue;
        pieces.push_back(line.substr(start, from - start));
        if (count_of(closing_brackets) > 1) pieces.emplace_back();
        start = from + comma + 1;
    }
    pieces.push_back(line.substr(start));
    if (pieces.size() == 1) return pieces;
    for (std::string_view& piece : pieces) {
        const std::size_t opener = piece.substr(0, piece.find_first_not_of(punctuation)).find_last_of("[{(\"'");
        if (opener != npos) piece.remove_prefix(opener + 1);
    }
    return pieces;
}

/// Rows that each stand alone are one double-spaced board.
std::vector<std::size_t> first_lines_of(const std::vector<TextRow>& rows) {
    std::vector<std::size_t> firsts;
    for (const TextRow& row : rows) {
        if (firsts.empty() || row.follows_gap) firsts.push_back(row.line);
    }
    if (firsts.size() == rows.size() && rows.size() > 2) firsts.resize(1);
    return firsts;
}

void drop_rules(std::vector<TextRow>& rows, const std::set<std::size_t>& titles, const Symbols& symbols) {
    const RuleFinder finder(rows, symbols);
    std::vector<TextRow> kept;
    bool has_gap = false;
    for (const TextRow& row : rows) {
        has_gap |= row.follows_gap;
        if (finder.is_rule(row.text, titles.contains(row.line - 1))) {
            has_gap |= row.text.find_first_of("|+") == npos;
        } else {
            kept.push_back({row.line, row.text, std::exchange(has_gap, false)});
        }
    }
    rows = std::move(kept);
}

}  // namespace

std::vector<std::string_view> cells_in(std::string_view row) {
    std::vector<std::string_view> cells;
    for (const std::string_view word : split_words(row, punctuation)) {
        if (word == "-1" && word != trim(row)) {
            cells.push_back(word);
        } else {
            std::ranges::copy(characters_in(word), std::back_inserter(cells));
        }
    }
    return cells;
}

bool has_hash_cells(const Document& document, const Symbols& symbols) {
    std::optional<Document::Line> doubtful;
    std::set<std::size_t> widths;
    for (const auto& [place, whole] : document.all_lines()) {
        const std::string_view line = trim(whole.substr(0, std::min(whole.find("//"), 4 * largest_grid)));
        const std::size_t hash = line.find('#');
        if (hash == npos) widths.insert(cells_in(line).size());
        if (hash == npos || is_made_of(line, "# \t")) continue;
        const std::string_view rest = line.substr(hash + 1);
        const auto is_cell = [&](std::string_view cell) { return cell == "#" || is_among(cell, symbols); };
        const bool is_all_cells = std::ranges::all_of(cells_in(rest), is_cell);
        if (has_word(rest, symbols) || (!is_all_cells && rest.find('#') == npos)) continue;
        if (doubtful || rest.find('#') != npos || !line.starts_with("# ")) return true;
        doubtful = {place, line};
    }
    if (!doubtful) return false;
    if (*widths.rbegin() == cells_in(doubtful->text).size()) {
        throw InputError(doubtful->place,
                         "this could be a row that starts off the board, or one that is commented out. For a row, give "
                         "--legend with # as its third symbol; for a comment, start it with //");
    }
    document.remarks.add(doubtful->place, fmt::format("passed over {} as a comment", in_quotes(doubtful->text)));
    return false;
}

void refuse_several_boards(const Document& document, const std::vector<std::size_t>& first_lines) {
    throw InputError(
        {document.origin, first_lines[1]},
        fmt::format("the file holds {} boards, and the second starts here: give one at a time. If they are "
                    "one board, remove any lines between its rows, and give --lattice",
                    first_lines.size()));
}

DiagramRows find_rows(const Document& document, const Symbols& symbols) {
    DiagramRows diagram;
    std::vector<TextRow>& rows = diagram.rows;
    std::set<std::size_t> titles;
    bool has_gap = false;
    for (const auto& [place, whole] : document.all_lines()) {
        const std::string text = with_plain_frame(without_comment(whole, symbols));
        if (trim(text).empty() && !trim(whole).empty()) continue;
        const std::string_view line = without_array_name(text, place, document.remarks);
        if (is_prose(line, symbols)) {
            document.remarks.pass_over(place, line);
            titles.insert(place.line);
            has_gap = true;
            continue;
        }
        for (const std::string_view piece : inner_lists(line)) {
            if (is_made_of(piece, punctuation)) {
                has_gap = true;
            } else {
                rows.push_back({place.line, std::string(piece), std::exchange(has_gap, false)});
            }
        }
    }
    drop_rules(rows, titles, symbols);
    if (rows.empty())
        throw InputError({document.origin},
                         "there is no diagram here; draw pegs as * and empty holes as . or give --legend");

    const bool is_numbered = remove_labels(diagram, symbols, document);
    diagram.first_lines = is_numbered ? std::vector{rows.front().line} : first_lines_of(rows);
    if (const auto title = titles.upper_bound(rows.front().line); title != titles.end() && *title < rows.back().line) {
        throw InputError({document.origin, *title},
                         fmt::format("this line is not a row of the diagram, but more rows follow it. If the file "
                                     "holds {} boards, give one at a time",
                                     std::max<std::size_t>(diagram.first_lines.size(), 2)));
    }
    return diagram;
}

}  // namespace patience::peg
