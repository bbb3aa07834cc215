#include "games/peg/text/diagram_labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/text.hpp"

namespace patience::peg {
namespace {

constexpr std::string_view label_ends = " \t,;|:";

using Rows = std::span<const TextRow>;

bool has_digits(Rows rows) {
    return std::ranges::any_of(rows,
                               [](const TextRow& row) { return row.text.find_first_of("012") != std::string::npos; });
}

bool is_all_symbols(std::string_view text, const Symbols& symbols) {
    return std::ranges::all_of(cells_in(text),
                               [&](std::string_view cell) { return std::ranges::count(symbols, cell) > 0; });
}

/// "a b c d", "abcd", "1 2 3 4" or "0 1 2 3".
bool counts_columns(std::string_view line) {
    std::string run = to_lower(line);
    std::erase_if(run, [](char letter) { return punctuation.find(letter) != std::string_view::npos; });
    std::string numbers;
    for (std::size_t number = run.starts_with('0') ? 0 : 1; numbers.size() < run.size(); ++number)
        numbers += std::to_string(number);
    return run.size() > 1 && (alphabet.starts_with(run) || run == numbers);
}

/// The rows without their labels, if their first words count up or down from 0 or 1, or from a.
std::optional<std::vector<TextRow>> without_row_labels(Rows rows, const Symbols& symbols) {
    const auto blanked_by = [&](const auto& label_of) -> std::optional<std::vector<TextRow>> {
        std::vector<TextRow> blanked(rows.begin(), rows.end());
        bool could_be_cells = true;
        bool is_repeated = true;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const std::string label = label_of(index);
            const std::vector<std::string_view> words = split_words(rows[index].text, label_ends);
            if (words.empty() || to_lower(words.front()) != label) return std::nullopt;
            could_be_cells &= is_all_symbols(words.front(), symbols);
            is_repeated &= words.size() > 2 && words.back() == words.front();
            std::string& text = blanked[index].text;
            const std::size_t start = words.front().data() - rows[index].text.data();
            const std::size_t length = label.size() + (text[start + label.size()] == ':' ? 1 : 0);
            text.replace(start, length, length, ' ');
        }
        for (std::size_t index = 0; is_repeated && index < rows.size(); ++index) {
            std::string& text = blanked[index].text;
            text.erase(text.find_last_not_of(label_ends) + 1 - label_of(index).size());
        }
        // Rows such as "1 1 0" and "2 1 1" are cells.
        const bool has_cells =
            std::ranges::any_of(blanked, [](const TextRow& row) { return !cells_in(row.text).empty(); });
        return has_cells && !(could_be_cells && has_digits(blanked)) ? std::optional(blanked) : std::nullopt;
    };
    for (const std::size_t least : {1, 0}) {
        if (auto up = blanked_by([&](std::size_t row) { return std::to_string(least + row); })) return up;
        if (auto down = blanked_by([&](std::size_t row) { return std::to_string(least + rows.size() - 1 - row); }))
            return down;
    }
    return blanked_by([](std::size_t row) { return std::string(1, alphabet[row % alphabet.size()]); });
}

/// "7", "4 4" or "4x4".
std::vector<std::string_view> sizes_in(std::string_view line) {
    std::vector<std::string_view> numbers = split_words(line, " \t,;xX");
    const auto is_size = [](std::string_view word) {
        return is_digits(word) && word.size() <= 2 && word.front() != '0';
    };
    const bool fits =
        numbers.size() <= 2 && std::ranges::all_of(numbers, is_size) && is_digits(trim(line).substr(0, 1));
    return fits ? numbers : std::vector<std::string_view>();
}

}  // namespace

bool remove_labels(DiagramRows& diagram, const Symbols& symbols, const Document& document) {
    std::vector<TextRow>& rows = diagram.rows;
    const auto cannot_be_cells = [&](const TextRow& row, Rows others) {
        if (!is_all_symbols(row.text, symbols)) return true;
        const auto blanked = without_row_labels(others, symbols);
        return has_digits({&row, 1}) && !has_digits(blanked ? Rows(*blanked) : others);
    };

    std::optional<TextRow> size_line;
    if (rows.size() > 1 && !sizes_in(rows[0].text).empty() && !counts_columns(rows[0].text) &&
        !without_row_labels(rows, symbols) && cannot_be_cells(rows[0], Rows(rows).subspan(1))) {
        size_line = rows[0];
        rows.erase(rows.begin());
    }
    if (rows.size() > 1 && counts_columns(rows[0].text) && cannot_be_cells(rows[0], Rows(rows).subspan(1))) {
        diagram.heading = rows[0].text;
        rows.erase(rows.begin());
    }
    if (rows.size() > 1 && counts_columns(rows.back().text) &&
        cannot_be_cells(rows.back(), Rows(rows).first(rows.size() - 1)))
        rows.pop_back();

    if (size_line) {
        const Place place{document.origin, size_line->line};
        if (std::ranges::count(sizes_in(size_line->text), std::to_string(rows.size())) == 0) {
            throw InputError(place, fmt::format("{} seems to give the board's size, but {} it; correct it or remove it",
                                                in_quotes(trim(size_line->text)),
                                                counted(rows.size(), "row follows", "rows follow")));
        }
        document.remarks.add(place,
                             fmt::format("passed over {} as the board's size", in_quotes(trim(size_line->text))));
    }
    const auto blanked = without_row_labels(rows, symbols);
    if (!blanked) return false;
    if (split_words(rows[0].text, label_ends).front() != "1")
        document.remarks.add({document.origin, rows[0].line},
                             "passed over the rows' labels: here, rows count from 1 at the top, and columns from a");
    rows = *blanked;
    return true;
}

}  // namespace patience::peg
