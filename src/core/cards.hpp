#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace patience {

enum class Rank : std::uint8_t { ace = 1, two, three, four, five, six, seven, eight, nine, ten, jack, queen, king };
enum class Suit : std::uint8_t { spades, hearts, clubs, diamonds };

inline constexpr int rank_count = 13;
inline constexpr int suit_count = 4;
inline constexpr int deck_size = rank_count * suit_count;

/// Ace 1 to king 13.
constexpr int value_of(Rank rank) {
    return static_cast<int>(rank);
}
constexpr Rank rank_of_value(int value) {
    return static_cast<Rank>(value);
}

class Card {
public:
    constexpr Card() = default;
    constexpr Card(Rank rank, Suit suit) : index_(static_cast<int>(suit) * rank_count + value_of(rank) - 1) {}

    /// The card at `index` of a new deck: spades, hearts, clubs, diamonds, each ace to king.
    static constexpr Card at(int index) {
        Card card;
        card.index_ = static_cast<std::uint8_t>(index);
        return card;
    }

    /// `??`, which stands for a card that has not been seen. It has no rank or suit.
    static constexpr Card unseen() { return at(deck_size); }

    constexpr bool is_seen() const { return index_ != deck_size; }
    constexpr int index() const { return index_; }
    constexpr Rank rank() const { return rank_of_value(index_ % rank_count + 1); }
    constexpr Suit suit() const { return static_cast<Suit>(index_ / rank_count); }
    constexpr bool operator==(const Card&) const = default;

private:
    std::uint8_t index_ = 0;
};

std::string to_text(Rank rank);                    ///< "T"
std::string to_text(Card card);                    ///< "TH"
std::string to_text(std::span<const Rank> ranks);  ///< "2 6 Q"
std::string to_text(std::span<const Card> cards);  ///< "9H 7H 5D"
std::string_view name_of(Rank rank);               ///< "Ten"

// The parsers take cards as people write them: T or 10, A or 1, either case, suit letters or symbols, and spaces,
// commas, hyphens or nothing between them. They throw an InputError with no place.

/// For games in which suits do not matter; a suit after a rank is passed over.
std::vector<Rank> parse_ranks(std::string_view text);
Rank parse_rank(std::string_view text);
/// Refuses groups such as "556, J7J", which could be one run or a choice of several. `for_choice` says how to give
/// that.
std::vector<Rank> parse_run_of_ranks(std::string_view text, std::string_view for_choice);
/// Also reads the words 11, 12 and 13, as court cards. Only for a list that is then checked against the cards that it
/// must hold, which rules out their other reading.
std::vector<Rank> parse_counted_ranks(std::string_view text);

std::vector<Card> parse_cards(std::string_view text);
Card parse_card(std::string_view text);

// To tell cards with a slip in them from words, these two pass over whatever they cannot read.

/// The ranks in those words that are all ranks, or nearly.
std::size_t ranks_seen_in(std::string_view text);
/// The same for cards with suits.
std::size_t cards_seen_in(std::string_view text);

}  // namespace patience
