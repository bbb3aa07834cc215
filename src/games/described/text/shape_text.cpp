#include "games/described/text/shape_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/cards.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace patience::described {

namespace {

/// Only dots give room, so spaces that seem to give some are refused.
std::vector<std::string_view> rows_of(std::string_view picture) {
    std::vector<std::string_view> rows;
    std::set<std::string_view> indents;
    for (const std::string_view line : split_words(picture, "\r\n")) {
        if (!trim(line).empty()) indents.insert(line.substr(0, line.find_first_not_of(" \t")));
        for (const std::string_view row : split_words(line, "/,")) {
            if (!trim(row).empty()) rows.push_back(trim(row));
        }
    }
    if (rows.empty() || indents.size() > 1 ||
        !std::ranges::all_of(rows, [](std::string_view row) { return is_made_of(row, "o."); }))
        throw InputError(
            R"(draw each row with an o for a card and dots, not spaces, for the room beside it, as in "..o/.o.o/o.o.o")");
    return rows;
}

Shape parse_shape(std::string_view picture) {
    constexpr std::size_t widest = 2 * deck_size;
    const std::string text = to_lower(picture);
    if (trim(text) == "none") return {};
    const std::vector<std::string_view> rows = rows_of(text);
    if (std::ranges::count(text, 'o') > deck_size)
        throw InputError(fmt::format("a shape has at most {} cards", deck_size));
    std::size_t margin = widest;
    for (const std::string_view row : rows) margin = std::min(margin, row.find('o'));
    Shape shape;
    for (int index = 0; index < std::ssize(rows); ++index) {
        const std::string_view row = rows[index];
        const auto require = [&](bool holds, const std::string& cause) {
            if (!holds) throw InputError(fmt::format("row {} {}", index + 1, cause));
        };
        require(row.size() <= widest, fmt::format("is over {} columns wide", widest));
        require(row.find('o') != std::string_view::npos, "has no card");
        require(row.find("oo") == std::string_view::npos,
                "needs a dot between each two cards, as a card is two columns wide");
        for (std::size_t column = margin; column < row.size(); ++column) {
            if (row[column] == 'o') shape.add(index, static_cast<int>(column - margin));
        }
    }
    return shape;
}

}  // namespace

Shape read_shape(const Field& field) {
    return field.blame([&] { return parse_shape(plain_text(field.typed("/"))); });
}

std::string picture_of(const Shape& shape) {
    std::string picture;
    std::size_t start = 0;
    int row = 0;
    for (const Shape::Place& place : shape.places()) {
        if (std::exchange(row, place.row) != place.row) start = (picture += '/').size();
        picture.resize(start + place.column, '.');
        picture += 'o';
    }
    return picture.empty() ? "none" : picture;
}

}  // namespace patience::described
