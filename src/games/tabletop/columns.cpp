#include "games/tabletop/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/tabletop/row_text.hpp"

namespace patience::tabletop {
namespace {

using Cells = std::vector<std::string_view>;

bool is_cell(std::string_view cell) {
    constexpr std::size_t longest = 7;
    return says_empty(cell) ||
           (cell.find_first_of("/:") == std::string_view::npos && characters_in(cell).size() <= longest &&
            (cards_seen_in(cell) == 1 || cards_spelt(cell) == 1));
}

bool is_heading(const Cells& cells) {
    for (std::size_t pile = 0; pile < cells.size(); ++pile) {
        const std::string name = to_lower(cells[pile]);
        const std::string number = std::to_string(pile + 1);
        if (name != number && name != "p" + number && name != "pile " + number) return false;
    }
    return true;
}

/// Cuts the rows of one table into cells, in the way that its first row is cut.
class RowCutter {
public:
    RowCutter(std::string_view first, std::size_t piles) : piles_(piles) {
        if (const std::size_t mark = trim(first).find_first_of("|\t,;"); mark != std::string_view::npos) {
            separator_ = trim(first)[mark];
            has_border_ = separator_ == '|' && trim(first).starts_with('|');
        }
    }

    bool is_plainly_table() const { return separator_ == '|' || separator_ == '\t'; }

    /// Empty if the line does not fit.
    Cells cut(std::string_view line) {
        Cells cells = separator_ == ' '
                          ? cut_by_place(line)
                          : split(has_border_ ? trim(line).substr(trim(line).empty() ? 0 : 1) : line, separator_);
        for (std::string_view& cell : cells) cell = trim(cell);
        while (cells.size() > piles_ && cells.back().empty()) cells.pop_back();
        if (cells.size() > piles_) std::erase(cells, "");
        return cells.size() <= piles_ ? cells : Cells();
    }

private:
    using Extent = std::pair<std::size_t, std::size_t>;

    static Extent extent_of(std::string_view word, std::string_view line) {
        const std::size_t start = characters_in(line.substr(0, word.data() - line.data())).size();
        return {start, start + characters_in(word).size()};
    }

    /// A full row needs no alignment. In any other, each card must stand under just one column of the heading, or
    /// else of the last full row.
    Cells cut_by_place(std::string_view line) {
        Cells words = split_words(line, " ");
        if (words.size() == piles_) {
            std::vector<Extent>& columns = first_columns_.empty() ? first_columns_ : last_columns_;
            columns.clear();
            for (const std::string_view word : words) columns.push_back(extent_of(word, line));
        }
        if (words.size() >= piles_ || first_columns_.empty()) return words;
        const Cells cells = lined_up(words, line, last_columns_);
        return cells.empty() ? lined_up(words, line, first_columns_) : cells;
    }

    static Cells lined_up(const Cells& words, std::string_view line, const std::vector<Extent>& columns) {
        Cells cells(columns.size());
        for (const std::string_view word : words) {
            const Extent own = extent_of(word, line);
            const auto overlaps = [&](const Extent& column) {
                return column.first < own.second && own.first < column.second;
            };
            if (std::ranges::count_if(columns, overlaps) != 1) return {};
            std::string_view& cell = cells[std::ranges::find_if(columns, overlaps) - columns.begin()];
            if (!cell.empty()) return {};
            cell = word;
        }
        return cells;
    }

    std::size_t piles_;
    char separator_ = ' ';
    bool has_border_ = false;
    std::vector<Extent> first_columns_;
    std::vector<Extent> last_columns_;
};

void add_row(const Cells& cells, std::size_t depth, Columns& columns) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
        if (says_empty(cells[column])) continue;
        Row& pile = columns.piles[column];
        columns.texts[column] += fmt::format("{} ", cells[column]);
        if (pile.cards.size() != depth) {
            throw InputError(fmt::format("{} is in column {} of a table, but has no card above it; line the columns up",
                                         cells[column], column + 1));
        }
        if (cells[column].find_first_of("-[") != std::string_view::npos)
            throw InputError(in_quotes(cells[column]) +
                             " has a mark; write a face-down card as (7H), and any other bare");
        const Row card = parse_marked_pile(cells[column], pile.place);
        if (card.hidden > 0 && pile.hidden++ != std::ssize(pile.cards))
            throw InputError(
                fmt::format("{} is face down, but lies on a card that is face up; the buried cards go in the top row",
                            cells[column]));
        std::ranges::copy(card.cards, std::back_inserter(pile.cards));
    }
}

bool repeats_a_card(const Cells& cells, const std::vector<Row>& piles) {
    return std::ranges::any_of(cells, [&](std::string_view cell) {
        return !says_empty(cell) && cell.find('?') == std::string_view::npos &&
               std::ranges::any_of(
                   piles, [&](const Row& pile) { return std::ranges::count(pile.cards, parse_card(cell)) > 0; });
    });
}

}  // namespace

std::optional<Columns> columns_at(std::span<const Document::Line> lines, const TableShape& shape) {
    constexpr std::size_t longest_row = 400;
    const std::size_t piles = shape.piles();
    if (lines.front().text.size() > longest_row || piles < 2) return std::nullopt;
    RowCutter cutter(lines.front().text, piles);
    const Cells first = cutter.cut(lines.front().text);
    const bool has_heading = is_heading(first);
    const bool is_full_row =
        shape.is_written_bare && std::ranges::all_of(first, is_cell) && !std::ranges::all_of(first, says_empty);
    if (first.size() != piles || !(has_heading || is_full_row)) return std::nullopt;

    Columns columns{std::vector(piles, Row{lines.front().place}), std::vector<std::string>(piles),
                    has_heading ? 1U : 0U};
    const auto most_cards = static_cast<std::size_t>(shape.most_cards);
    std::size_t cards = 0;
    std::size_t depth = 0;
    for (; columns.lines < lines.size() && cards < most_cards; ++columns.lines) {
        const Document::Line& line = lines[columns.lines];
        if (line.text.size() > longest_row) break;
        // Markdown rules off its first row.
        if (depth <= 1 && line.text.find("---") != std::string_view::npos && is_made_of(line.text, "-|+: ")) continue;
        if (trim(line.text).empty() && cards == depth * piles) continue;
        const Cells cells = cutter.cut(line.text);
        if (cells.empty() && has_heading && cards_spelt(line.text) > 0)
            throw InputError(line.place, "these cards do not line up with the columns above them");
        if (!std::ranges::all_of(cells, is_cell) || std::ranges::all_of(cells, says_empty)) break;
        // Late in a game, a line of single cards can be a whole deal, and the next line another.
        if (depth == 1 && !has_heading && reading_at(line.place, [&] { return repeats_a_card(cells, columns.piles); }))
            break;
        reading_at(line.place, [&] { add_row(cells, depth++, columns); });
        cards += cells.size() - std::ranges::count_if(cells, says_empty);
    }
    if (!has_heading && !cutter.is_plainly_table()) {
        if (depth == 1 && cards == piles) return std::nullopt;
        if (cards == depth * piles && cards == most_cards) {
            throw InputError(
                fmt::format("these rows of {0} cards could have a pile in each column, or several piles in each row. "
                            "For columns, put the line 'P1 P2 ... P{0}' above them; for rows, put / between the piles",
                            piles));
        }
    }
    return columns;
}

}  // namespace patience::tabletop
