#include "games/indefatigable/rules/deal_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/indefatigable/rules/notation.hpp"

namespace patience::indefatigable {
namespace {

using Cells = std::vector<std::string_view>;

bool is_vacant(std::string_view cell) {
    return is_made_of(cell, "-[] ") || says_empty(cell);
}

bool is_cell(std::string_view cell) {
    return is_vacant(cell) ||
           (cards_seen_in(cell) == 1 && characters_in(cell).size() <= 5 && cell.find('/') == std::string_view::npos);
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
    explicit RowCutter(std::string_view first) {
        if (const std::size_t mark = trim(first).find_first_of("|\t,;"); mark != std::string_view::npos) {
            separator_ = trim(first)[mark];
            has_border_ = separator_ == '|' && trim(first).starts_with('|');
            return;
        }
        for (const std::string_view word : split_words(first, " ")) columns_.push_back(extent_of(word, first));
    }

    bool is_plainly_table() const { return separator_ == '|' || separator_ == '\t'; }

    /// Empty if the line does not fit.
    Cells cut(std::string_view line) const {
        Cells cells = separator_ == ' '
                          ? cut_by_place(line)
                          : split(has_border_ ? trim(line).substr(trim(line).empty() ? 0 : 1) : line, separator_);
        for (std::string_view& cell : cells) cell = trim(cell);
        while (cells.size() > pile_count && cells.back().empty()) cells.pop_back();
        if (cells.size() > pile_count) std::erase(cells, "");
        return cells.size() <= pile_count ? cells : Cells();
    }

private:
    using Extent = std::pair<std::size_t, std::size_t>;

    static Extent extent_of(std::string_view word, std::string_view line) {
        const std::size_t start = characters_in(line.substr(0, word.data() - line.data())).size();
        return {start, start + characters_in(word).size()};
    }

    /// A full row needs no alignment. In any other, each card must stand under just one column.
    Cells cut_by_place(std::string_view line) const {
        Cells words = split_words(line, " ");
        if (words.size() >= pile_count || columns_.size() != pile_count) return words;
        Cells cells(pile_count);
        for (const std::string_view word : words) {
            const Extent own = extent_of(word, line);
            const auto overlaps = [&](const Extent& column) {
                return column.first < own.second && own.first < column.second;
            };
            if (std::ranges::count_if(columns_, overlaps) != 1) return {};
            std::string_view& cell = cells[std::ranges::find_if(columns_, overlaps) - columns_.begin()];
            if (!cell.empty()) return {};
            cell = word;
        }
        return cells;
    }

    char separator_ = ' ';
    bool has_border_ = false;
    std::vector<Extent> columns_;
};

void add_row(const Cells& cells, std::size_t depth, Piles& piles) {
    for (std::size_t pile = 0; pile < cells.size(); ++pile) {
        if (is_vacant(cells[pile])) continue;
        if (piles[pile].size() != depth) {
            throw InputError(fmt::format("{} is in column {} of a table, but has no card above it; line the columns up",
                                         cells[pile], pile + 1));
        }
        piles[pile].push_back(parse_card(cells[pile]));
    }
}

bool repeats_a_card(const Cells& cells, const Piles& piles) {
    return std::ranges::any_of(cells, [&](std::string_view cell) {
        return !is_vacant(cell) && std::ranges::any_of(piles, [&](const auto& pile) {
            return std::ranges::count(pile, parse_card(cell)) > 0;
        });
    });
}

}  // namespace

std::optional<DealTable> table_at(std::span<const Document::Line> lines) {
    constexpr std::size_t longest_row = 200;
    if (lines.front().text.size() > longest_row) return std::nullopt;
    const RowCutter cutter(lines.front().text);
    const Cells first = cutter.cut(lines.front().text);
    const bool has_heading = is_heading(first);
    if (first.size() != pile_count || !(has_heading || std::ranges::all_of(first, is_cell)) ||
        std::ranges::all_of(first, is_vacant))
        return std::nullopt;

    DealTable table{Piles(pile_count), has_heading ? 1U : 0U};
    std::size_t cards = 0;
    std::size_t depth = 0;
    for (; table.lines < lines.size() && cards < cards_in_play; ++table.lines) {
        const Document::Line& line = lines[table.lines];
        if (line.text.size() > longest_row) break;
        // Markdown rules off its first row.
        if (depth <= 1 && line.text.find("---") != std::string_view::npos && is_made_of(line.text, "-|+: ")) continue;
        const Cells cells = cutter.cut(line.text);
        const bool is_fresh_so_far = cards == depth * pile_count;
        if (trim(line.text).empty() && is_fresh_so_far) continue;
        if (!std::ranges::all_of(cells, is_cell) || std::ranges::all_of(cells, is_vacant)) break;
        // Late in a game, a line of single cards can be a whole deal, and the next line another.
        if (depth == 1 && !has_heading && reading_at(line.place, [&] { return repeats_a_card(cells, table.piles); }))
            break;
        reading_at(line.place, [&] { add_row(cells, depth++, table.piles); });
        cards += cells.size() - std::ranges::count_if(cells, is_vacant);
    }
    if (!has_heading && !cutter.is_plainly_table()) {
        if (depth == 1 && cards == pile_count) return std::nullopt;
        if (cards == depth * pile_count && cards == cards_in_play) {
            throw InputError(
                "four rows of 12 cards could have a pile in each column, or three piles in each row. For columns, put "
                "the line 'P1 P2 ... P12' above them; for rows, put / between the piles");
        }
    }
    return table;
}

}  // namespace patience::indefatigable
