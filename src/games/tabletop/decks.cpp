// A deal that is given as its deck.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "core/text.hpp"
#include "games/tabletop/formats.hpp"
#include "games/tabletop/line_text.hpp"

namespace patience::tabletop {
namespace {

std::size_t cards_dealt(const TableShape& shape) {
    return std::accumulate(shape.dealt.begin(), shape.dealt.end(), shape.stock);
}

std::vector<Row> dealt_by_piles(std::span<const Card> cards, const TableShape& shape, const Place& place) {
    std::vector<Row> piles;
    for (const int size : shape.dealt) {
        piles.push_back({place, {cards.begin(), cards.begin() + size}});
        cards = cards.subspan(size);
    }
    return piles;
}

Translation dealt_out(const std::vector<Card>& deck, Lines lines, const TableShape& shape, bool by_rows) {
    if (!shape.deals_plainly)
        throw InputError("programs deal this game in different orders; deal the deck out, with each pile on a line");
    if (deck.size() != cards_dealt(shape))
        throw InputError(fmt::format("this deck has {}, and this game deals {} to its piles{}",
                                     counted(deck.size(), "card"), cards_dealt(shape),
                                     shape.stock > 0 ? " and its stock" : ""));
    const Place& place = lines.front().place;
    Translation translation{fmt::format("a deck, dealt {}{}", by_rows ? "by rows from the left" : "a pile at a time",
                                        shape.stock > 0 ? ", and then to the stock" : ""),
                            lines.size()};
    translation.add_piles((by_rows ? dealt_by_rows : dealt_by_piles)(deck, shape, place), false);
    if (shape.stock > 0) translation.add("Stock", {place, {deck.rbegin(), deck.rbegin() + shape.stock}});
    return translation;
}

/// The one long number on the line, or else all its numbers if they have three digits each.
std::string digits_in(std::string_view line) {
    std::string digits;
    for (const std::string_view word : split_words(line, " \t,;:\"'=")) {
        if (word.size() >= 2 * deck_size && is_digits(word)) return std::string(word);
        if (word.size() == 3 && is_digits(word)) digits += word;
    }
    return digits.size() >= 2 * deck_size ? digits : "";
}

/// If some gaps are wider than the others, they may part the piles.
bool is_evenly_spaced(std::string_view text) {
    std::set<std::string_view> gaps;
    const std::vector<std::string_view> words = split_words(text, " \t,;\"'[]");
    for (std::size_t word = 1; word < words.size(); ++word) gaps.emplace(words[word - 1].end(), words[word].begin());
    return gaps.size() <= 1 && (words.size() == 1 || words.size() == cards_spelt(text));
}

}  // namespace

std::vector<Row> dealt_by_rows(std::span<const Card> cards, const TableShape& shape, const Place& place) {
    std::vector piles(shape.piles(), Row{place});
    auto next = cards.begin();
    for (int row = 0; row < shape.tallest_dealt(); ++row) {
        for (std::size_t pile = 0; pile < piles.size(); ++pile) {
            if (row < shape.dealt[pile]) piles[pile].cards.push_back(*next++);
        }
    }
    return piles;
}

std::optional<Translation> deck_in_digits(Lines lines, const TableShape& shape, const Layout& layout) {
    const std::string_view line = lines.front().text;
    if (to_lower(line.substr(0, longest_line)).find("e+15") != std::string::npos)
        throw InputError("this may be a deck in digits that a spreadsheet has rounded; keep such a cell as text");
    const std::string digits = line.find('/') == std::string_view::npos ? digits_in(line) : "";
    if (digits.empty()) return std::nullopt;
    if (!shape.is_klondikes() && layout.lines != Layout::Lines::deck)
        throw InputError(
            "this looks like a deck of Klondike in digits; to deal it by rows for this game, give --layout deck");
    if (digits.size() != 3 * cards_dealt(shape))
        throw InputError(fmt::format("this deck has {} digits, and needs three for each of {} cards", digits.size(),
                                     cards_dealt(shape)));
    std::vector<Card> deck;
    for (std::size_t at = 0; at < digits.size(); at += 3) {
        constexpr std::array suits{Suit::clubs, Suit::diamonds, Suit::hearts, Suit::spades};
        const int rank = std::stoi(digits.substr(at, 2));
        const int suit = digits[at + 2] - '1';
        if (rank < 1 || rank > rank_count || suit < 0 || suit >= suit_count)
            throw InputError(
                fmt::format("card {} of the deck is {}, which is no rank from 01 to 13 and suit from 1 to 4",
                            at / 3 + 1, digits.substr(at, 3)));
        deck.emplace_back(rank_of_value(rank), suits[suit]);
    }
    Translation translation = dealt_out(deck, lines.first(1), shape, true);
    translation.format = "ShootMe's digits: " + translation.format;
    if (shape.draw > 1)
        translation.format += fmt::format(". Those solvers usually turn one card, and this game turns {}", shape.draw);
    return translation;
}

std::optional<Translation> deck_of_cards(Lines lines, const TableShape& shape, const Layout& layout) {
    const auto cards_on = [](const Document::Line& line) {
        const LabelledText row = split_label(line.text);
        const bool is_of_deck = row.label.kind != Label::Kind::place && row.label.kind != Label::Kind::pile;
        return is_of_deck && cards_spelt(row.rest) > 0 ? parse_pile(row.rest) : std::vector<Card>();
    };
    if (layout.lines == Layout::Lines::deck) {
        std::vector<Card> deck;
        std::size_t taken = 0;
        for (; taken < lines.size() && deck.size() < cards_dealt(shape) && !cards_on(lines[taken]).empty(); ++taken)
            std::ranges::copy(cards_on(lines[taken]), std::back_inserter(deck));
        return taken == 0 ? std::nullopt : std::optional(dealt_out(deck, lines.first(taken), shape, true));
    }
    const std::string_view line = trim(lines.front().text);
    if (shape.is_written_bare || line.size() < static_cast<std::size_t>(shape.most_cards) ||
        line.find_first_of("/|") != std::string_view::npos || is_title(line) || !rows_in(line, shape).is_fresh)
        return std::nullopt;
    const std::string_view cards = split_label(line).rest;
    const bool is_free_cells = shape.dealt == std::vector{7, 7, 7, 7, 6, 6, 6, 6} && shape.stock == 0;
    if (layout.lines == Layout::Lines::piles && !layout.is_top_first && !layout.is_stock_last)
        return dealt_out(parse_pile(cards), lines.first(1), shape, false);
    if (layout == Layout() && is_free_cells && is_evenly_spaced(cards))
        return dealt_out(parse_pile(cards), lines.first(1), shape, true);
    throw InputError(
        "this is a whole deck on one line, and programs deal a deck in different orders. To deal it by rows from the "
        "left, give --layout deck; for one pile after another, --layout piles; or write each pile on a line of its "
        "own");
}

}  // namespace patience::tabletop
