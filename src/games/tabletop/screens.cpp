// Lines with no labels that are the rows of a screen, on which each pile is a column.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "core/text.hpp"
#include "games/tabletop/columns.hpp"
#include "games/tabletop/formats.hpp"
#include "games/tabletop/line_text.hpp"
#include "games/tabletop/look_ahead.hpp"
#include "games/tabletop/row_text.hpp"

namespace patience::tabletop {
namespace {

/// A line of cards, and how they are spaced.
struct ScreenLine {
    std::vector<Card> cards{};
    /// Before each card, from the start of the one before or of the line. A tab or an empty cell is wide.
    std::vector<std::size_t> distances{};
    std::size_t end = 0;  ///< The lines of the file up to it.
};

std::optional<ScreenLine> screen_line(std::string_view text) {
    constexpr std::size_t longest = 400;
    constexpr std::size_t cell_width = 8;
    // A lone bar is a mark in a pile, not a rule between columns.
    if (text.size() > longest || text.find('/') != std::string_view::npos || std::ranges::count(text, '|') == 1)
        return std::nullopt;
    if (std::ranges::count(text, ':') > 1) return std::nullopt;
    const LabelledText labelled = split_label(text);
    if (labelled.label.kind == Label::Kind::number) text.remove_prefix(text.find_first_of(":.)") + 1);
    if (labelled.label.kind != Label::Kind::number && labelled.label.kind != Label::Kind::none) return std::nullopt;
    ScreenLine line;
    const char* last = text.data();
    for (const std::string_view word : split_words(text, " \t,;|+")) {
        if (says_empty(word)) continue;
        const bool opens_bracket = word.find_first_of("(<") != std::string_view::npos;
        const bool closes_bracket = word.find_first_of(")>") != std::string_view::npos;
        if (cards_spelt(word) != 1 || opens_bracket != closes_bracket) return std::nullopt;
        const std::string_view before(last, word.data());
        const auto is_separator = [](char letter) {
            return std::string_view("\t,;|").find(letter) != std::string_view::npos;
        };
        line.distances.push_back(characters_in(before).size() +
                                 cell_width * std::ranges::count_if(before, is_separator));
        line.cards.push_back(parse_marked_pile(word, {}).cards.front());
        last = word.data();
    }
    return line.cards.empty() ? std::nullopt : std::optional(line);
}

/// Whether some line leaves room for a card that is not there.
bool has_gaps(const std::vector<ScreenLine>& lines) {
    std::vector<std::size_t> indents;
    std::vector<std::size_t> steps;
    for (const ScreenLine& line : lines) {
        indents.push_back(line.distances.front());
        steps.insert(steps.end(), line.distances.begin() + 1, line.distances.end());
    }
    const auto spread = [](const std::vector<std::size_t>& values) {
        return values.empty() ? 0 : std::ranges::max(values) - std::ranges::min(values);
    };
    constexpr std::size_t room_for_a_card = 3;
    return std::max(spread(indents), spread(steps)) >= room_for_a_card;
}

/// In cards, and whatever the order of the piles.
int distance_from_fresh(std::vector<int> sizes, std::vector<int> dealt) {
    const std::size_t piles = std::max(sizes.size(), dealt.size());
    for (std::vector<int>* list : {&sizes, &dealt}) {
        list->resize(piles);
        std::ranges::sort(*list);
    }
    return std::transform_reduce(sizes.begin(), sizes.end(), dealt.begin(), 0, std::plus(),
                                 [](int one, int other) { return std::abs(one - other); });
}

/// How many more cards fit on the one before them in their line than on the one above them.
int surplus_of_runs_along(const std::vector<ScreenLine>& lines, const TableShape& shape) {
    int surplus = 0;
    for (std::size_t row = 0; row < lines.size(); ++row) {
        const std::vector<Card>& cards = lines[row].cards;
        for (std::size_t column = 0; column < cards.size(); ++column) {
            surplus += column > 0 && shape.fits(cards[column], cards[column - 1]) ? 1 : 0;
            surplus -= row > 0 && shape.fits(cards[column], lines[row - 1].cards[column]) ? 1 : 0;
        }
    }
    return surplus;
}

bool looks_like_screen(const std::vector<ScreenLine>& lines, const TableShape& shape) {
    std::vector<int> lengths;
    lengths.reserve(lines.size());
    for (const ScreenLine& line : lines) lengths.push_back(static_cast<int>(line.cards.size()));
    const auto piles = static_cast<int>(shape.piles());
    if (lines.size() < 2 || lengths == shape.dealt || std::ranges::max(lengths) > piles) return false;
    // A column has no holes, so no row of a screen is longer than the one above it.
    if (!std::ranges::is_sorted(lengths, std::greater())) return std::ranges::is_sorted(lengths) && has_gaps(lines);
    if (has_gaps(lines)) return true;
    std::vector<int> heights(lengths.front());
    for (const int length : lengths) std::for_each_n(heights.begin(), length, [](int& height) { ++height; });
    const int as_columns = distance_from_fresh(heights, shape.dealt);
    const int as_piles = distance_from_fresh(lengths, shape.dealt);
    const int runs = surplus_of_runs_along(lines, shape);
    // Piles that are far from fresh seldom stand in order of size, so then it takes more to show that they are piles.
    constexpr int far_from_fresh = 5;
    constexpr int runs_beyond_chance = 3;
    if (std::ssize(lines) == piles && as_piles >= far_from_fresh) return runs < runs_beyond_chance;
    const bool is_as_likely = lengths.front() == piles ? as_columns <= 2 * as_piles : as_columns < as_piles;
    return as_columns == 0 || (is_as_likely && runs <= 0);
}

std::vector<ScreenLine> screen_lines_at(Lines lines, const TableShape& shape) {
    std::vector<ScreenLine> screen;
    CardsSeen seen(shape.copies);
    for (std::size_t at = 0; at < lines.size() && screen.size() <= static_cast<std::size_t>(shape.most_cards); ++at) {
        const Document::Line& line = lines[at];
        // A screen may be double spaced, or ruled.
        if (is_made_of(line.text, " \t-=+|_,;\"")) continue;
        std::optional<ScreenLine> cards = reading_at(line.place, [&] { return screen_line(line.text); });
        // No screen has a bracket round several cards.
        if (!cards && line.text.find('(') != std::string_view::npos && cards_spelt(line.text) > 0) return {};
        if (!cards || !seen.add(cards->cards)) break;
        cards->end = at + 1;
        screen.push_back(*cards);
    }
    return screen;
}

bool has_rows_of_fresh_deal(const std::vector<ScreenLine>& lines, const TableShape& shape) {
    for (int row = 0; row < std::ssize(lines); ++row) {
        if (std::ssize(lines[row].cards) != std::ranges::count_if(shape.dealt, [&](int size) { return size > row; }))
            return false;
    }
    return std::ssize(lines) == shape.tallest_dealt();
}

/// If not, some card has strayed from its column.
bool could_have_grown_so(const std::vector<Row>& piles, const TableShape& shape) {
    return !shape.grows_by_building || std::ranges::all_of(piles, [&](const Row& pile) {
        for (std::size_t at = std::max(shape.tallest_dealt(), 1); at < pile.cards.size(); ++at) {
            if (!shape.fits(pile.cards[at], pile.cards[at - 1])) return false;
        }
        return true;
    });
}

}  // namespace

std::optional<Translation> screen(Lines lines, const TableShape& shape, const Layout& layout) {
    const bool is_said = layout.lines == Layout::Lines::columns;
    if (!is_said && layout.lines != Layout::Lines::unsaid) return std::nullopt;
    const std::vector<ScreenLine> rows = screen_lines_at(lines, shape);
    const bool has_pluses = !rows.empty() && lines.front().text.find('+') != std::string_view::npos;
    if (rows.empty() || !(is_said || has_pluses || looks_like_screen(rows, shape))) return std::nullopt;

    // The rows end at a mistyped card, which is then the fault to name.
    for (const Document::Line& next : lines.subspan(rows.back().end).first(rows.back().end < lines.size() ? 1 : 0)) {
        if (cards_seen_in(next.text) > 0 && next.text.find_first_of(":/|+(<") == std::string_view::npos &&
            !is_title(next.text))
            reading_at(next.place, [&] { return parse_pile(next.text); });
    }
    const bool could_be_fresh = has_rows_of_fresh_deal(rows, shape) && !has_pluses;
    std::optional<Columns> columns;
    try {
        columns = columns_at(lines, shape, Heading::not_needed);
    } catch (const InputError&) {
        if ((is_said || has_pluses) && !could_be_fresh) throw;
    }
    Translation translation{"the columns of a screen, with the buried cards in the top row", rows.back().end};
    const bool shows_gaps = has_gaps(rows) || has_pluses;
    const bool needs_gaps = !std::ranges::is_sorted(shape.dealt, std::greater());
    // Gaps that were lost, or garbled, can be put back only if the deal is fresh.
    if (could_be_fresh && (shows_gaps ? !columns && needs_gaps : is_said || !needs_gaps) &&
        !(columns && columns->marks_hidden)) {
        std::vector<Card> deck;
        for (const ScreenLine& row : rows) deck.insert(deck.end(), row.cards.begin(), row.cards.end());
        translation.add_piles(dealt_by_rows(deck, shape, lines.front().place), false);
        return translation;
    }
    // With a line for each pile, and no full row, they could be piles that someone has lined up.
    const bool could_be_piles =
        rows.size() == shape.piles() && rows.front().cards.size() < shape.piles() && !has_pluses;
    if (columns && (is_said || is_fresh(columns->piles, shape) ||
                    (shows_gaps && !could_be_piles && could_have_grown_so(columns->piles, shape)))) {
        translation.lines = columns->lines;
        translation.add_piles(columns->piles, columns->marks_hidden);
        return translation;
    }
    if (is_said)
        throw InputError("these cards do not line up as columns; remove any labels, and put each card under its pile");
    throw InputError(
        "these lines look like the rows of a screen, with a pile in each column. If so, see that each card is under "
        "its pile, and give --layout columns. If each line is a pile, give --layout piles");
}

}  // namespace patience::tabletop
