#include "games/tabletop/look_ahead.hpp"

#include <utility>

#include "core/text.hpp"
#include "games/tabletop/line_text.hpp"

namespace patience::tabletop {
namespace {

/// The one pile that a line gives; nothing for any other line.
std::optional<std::vector<Card>> lone_pile_in(std::string_view line, const TableShape& shape) try {
    if (line.size() > longest_line || is_ruling(line) || line.find_first_of("/|") != std::string_view::npos)
        return std::nullopt;
    const auto [label, rest] = split_label(line);
    const std::size_t cards = cards_spelt(rest);
    const bool is_pile = label.kind != Label::Kind::place && label.kind != Label::Kind::other;
    if (!is_pile || (cards == 0 && !says_empty(rest)) || std::cmp_greater(cards, rank_count + shape.tallest_dealt()))
        return std::nullopt;
    return parse_marked_pile(rest, {}).cards;
} catch (const InputError&) {
    return std::nullopt;
}

}  // namespace

std::optional<std::size_t> empty_piles_before(Lines lines, std::size_t blanks_before, const TableShape& shape) {
    std::size_t piles = 0;
    std::size_t written = 0;
    std::size_t blanks_after = 0;
    CardsSeen seen(shape.copies);
    for (const Document::Line& line : lines) {
        const bool is_blank = is_empty_row(line.text);
        const auto pile = is_blank ? std::vector<Card>() : lone_pile_in(trim(line.text), shape);
        if (!pile || !seen.add(*pile)) break;
        ++piles;
        blanks_after = is_blank ? blanks_after + 1 : 0;
        if (!is_blank && ++written == shape.piles()) return std::nullopt;
    }
    piles -= blanks_after;
    if (written < 2 || piles > shape.piles()) return std::nullopt;
    const std::size_t missing = shape.piles() - piles;
    const std::size_t fewest_before = missing - std::min(missing, blanks_after);
    return fewest_before == std::min(missing, blanks_before) ? std::optional(fewest_before) : std::nullopt;
}

bool do_foundations_follow(Lines lines) {
    for (; !lines.empty(); lines = lines.first(lines.size() - 1)) {
        const std::string text = to_lower(trim(lines.back().text).substr(0, longest_line));
        if (text.starts_with("found")) return text.find('/') == std::string::npos;
        const auto starts_with = [&](const std::string& name) { return text.starts_with(name); };
        if (cards_seen_in(text) > 0 && std::ranges::none_of(place_names(), starts_with)) return false;
    }
    return false;
}

std::size_t lines_of_stock(Lines lines, const TableShape& shape, bool follows_piles) {
    const std::string_view first = lines.front().text;
    if (std::ranges::count(first, ':') != 1 || first.find_first_of("/|") != std::string_view::npos ||
        split_label(first).label.word != "stock")
        return 0;
    const auto indent_of = [](std::string_view line) {
        const std::string_view indent = line.substr(0, line.find_first_not_of(" \t,;\""));
        return indent.size() - std::ranges::count(indent, '"');
    };
    std::size_t cards = cards_spelt(split_label(first).rest);
    std::size_t count = 1;
    for (; count < lines.size() && indent_of(lines[count].text) > indent_of(first); ++count) {
        const std::size_t more = cards_spelt(lines[count].text.substr(0, longest_line));
        if (more == 0 || std::cmp_greater(cards + more, shape.stock)) break;
        cards += more;
    }
    // Before the piles, an indented line could be the first row of a screen, unless it makes the stock whole.
    return count > 1 && (follows_piles || std::cmp_equal(cards, shape.stock)) ? count : 0;
}

}  // namespace patience::tabletop
