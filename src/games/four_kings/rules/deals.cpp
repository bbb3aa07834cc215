#include "games/four_kings/rules/deals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/text.hpp"

namespace patience::four_kings {
namespace {

bool holds_seed_cards(const Position& position, std::size_t cards) {
    return cards == deck_size && position.rules().seeded && position.residue_size() == deck_size - goal_count;
}

std::string_view without_label(std::string_view line) {
    const std::size_t colon = line.rfind(':');
    return colon == std::string_view::npos ? line : line.substr(colon + 1);
}

/// A title or a row of headings is mostly words. A deal with a slip in it is mostly cards, and must not be passed over.
bool is_title(std::string_view line) {
    const auto is_cards = [](std::string_view word) {
        try {
            return !parse_ranks(word).empty();
        } catch (const InputError&) {
            // So many digits can only be a deal without spaces.
            return std::ranges::count_if(word, [](char letter) { return letter >= '2' && letter <= '9'; }) > rank_count;
        }
    };
    const auto words = split_words(line, " \t,;");
    return 2 * std::ranges::count_if(words, is_cards) <= std::ssize(words);
}

}  // namespace

std::vector<Rank> stock_of_deck(const Rules& rules, const Deck& deck) {
    std::array<Rank, deck_size> deal{};
    std::ranges::transform(deck, deal.rbegin(), &Card::rank);
    return stock_of_deal(rules, deal);
}

std::vector<Rank> residue_in_deck(const Position& position, const Deck& deck) {
    std::vector<Rank> stock;
    for (auto card = deck.rbegin(); card != deck.rend(); ++card) {
        if (static_cast<int>(card->suit()) < position.in_residue(card->rank())) stock.push_back(card->rank());
    }
    return stock;
}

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
    for (const Document::Line& line : document.lines()) {
        if (line.text.starts_with("```")) continue;
        const std::string_view text = without_label(line.text);
        if (std::exchange(is_first, false) && is_title(text)) continue;
        std::vector<Rank> cards = reading_at(line.place, [&] { return parse_ranks(text); });
        if (cards.empty()) continue;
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
