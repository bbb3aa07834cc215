// The tables that other Klondike solvers print.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "games/tabletop/columns.hpp"
#include "games/tabletop/formats.hpp"
#include "games/tabletop/line_text.hpp"

namespace patience::tabletop {
namespace {

LabelledText row_on(const Document::Line& line) {
    return reading_at(line.place, [&] { return split_label(line.text.substr(0, longest_line)); });
}

Row cards_on(const Document::Line& line, std::string_view text) {
    return {line.place, reading_at(line.place, [&] { return parse_pile(text); })};
}

// sigoden/klondike has "Tableau3: 3S8D|TC", and leaves out whatever is empty.

bool is_tableau(const Label& label) {
    return label.word == "tableau" && label.number && label.is_run_together;
}

/// Its rows, up to the last, which is the number of cards that are turned.
Lines block_with_bars(Lines lines) {
    std::set<std::pair<std::string, int>> seen;
    std::size_t size = 0;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (at > 0 && is_ruling(lines[at].text)) continue;
        if (lines[at].text.find('/') != std::string_view::npos || std::ranges::count(lines[at].text, ':') != 1) break;
        const Label label = row_on(lines[at]).label;
        const bool belongs = is_tableau(label) || (label.word == "foundation" && label.number) ||
                             label.word == "stock" || label.word == "waste" || label.word == "drawcount";
        if (!belongs || !seen.emplace(label.word, label.number.value_or(0)).second) break;
        size = at + 1;
        if (label.word == "drawcount" && at > 0) break;
    }
    return lines.first(size);
}

void check_draw_count(const Document::Line& line, const TableShape& shape) {
    const std::string count(trim(blanked(row_on(line).rest, ",;\"")));
    if (count == std::to_string(shape.draw)) return;
    if (!is_digits(count)) throw InputError(line.place, in_quotes(count) + " is not a number of cards");
    throw InputError(line.place,
                     fmt::format("this table is of a game that turns {0} at a time, and this game turns {1}. "
                                 "Give --set rules.draw={0}, or correct this line",
                                 count, shape.draw));
}

// MinimalKlondike has the waste's top card and the foundations under the letters A to E, and the piles under F to L.

bool has_letters(const Document::Line& line, std::string_view letters) {
    constexpr std::size_t longest = 60;
    if (line.text.size() > longest) return false;
    std::string own = blanked(line.text, ",;\t\"");
    std::erase(own, ' ');
    return own == letters;
}

/// The cards of the lines from `next` on, for as long as each has a "+", or each has none.
Row wrapped_cards(Lines lines, std::size_t& next, bool are_face_up) {
    Row row{lines[std::min(next, lines.size() - 1)].place};
    for (; next < lines.size(); ++next) {
        const std::string cards = blanked(lines[next].text, "+");
        if (cards_spelt(cards) == 0 || (cards != lines[next].text) != are_face_up) break;
        std::ranges::copy(parse_pile(cards), std::back_inserter(row.cards));
    }
    std::ranges::reverse(row.cards);
    return row;
}

// Klondike-Solver numbers its rows: the waste is 0, the piles follow, and then the stock and the foundations.

constexpr int row_of_stock = 8;
constexpr int last_row = 12;

/// By their numbers, or else from 1.
std::map<int, const Document::Line*> pile_lines_at(Lines lines, const TableShape& shape) {
    std::map<int, const Document::Line*> found;
    for (const Document::Line& line :
         lines.first(std::min<std::size_t>(lines.size(), std::max<std::size_t>(last_row + 1, shape.piles())))) {
        if (line.text.find_first_of("/|") != std::string_view::npos || std::ranges::count(line.text, ':') > 1 ||
            is_ruling(line.text))
            break;
        const auto [label, rest] = row_on(line);
        const int previous = found.empty() ? -1 : found.rbegin()->first;
        const int number = label.number.value_or(std::max(previous, 0) + 1);
        const bool is_numbered_row = label.kind == Label::Kind::number && shape.is_klondikes();
        if (label.kind == Label::Kind::place || label.kind == Label::Kind::other || number <= previous ||
            number > (is_numbered_row ? last_row : static_cast<int>(shape.piles())) ||
            (cards_spelt(rest) == 0 && !says_empty(rest)))
            break;
        found[number] = &line;
    }
    return found;
}

/// A slip of the shift key could look like a mark, so the face-down cards must be just those that play could leave.
bool could_be_played(const std::vector<Row>& piles, const TableShape& shape) {
    if (std::ranges::equal(piles, shape.dealt_hidden, {}, &Row::hidden) && is_fresh(piles, shape)) return true;
    for (std::size_t pile = 0; pile < piles.size(); ++pile) {
        const auto face_up_end = piles[pile].cards.rend() - piles[pile].hidden;
        if (!shape.grows_by_building || piles[pile].hidden > shape.dealt_hidden[pile] ||
            std::adjacent_find(piles[pile].cards.rbegin(), face_up_end, std::not_fn(shape.fits)) != face_up_end)
            return false;
    }
    return true;
}

}  // namespace

std::optional<Translation> rows_with_bars(Lines lines, const TableShape& shape, const Layout& /*layout*/) {
    constexpr std::size_t most_rows_before_piles = 8;
    const auto has_bar = [](const Document::Line& line) { return line.text.find('|') != std::string_view::npos; };
    if (shape.draw == 0 ||
        std::ranges::none_of(lines.first(std::min(lines.size(), 2 * most_rows_before_piles)), has_bar))
        return std::nullopt;
    const Lines block = block_with_bars(lines);
    const auto shows_it = [](const Document::Line& line) {
        return is_tableau(row_on(line).label) && std::ranges::count(line.text, '|') == 1;
    };
    if (std::ranges::none_of(block, shows_it)) return std::nullopt;
    Translation translation{"sigoden/klondike's print, in which the stock's next card is last", block.size()};
    std::vector piles(shape.piles(), Row{lines.front().place});
    Row foundations{lines.front().place};
    for (const Document::Line& line : block) {
        if (is_ruling(line.text)) continue;
        const auto [label, rest] = row_on(line);
        if (label.word == "drawcount") {
            check_draw_count(line, shape);
            continue;
        }
        const Row row = cards_on(line, blanked(rest, "|"));
        if (label.word == "stock" || label.word == "waste")
            translation.add(label.word == "stock" ? "Stock" : "Waste", row);
        if (label.word == "foundation" && !row.cards.empty()) foundations.cards.push_back(row.cards.back());
        if (!is_tableau(label)) continue;
        const std::size_t pile = label.number.value_or(0) - 1;
        if (pile >= piles.size())
            throw InputError(line.place, fmt::format("this game has {}", counted(piles.size(), "pile")));
        if (!row.cards.empty() && std::ranges::count(rest, '|') != 1)
            throw InputError(line.place, "this pile needs one bar, between its face-down and its face-up cards");
        piles[pile] = row;
        piles[pile].hidden = static_cast<int>(cards_on(line, rest.substr(0, rest.find('|'))).cards.size());
    }
    translation.add("Foundations", foundations);
    translation.add_piles(piles, true);
    return translation;
}

std::optional<Translation> lettered_screen(Lines lines, const TableShape& shape, const Layout& /*layout*/) {
    if (!shape.is_klondikes() || lines.size() < 4 || !has_letters(lines[0], "ABCDE")) return std::nullopt;
    const std::size_t heading = has_letters(lines[1], "FGHIJKL") ? 1 : 2;
    if (!has_letters(lines[heading], "FGHIJKL")) return std::nullopt;
    const std::optional<Columns> columns = columns_at(lines.subspan(heading + 1), shape, Heading::not_needed);
    if (!columns) throw InputError(lines[heading].place, "the cards under these letters are not in columns");
    std::size_t next = heading + 1 + columns->lines;
    if (next < lines.size() && is_ruling(lines[next].text)) ++next;
    const Row stock = wrapped_cards(lines, next, false);
    Row waste = wrapped_cards(lines, next, true);
    Row foundations = cards_on(lines[1], heading == 1 ? "" : blanked(lines[1].text, "+"));
    constexpr std::size_t column_of_foundations = 6;
    const bool has_waste =
        lines[1].text.find_first_not_of(" +\"") < column_of_foundations && lines[1].text.find_first_of(",;\t") != 0;
    if (!foundations.cards.empty() && has_waste) {
        waste.cards.push_back(foundations.cards.front());
        foundations.cards.erase(foundations.cards.begin());
    }
    Translation translation{"MinimalKlondike's print", next};
    translation.add("Foundations", foundations);
    translation.add("Stock", stock);
    translation.add("Waste", waste);
    translation.add_piles(columns->piles, columns->marks_hidden);
    return translation;
}

std::optional<Translation> piles_from_the_top(Lines lines, const TableShape& shape, const Layout& layout) {
    // Files can have millions of deals, and most have no sign of this.
    const auto may_have_sign = [](const Document::Line& line) {
        return line.text.find_first_of("-?shcd") != std::string_view::npos ||
               line.text.find("0:") != std::string_view::npos;
    };
    if (!shape.hides_cards || layout.lines == Layout::Lines::columns ||
        std::ranges::none_of(lines.first(std::min(lines.size(), shape.piles())), may_have_sign))
        return std::nullopt;
    const std::map<int, const Document::Line*> rows = pile_lines_at(lines, shape);
    const auto has_dashes = [](const auto& row) {
        return dash_of_face_down(row_on(*row.second).rest) != std::string_view::npos;
    };
    const bool is_dashed = std::ranges::any_of(rows, has_dashes);
    const bool is_whole_print = shape.is_klondikes() && rows.contains(row_of_stock) && (rows.contains(0) || is_dashed);
    const bool is_numbered = !rows.empty() && row_on(*rows.begin()->second).label.number.has_value();
    if (!is_whole_print && (rows.contains(0) || (rows.size() != shape.piles() && !(is_dashed && is_numbered))))
        return std::nullopt;

    Translation translation{is_whole_print ? "Klondike-Solver's print, in which each pile starts with its top card"
                                           : "piles that start with their top cards, as their face-down cards are last",
                            rows.size(),
                            {},
                            true};
    const bool is_sure = is_whole_print || is_dashed;
    if (!is_sure && layout.lines == Layout::Lines::piles && !layout.is_top_first) return std::nullopt;
    std::vector piles(shape.piles(), Row{lines.front().place});
    Row foundations{lines.front().place};
    for (const auto& [number, line] : rows) {
        const std::string_view text = row_on(*line).rest;
        if (!is_sure && !could_be_from_top(text)) return std::nullopt;
        const Place& place = line->place;
        const Row row = reading_at(place, [&] { return parse_pile_from_top(text, place); });
        if (number == 0 || (is_whole_print && number == row_of_stock)) {
            translation.add(number == 0 ? "Waste" : "Stock", row);
        } else if (std::cmp_less_equal(number, piles.size())) {
            piles[number - 1] = row;
        } else if (!row.cards.empty()) {
            foundations.cards.push_back(row.cards.back());
        }
    }
    if (!is_sure && (std::ranges::count(piles, 0, &Row::hidden) == std::ssize(piles) || !could_be_played(piles, shape)))
        return std::nullopt;
    if (!foundations.cards.empty()) translation.add("Foundations", foundations);
    translation.add_piles(piles, true);
    return translation;
}

}  // namespace patience::tabletop
