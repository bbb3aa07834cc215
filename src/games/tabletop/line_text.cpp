#include "games/tabletop/line_text.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"

namespace patience::tabletop {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// In a row of a spreadsheet, the cell that holds a whole deal; otherwise the line itself.
std::string_view deal_cell(std::string_view line, const TableShape& shape) {
    const auto is_deal = [&](std::string_view cell) {
        return std::ranges::count(cell, '/') >= std::max<std::ptrdiff_t>(std::ssize(shape.dealt) - 1, 3);
    };
    const auto has_cards = [](std::string_view cell) {
        return cell.find('/') != nowhere ? std::ranges::count(cell, '/') > 2 : cards_spelt(cell) > 0;
    };
    for (const char separator : {'\t', ',', ';'}) {
        const std::vector<std::string_view> cells = split(line, separator);
        const auto deal = std::ranges::find_if(cells, is_deal);
        if (cells.size() > 1 && deal != cells.end() && std::ranges::count_if(cells, has_cards) == 1) return trim(*deal);
    }
    return line;
}

bool is_pile(const LabelledText& row) {
    return row.label.kind != Label::Kind::place;
}

std::vector<LabelledText> rows_between_marks(std::string_view line, const TableShape& shape) {
    std::vector<LabelledText> rows;
    for (const std::string_view part : split(line, '/')) {
        for (const std::string_view text : split(part, '|')) rows.push_back(split_label(text));
    }
    // A blank at either end is an empty pile only if the deal needs it.
    const auto is_border = [&](const LabelledText& row) {
        return row.label.kind == Label::Kind::none && is_made_of(row.rest, " \t,;\"'") &&
               std::cmp_not_equal(std::ranges::count_if(rows, is_pile), shape.piles());
    };
    if (is_border(rows.back())) rows.pop_back();
    if (rows.size() > 1 && is_border(rows.front())) rows.erase(rows.begin());
    if (rows.size() != 2 || rows[1].label.kind != Label::Kind::none || (shape.piles() <= 2 && is_pile(rows[0])))
        return rows;
    if (rows[0].rest.empty() && !shape.hides_cards) return {{rows[0].label, rows[1].rest}};
    if (shape.is_written_bare && is_pile(rows[0])) return rows;
    throw InputError(
        "a bar or a slash here could part two piles, or face-down cards from face-up ones. Give each pile a line of "
        "its own, from its buried card, with face-down cards in brackets, as in (7H 2S) 9D");
}

/// Of all the piles, where commas, tabs or spaces part them; otherwise empty.
std::vector<LabelledText> piles_between_gaps(std::string_view text, const TableShape& shape) {
    for (const std::string_view separator : {";", "\t", ",", " \t"}) {
        const std::vector<std::string_view> pieces = split_words(text, separator);
        const auto is_one_card = [](std::string_view piece) { return cards_spelt(piece) == 1; };
        const auto has_several = [](std::string_view piece) { return cards_spelt(piece) > 1; };
        if (pieces.size() != shape.piles() || std::ranges::all_of(pieces, is_one_card)) continue;
        if (!shape.is_written_bare && 2 * std::ranges::count_if(pieces, has_several) <= std::ssize(pieces)) continue;
        std::vector<LabelledText> piles;
        piles.reserve(pieces.size());
        for (const std::string_view piece : pieces) piles.push_back({{}, trim(piece)});
        return piles;
    }
    return {};
}

}  // namespace

bool is_empty_row(std::string_view line) {
    return is_made_of(line, " \t,;\"");
}

bool is_ruling(std::string_view line) {
    return is_empty_row(line) || (line.size() > 2 && is_made_of(line, "-=_*~")) ||
           (line.find("---") != nowhere && is_made_of(line, "-|+: "));
}

std::string section_named_by(std::string_view line) {
    const std::vector<std::string_view> words = split_words(line, "-");
    return line.starts_with("---") && words.size() == 1 ? to_lower(trim(words.front())) : "";
}

bool is_title(std::string_view line) {
    constexpr std::ptrdiff_t most_cards = 7;
    constexpr std::ptrdiff_t most_short_words = 24;
    constexpr std::ptrdiff_t most_slashes = 6;
    if (std::cmp_greater(cards_seen_in(line), most_cards) || line.find("??") != nowhere) return false;
    // A game and its changed rules, which can have many numbers and slashes.
    if (line.find(" with ") == line.find(' ') && line.find(" = ") != nowhere) return true;
    const std::size_t colon = line.find(':');
    const std::string_view start = line.substr(0, colon == nowhere ? line.find_first_of("/|") : colon + 1);
    if (colon != nowhere && cards_seen_in(start) > 2) return false;
    const LabelledText first = split_label(start);
    const std::string_view rest = colon == nowhere && first.label.kind == Label::Kind::none
                                      ? line
                                      : trim(line.substr(start.size() - first.rest.size()));
    if (first.label.kind == Label::Kind::place || first.label.kind == Label::Kind::pile) return false;
    if (rest.empty()) return first.label.kind == Label::Kind::other;
    const std::vector<std::string_view> words = split_words(rest, " \t,;/|-\"'[]()<>");
    const auto is_short = [](std::string_view word) { return word.size() <= 3; };
    const auto is_cards = [](std::string_view word) { return cards_spelt(word) > 0; };
    return !words.empty() && !says_empty(rest) && std::ranges::count_if(words, is_short) <= most_short_words &&
           std::ranges::count(rest, '/') <= most_slashes &&
           2 * std::ranges::count_if(words, is_cards) <= std::ssize(words);
}

LineRows rows_in(std::string_view line, const TableShape& shape) {
    line = deal_cell(line, shape);
    const std::size_t mark = line.find_first_of("/|");
    const std::size_t redeals = to_lower(line).find("redeals left:");
    if (mark == nowhere && redeals != nowhere && redeals > 0)
        return {{split_label(line.substr(0, redeals)), split_label(line.substr(redeals))}};
    const bool lists_foundations =
        to_lower(line.substr(0, 5)) == "found" && std::ranges::count(line, ':') <= 1 &&
        std::cmp_less(split_words(line, "/|").size(), std::min<std::size_t>(shape.piles(), 9));
    if (mark != nowhere && !lists_foundations) return {rows_between_marks(line, shape)};

    const LabelledText row = split_label(line);
    if (!is_pile(row) || row.label.kind == Label::Kind::pile) return {{row}};
    if (std::vector<LabelledText> piles = piles_between_gaps(row.rest, shape); !piles.empty()) return {piles};
    const auto size = static_cast<int>(cards_seen_in(row.rest));
    const bool is_whole_deal = shape.piles() > 1 && size > shape.most_cards - std::max(shape.tallest_dealt(), 4);
    return {{row}, is_whole_deal};
}

}  // namespace patience::tabletop
