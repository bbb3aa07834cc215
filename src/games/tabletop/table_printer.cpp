#include "games/tabletop/table_printer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace patience::tabletop {
namespace {

std::string cards_text(const Row& row) {
    const std::span cards(row.cards);
    if (cards.empty()) return "-";
    return (row.hidden > 0 ? fmt::format("({}) ", to_text(cards.first(row.hidden))) : "") +
           to_text(cards.subspan(row.hidden));
}

std::vector<std::string> places_of(Table table) {
    std::vector<std::string> rows;
    const auto add = [&](std::string_view name, const auto& content, const auto& text_of) {
        if (content) rows.push_back(fmt::format("{}: {}", name, text_of(*content)));
    };
    if (table.stock) std::ranges::reverse(table.stock->cards);
    add("Base", table.base, [](Rank rank) { return to_text(rank); });
    add("Foundations", table.foundations, cards_text);
    add("Hole", table.hole, cards_text);
    add("Discards", table.discards, cards_text);
    add("Cards off", table.cards_off, std::identity());
    add("Cells", table.cells, [](const auto& cells) {
        std::string text;
        for (const std::optional<Card>& cell : cells) text += (text.empty() ? "" : " ") + (cell ? to_text(*cell) : "-");
        return text;
    });
    add("Reserve", table.reserve, cards_text);
    add("Stock", table.stock, cards_text);
    add("Waste", table.waste, cards_text);
    add("Pass", table.pass, std::identity());
    add("Redeals left", table.redeals, std::identity());
    add("Redeal seed", table.redeal_seed, [](const RedealSeed& seed) {
        return fmt::format("{}{}{}", seed.is_pysolfc ? "pysolfc " : "", seed_text(seed.seed),
                           seed.drawn > 0 ? fmt::format(" +{}", seed.drawn) : "");
    });
    if (table.marks_hidden && std::ranges::count(table.piles, 0, &Row::hidden) == std::ssize(table.piles))
        rows.emplace_back("Face down: none");
    return rows;
}

}  // namespace

std::vector<std::string> rows_of(const Table& table) {
    std::vector<std::string> rows = places_of(table);
    for (std::size_t pile = 0; pile < table.piles.size(); ++pile)
        rows.push_back(fmt::format("P{}: {}", pile + 1, cards_text(table.piles[pile])));
    return rows;
}

std::vector<std::string> rows_of(const Table& table, const SpreadShape& spread, bool lines_up) {
    std::vector<std::string> rows = rows_of(table);
    auto next = table.places.begin();
    for (std::size_t row = 0; row < spread.rows.size(); ++row) {
        std::string cards;
        for (auto column = spread.rows[row].begin(); column != spread.rows[row].end() && next != table.places.end();
             ++column, ++next) {
            constexpr std::size_t half_card = 2;
            cards.resize(lines_up && !spread.closes_up ? half_card * *column + 1 : cards.size() + 1, ' ');
            cards += next->has_value() ? to_text(next->value_or(Card())) : "--";
        }
        const int digits = lines_up && spread.rows.size() >= 10 ? 2 : 1;
        rows.push_back(spread.closes_up ? "Row:" + cards : fmt::format("Row {:{}}:{}", row + 1, digits, cards));
    }
    return rows;
}

std::vector<std::string> columns_of(const Table& table) {
    std::vector<std::string> lines{fmt::format("{}", fmt::join(places_of(table), "    ")), ""};
    for (std::size_t pile = 0; pile < table.piles.size(); ++pile) {
        const std::vector<Card>& cards = table.piles[pile].cards;
        lines.resize(std::max(lines.size(), 2 + std::max<std::size_t>(cards.size(), 1)));
        const auto put = [&](std::size_t line, const std::string& cell) {
            constexpr std::size_t width = 4;
            lines[line].resize(width * pile, ' ');
            lines[line] += cell;
        };
        put(1, fmt::format("P{}", pile + 1));
        if (cards.empty()) put(2, "-");
        for (std::size_t depth = 0; depth < cards.size(); ++depth) put(2 + depth, to_text(cards[depth]));
    }
    return lines;
}

std::string piles_line(const Table& table) {
    std::string text;
    for (const Row& pile : table.piles) text += (text.empty() ? "" : " / ") + cards_text(pile);
    return text;
}

}  // namespace patience::tabletop
