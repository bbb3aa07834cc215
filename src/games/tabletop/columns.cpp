#include "games/tabletop/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/tabletop/row_text.hpp"

namespace patience::tabletop {
namespace {

using Cells = std::vector<std::string_view>;

std::string_view without_plus(std::string_view cell) {
    return cell.substr(cell.starts_with('+') ? 1 : 0);
}

/// Without the quotes and the empty cells that a spreadsheet may have added.
std::string_view content_of(std::string_view line) {
    line = line.substr(0, line.find_last_not_of(" \t,;\"") + 1);
    return line.substr(line.starts_with('"') && std::ranges::count(line, '"') == 1 ? 1 : 0);
}

bool is_cell(std::string_view cell) {
    constexpr std::size_t longest = 7;
    cell = without_plus(cell);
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
    RowCutter(std::string_view first, std::size_t piles, Heading heading)
        : piles_(piles), may_start_with_gaps_(heading == Heading::not_needed) {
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
        if (cells.size() > piles_ && !may_start_with_gaps_) std::erase(cells, "");
        if (may_start_with_gaps_ && !cells.empty() && cells.size() < piles_) cells.resize(piles_);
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
        Cells words;
        for (std::string_view word : split_words(line, " ")) {
            for (std::size_t plus = word.find('+', 1); plus != std::string_view::npos; plus = word.find('+', 1)) {
                words.push_back(word.substr(0, plus));
                word.remove_prefix(plus);
            }
            words.push_back(word);
        }
        if (may_start_with_gaps_ && first_columns_.empty() && words.size() < piles_) find_columns(words, line);
        if (words.size() == piles_) {
            std::vector<Extent>& columns = first_columns_.empty() ? first_columns_ : last_columns_;
            columns.clear();
            for (const std::string_view word : words) columns.push_back(extent_of(word, line));
        }
        if (words.size() >= piles_ || first_columns_.empty()) return words;
        const Cells cells = lined_up(words, line, last_columns_);
        return cells.empty() ? lined_up(words, line, first_columns_) : cells;
    }

    /// Of a first row that has nothing for its empty piles: wherever there is room for a card, there is one.
    void find_columns(const Cells& words, std::string_view line) {
        std::vector<Extent> cards;
        for (const std::string_view word : words) cards.push_back(extent_of(word, line));
        std::size_t pitch = line.size() + 1;
        for (std::size_t card = 1; card < cards.size(); ++card)
            pitch = std::min(pitch, cards[card].second - cards[card - 1].second);
        for (std::size_t card = 0; card < cards.size(); ++card) {
            const std::size_t gaps = card == 0 ? cards[0].first / pitch
                                               : (cards[card].second - cards[card - 1].second + pitch / 2) / pitch - 1;
            const std::size_t spare = piles_ - first_columns_.size() - (cards.size() - card);
            first_columns_.resize(first_columns_.size() + std::min(gaps, spare));
            first_columns_.push_back(cards[card]);
        }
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
    bool may_start_with_gaps_;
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
        const Row card = parse_marked_pile(without_plus(cells[column]), pile.place);
        if (card.hidden > 0 && pile.hidden++ != std::ssize(pile.cards))
            throw InputError(
                fmt::format("{} is face down, but lies on a card that is face up; the buried cards go in the top row",
                            cells[column]));
        std::ranges::copy(card.cards, std::back_inserter(pile.cards));
    }
}

bool has_plus(const std::string& text) {
    return text.find('+') != std::string::npos;
}

/// Once every pile has a face-up card, a blank line may part the piles from a stock.
bool is_last_of_print(const Columns& columns) {
    return std::ranges::all_of(columns.texts, has_plus);
}

void mark_face_down(Columns& columns) {
    const bool marks_face_up = std::ranges::any_of(columns.texts, has_plus);
    for (std::size_t column = 0; marks_face_up && column < columns.piles.size(); ++column) {
        Row& pile = columns.piles[column];
        std::string& text = columns.texts[column];
        pile.hidden = static_cast<int>(cards_spelt(text.substr(0, text.find('+'))));
        if (pile.hidden + std::ranges::count(text, '+') != std::ssize(pile.cards))
            throw InputError(fmt::format("in column {}, a card with no + lies on one that is face up", column + 1));
        std::erase(text, '+');
    }
    columns.marks_hidden =
        marks_face_up || std::ranges::count(columns.piles, 0, &Row::hidden) < std::ssize(columns.piles);
}

bool repeats_a_card(const Cells& cells, const std::vector<Row>& piles) {
    return std::ranges::any_of(cells, [&](std::string_view cell) {
        return !says_empty(cell) && cell.find('?') == std::string_view::npos &&
               std::ranges::any_of(
                   piles, [&](const Row& pile) { return std::ranges::count(pile.cards, parse_card(cell)) > 0; });
    });
}

}  // namespace

std::optional<Columns> columns_at(std::span<const Document::Line> lines, const TableShape& shape, Heading heading) {
    constexpr std::size_t longest_row = 400;
    const std::size_t piles = shape.piles();
    if (lines.front().text.size() > longest_row || piles < 2) return std::nullopt;
    const bool are_expected = heading == Heading::not_needed;
    const auto text_of = [&](const Document::Line& line) { return are_expected ? content_of(line.text) : line.text; };
    RowCutter cutter(text_of(lines.front()), piles, heading);
    const Cells first = cutter.cut(text_of(lines.front()));
    const bool has_heading = is_heading(first);
    const bool is_full_row = (shape.is_written_bare || are_expected) && std::ranges::all_of(first, is_cell) &&
                             !std::ranges::all_of(first, says_empty);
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
        if (trim(line.text).empty() && cards == depth * piles && !is_last_of_print(columns)) continue;
        const Cells cells = cutter.cut(text_of(line));
        if (cells.empty() && (has_heading || are_expected) && cards_spelt(line.text) > 0)
            throw InputError(line.place, "these cards do not line up with the columns above them");
        if (!std::ranges::all_of(cells, is_cell) || std::ranges::all_of(cells, says_empty)) break;
        // Late in a game, a line of single cards can be a whole deal, and the next line another.
        if (depth == 1 && !has_heading && !are_expected &&
            reading_at(line.place, [&] { return repeats_a_card(cells, columns.piles); }))
            break;
        reading_at(line.place, [&] { add_row(cells, depth++, columns); });
        cards += cells.size() - std::ranges::count_if(cells, says_empty);
    }
    mark_face_down(columns);
    if (!has_heading && !are_expected && !cutter.is_plainly_table()) {
        if (depth == 1 && cards == piles) return std::nullopt;
        if (cards == depth * piles && cards == most_cards) {
            throw InputError(
                fmt::format("these rows of {0} cards could have a pile in each column, or several piles in each row. "
                            "For columns, give --layout columns, or put the line 'P1 P2 ... P{0}' above them; for "
                            "rows, put / between the piles",
                            piles));
        }
    }
    return columns;
}

}  // namespace patience::tabletop
