#include "games/four_kings/text/stocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/text.hpp"
#include "job/deal_lines.hpp"

namespace patience::four_kings {
namespace {

bool holds_seed_cards(const Position& position, std::size_t cards) {
    return cards == deck_size && position.rules().seeded && position.residue_size() == deck_size - goal_count;
}

/// A label is what comes before the last colon. A seed's digits can pass for ranks, but no label has a stock's worth.
std::string_view without_label(std::string_view line, std::size_t stock_size) {
    constexpr std::size_t digits_of_seed = 20;
    const std::size_t colon = line.rfind(':');
    if (colon == std::string_view::npos) return line;
    const std::string_view label = trim(line.substr(0, colon));
    const std::string_view rest = line.substr(colon + 1);
    const bool is_followed_by_stock = ranks_seen_in(rest) >= stock_size;
    const std::size_t most_ranks =
        is_digits(label) && is_followed_by_stock ? digits_of_seed : std::max<std::size_t>(stock_size * 3 / 4, 7);
    if (ranks_seen_in(label) > most_ranks)
        throw InputError("there are cards before the colon, so that is no label; put # before a note");
    return rest;
}

/// A title or a row of headings is mostly words. A deal with a slip in it is mostly cards, and must not be passed over.
bool is_title(std::string_view line, std::size_t stock_size) {
    const auto words = split_words(line, " \t,;");
    const auto cards = std::ranges::count_if(words, [](std::string_view word) { return ranks_seen_in(word) > 0; });
    return 2 * cards <= std::ssize(words) && 2 * ranks_seen_in(line) < std::max<std::size_t>(stock_size, 8);
}

DealShape shape_of_stocks(const Position& position) {
    const std::size_t size = position.residue_size();
    return {[size](std::string_view text) { return ranks_seen_in(text) + 2 >= std::max<std::size_t>(size, 10); },
            [&position, size](std::string_view text) {
                try {
                    return !checked_stock(position, parse_counted_ranks(without_label(text, size))).empty();
                } catch (const InputError&) {
                    return false;
                }
            }};
}

}  // namespace

std::vector<Rank> checked_stock(const Position& position, std::vector<Rank> cards) {
    const Position whole_deck;
    const bool has_seeds = holds_seed_cards(position, cards.size());
    const std::vector<Rank> expected = (has_seeds ? whole_deck : position).residue();
    std::vector<Rank> sorted = cards;
    std::ranges::sort(sorted);
    if (sorted == expected) return has_seeds ? stock_of_deal(position.rules(), cards) : cards;

    const auto surplus = [](const std::vector<Rank>& these, const std::vector<Rank>& those, std::string_view label) {
        std::vector<Rank> difference;
        std::ranges::set_difference(these, those, std::back_inserter(difference));
        if (difference.size() > deck_size) return fmt::format("; {} {} cards", label, difference.size());
        return difference.empty() ? "" : fmt::format("; {}: {}", label, to_text(difference));
    };
    const std::string rule =
        expected.size() == deck_size
            ? fmt::format("a deal is 4 cards of each rank, and this has {}", counted(cards.size(), "card"))
            : fmt::format("it contradicts the goals and piles, which leave {}",
                          expected.empty() ? "no cards" : to_text(expected));
    throw InputError(rule + surplus(sorted, expected, "too many") + surplus(expected, sorted, "missing"));
}

std::vector<std::vector<Rank>> read_stocks(const Document& document, const Position& position) {
    std::vector<std::pair<Place, std::vector<Rank>>> lines;
    std::vector<Rank> joined;
    bool is_first = true;
    const std::size_t size = position.residue_size();
    for (const Document::Line& line : lines_of_deals(document, shape_of_stocks(position))) {
        if (trim(line.text).empty()) continue;
        const std::string_view text = reading_at(line.place, [&] { return without_label(line.text, size); });
        if (std::exchange(is_first, false) && is_title(text, size)) {
            document.remarks.pass_over(line.place, line.text);
            continue;
        }
        std::vector<Rank> cards = reading_at(line.place, [&] { return parse_counted_ranks(text); });
        if (cards.empty()) {
            if (text.size() < line.text.size()) document.remarks.pass_over(line.place, line.text);
            continue;
        }
        if (joined.size() < deck_size + rank_count) joined.insert(joined.end(), cards.begin(), cards.end());
        lines.emplace_back(line.place, std::move(cards));
    }
    const bool is_one_stock = std::ssize(joined) < position.residue_size() * 5 / 4 + 1;
    if (lines.size() > 1 && is_one_stock) lines = {{lines.front().first, joined}};

    std::vector<std::vector<Rank>> stocks;
    stocks.reserve(lines.size());
    for (auto& line : lines) {
        stocks.push_back(reading_at(line.first, [&] { return checked_stock(position, std::move(line.second)); }));
    }
    return stocks;
}

}  // namespace patience::four_kings
