#include "core/cards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>

#include "core/error.hpp"
#include "core/text.hpp"

namespace patience {
namespace {

constexpr std::string_view rank_letters = "A23456789TJQK";
constexpr std::string_view suit_letters = "SHCD";
constexpr std::string_view card_separators = " \t\n,;-\"'[]";

char upper(char letter) {
    return static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
}

/// Removes a rank from the front of `rest`, if one is there.
std::optional<Rank> take_rank(std::string_view& rest) {
    if (rest.empty()) return std::nullopt;
    if (rest.starts_with("10")) {
        rest.remove_prefix(2);
        return Rank::ten;
    }
    const std::size_t index = rest.front() == '1' ? 0 : rank_letters.find(upper(rest.front()));
    if (index == std::string_view::npos) return std::nullopt;
    rest.remove_prefix(1);
    return rank_of_value(static_cast<int>(index) + 1);
}

std::optional<Suit> take_suit(std::string_view& rest) {
    constexpr std::array<std::string_view, 8> symbols{"♠", "♥", "♣", "♦", "♤", "♡", "♧", "♢"};
    if (rest.empty()) return std::nullopt;
    std::size_t index = suit_letters.find(upper(rest.front()));
    std::size_t length = 1;
    for (std::size_t symbol = 0; symbol < symbols.size(); ++symbol) {
        if (!rest.starts_with(symbols[symbol])) continue;
        index = symbol % suit_count;
        length = symbols[symbol].size();
    }
    if (index == std::string_view::npos) return std::nullopt;
    rest.remove_prefix(length);
    // A phone adds a variation selector after the symbol.
    if (rest.starts_with("\uFE0F") || rest.starts_with("\uFE0E")) rest.remove_prefix(3);
    return static_cast<Suit>(index);
}

bool is_court_number(std::string_view word) {
    return word == "11" || word == "12" || word == "13";
}

/// Counts what `take` finds in each word, if it leaves no more than a quarter of the word unread.
std::size_t count_leniently(std::string_view text, bool (*take)(std::string_view&)) {
    std::size_t total = 0;
    for (const std::string_view word : split_words(text, " \t\n,;-\"'[]/|:#")) {
        std::size_t found = 0;
        std::size_t unread = 0;
        for (std::string_view rest = word; !rest.empty();) {
            if (std::string_view after = rest; take(after)) {
                rest = after;
                ++found;
            } else {
                rest.remove_prefix(1);
                ++unread;
            }
        }
        if (4 * unread <= word.size()) total += found;
    }
    return total;
}

template <typename Item>
std::string spaced_text(std::span<const Item> items) {
    std::string text;
    for (const Item item : items) text += (text.empty() ? "" : " ") + to_text(item);
    return text;
}

template <typename Item>
Item the_only(const std::vector<Item>& items, std::string_view text, std::string_view noun) {
    if (items.size() != 1) throw InputError(fmt::format("{} is not a {}: give exactly one", in_quotes(text), noun));
    return items.front();
}

}  // namespace

std::string to_text(Rank rank) {
    return {rank_letters[value_of(rank) - 1]};
}

std::string to_text(Card card) {
    if (!card.is_seen()) return "??";
    return to_text(card.rank()) + suit_letters[static_cast<int>(card.suit())];
}

std::string to_text(std::span<const Rank> ranks) {
    return spaced_text(ranks);
}

std::string to_text(std::span<const Card> cards) {
    return spaced_text(cards);
}

std::string_view name_of(Rank rank) {
    constexpr std::array<std::string_view, rank_count> names{"Ace",   "Two",  "Three", "Four", "Five",  "Six", "Seven",
                                                             "Eight", "Nine", "Ten",   "Jack", "Queen", "King"};
    return names[value_of(rank) - 1];
}

std::vector<Rank> parse_ranks(std::string_view text) {
    std::vector<Rank> ranks;
    for (const std::string_view word : split_words(text, card_separators)) {
        if (is_court_number(word)) {
            throw InputError(fmt::format("{} is not a rank, and could mean one card or two: write {} or 'A {}'",
                                         in_quotes(word), to_text(rank_of_value(10 + word[1] - '0')), word[1]));
        }
        for (std::string_view rest = word; !rest.empty(); take_suit(rest)) {
            const auto rank = take_rank(rest);
            if (!rank) throw InputError(fmt::format("{} is not a rank (A 2 3 4 5 6 7 8 9 T J Q K)", in_quotes(word)));
            ranks.push_back(*rank);
        }
    }
    return ranks;
}

std::vector<Rank> parse_run_of_ranks(std::string_view text, std::string_view for_choice) {
    const auto has_several = [](std::string_view group) { return ranks_seen_in(group) > 1; };
    const std::vector<std::string_view> items = split_words(text, ",;\n");
    const std::vector<std::string_view> words = split_words(text);
    if ((items.size() > 1 && std::ranges::any_of(items, has_several)) ||
        (words.size() > 1 && std::ranges::all_of(words, has_several))) {
        throw InputError(fmt::format(
            "{} could be one run of cards, or a choice of several. For one, write it without gaps; for a choice, {}",
            in_quotes(text), for_choice));
    }
    return parse_ranks(text);
}

std::vector<Rank> parse_counted_ranks(std::string_view text) {
    std::vector<Rank> ranks;
    for (const std::string_view word : split_words(text, card_separators)) {
        if (is_court_number(word)) {
            ranks.push_back(rank_of_value(10 + word[1] - '0'));
        } else {
            std::ranges::copy(parse_ranks(word), std::back_inserter(ranks));
        }
    }
    return ranks;
}

std::size_t ranks_seen_in(std::string_view text) {
    return count_leniently(text, [](std::string_view& rest) {
        if (is_court_number(rest)) rest.remove_prefix(1);
        if (!take_rank(rest)) return false;
        take_suit(rest);
        return true;
    });
}

std::size_t cards_seen_in(std::string_view text) {
    return count_leniently(text, [](std::string_view& rest) {
        return take_suit(rest) ? take_rank(rest).has_value() : take_rank(rest) && take_suit(rest);
    });
}

Rank parse_rank(std::string_view text) {
    return the_only(parse_ranks(text), text, "rank");
}

std::vector<Card> parse_cards(std::string_view text) {
    std::vector<Card> cards;
    for (const std::string_view word : split_words(text, card_separators)) {
        for (std::string_view rest = word; !rest.empty();) {
            std::optional<Suit> suit = take_suit(rest);
            const std::optional<Rank> rank = take_rank(rest);
            if (!suit) suit = take_suit(rest);
            if (!rank || !suit) {
                throw InputError(fmt::format("{} is not a card (a rank and a suit, as in 7H or TS)", in_quotes(word)));
            }
            cards.emplace_back(*rank, *suit);
        }
    }
    return cards;
}

Card parse_card(std::string_view text) {
    return the_only(parse_cards(text), text, "card");
}

}  // namespace patience
