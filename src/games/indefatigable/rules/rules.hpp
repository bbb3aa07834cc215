#pragma once

// Indefatigable, Royal Family and Delta Star, after Jan Wolter, "Experimental Analysis of Indefatigable Solitaire and
// Royal Family Solitaire" (politaire.com, 2014).
//
// The aces (or kings) start on the foundations, which build in suit. The other 48 cards lie face up in 12 piles. One
// top card moves at a time: to its foundation, onto the next card of its suit, or into an empty pile. A redeal may be
// taken at any time: the piles are picked up left to right, each from its buried card, and dealt again by rows.
//
// These are the plain rules. They replay and check what the solvers find, and share no code with them.

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/cards.hpp"
#include "core/shuffle.hpp"

namespace patience::indefatigable {

inline constexpr int pile_count = 12;
inline constexpr int cards_in_play = deck_size - suit_count;
inline constexpr int most_redeals = 9;

/// How the ranks may run in a pile, from its buried card: `down` lets a 7 go on an 8.
enum class Build : std::uint8_t { both, down, up };

constexpr bool builds_on(Card card, Card beneath, Build build) {
    const int rise = value_of(card.rank()) - value_of(beneath.rank());
    return card.suit() == beneath.suit() && (rise == -1 ? build != Build::up : rise == 1 && build != Build::down);
}

struct Rules {
    Rank base = Rank::ace;  ///< What the foundations start with: aces, or kings.
    Build build = Build::both;
    int redeals = 2;

    /// The card's place on its foundation: 0 for the base, up to 12.
    constexpr int height_of(Card card) const {
        return base == Rank::ace ? value_of(card.rank()) - 1 : rank_count - value_of(card.rank());
    }
    constexpr Card card_at(Suit suit, int height) const {
        return {rank_of_value(base == Rank::ace ? height + 1 : rank_count - height), suit};
    }
};

inline constexpr Rules indefatigable_rules{Rank::ace, Build::both, 2};
inline constexpr Rules royal_family_rules{Rank::king, Build::both, 1};
inline constexpr Rules delta_star_rules{Rank::ace, Build::down, 0};

/// From 0, left to right.
enum class Pile : std::uint8_t {};

constexpr Pile pile_at(int index) {
    return static_cast<Pile>(index);
}
constexpr int index_of(Pile pile) {
    return static_cast<int>(pile);
}

struct Move {
    enum class Kind : std::uint8_t { to_foundation, to_pile, redeal };

    static constexpr Move off(Card card) { return {Kind::to_foundation, card, {}}; }
    static constexpr Move to(Card card, Pile pile) { return {Kind::to_pile, card, pile}; }
    static constexpr Move redeal() { return {Kind::redeal, {}, {}}; }
    bool operator==(const Move&) const = default;

    Kind kind;
    Card card;
    Pile pile;
};

using Piles = std::vector<std::vector<Card>>;

class Position {
public:
    /// A shuffled deck, dealt as that shuffle deals.
    Position(const Rules& rules, Deck deck, Shuffle shuffle = Shuffle::politaire);
    /// Up to 12 piles, each from its buried card. The cards that are not there are on the foundations; throws an
    /// InputError if they cannot be, or if a card is there twice.
    Position(const Rules& rules, const Piles& piles);

    /// Its `redeals` are those that are left.
    const Rules& rules() const { return rules_; }
    int width() const { return width_; }
    std::span<const Card> cards(Pile pile) const { return {&cards_[index_of(pile)][1], sizes_[index_of(pile)]}; }
    /// The pile that holds the card; nothing if it is on its foundation.
    std::optional<Pile> pile_of(Card card) const {
        return pile_of_[card.index()] == no_pile ? std::nullopt : std::optional(pile_of_[card.index()]);
    }
    bool is_top(Card card) const { return (tops_ & bit_for(card)) != 0; }
    std::optional<Pile> first_empty_pile() const;
    Card foundation_top(Suit suit) const;
    /// The base cards do not count.
    int cards_off() const { return std::popcount(off_) - suit_count; }
    bool is_won() const { return cards_off() == cards_in_play; }

    bool allows(Move move) const;
    /// The move must be allowed.
    void play(Move move);
    std::vector<Move> legal_moves() const;
    /// Plays cards to the foundations until none can go. `moves`, if given, receives those moves.
    void play_off_all(std::vector<Move>* moves = nullptr);

private:
    static constexpr Pile no_pile = pile_at(pile_count);
    static constexpr std::uint64_t bit_for(Card card) { return std::uint64_t{1} << card.index(); }

    /// A bit for the pile's top card; none if it is empty.
    std::uint64_t top_of(Pile pile) const;
    /// A bit for each card that a foundation takes next.
    std::uint64_t wanted() const { return (rules_.base == Rank::ace ? off_ << 1 : off_ >> 1) & ~off_; }

    void start_foundations();
    void put_on_foundation(Card card);
    void put(Card card, Pile pile);
    void lift(Card card);
    void redeal();

    Rules rules_;
    int width_ = pile_count;
    /// From place 1. Place 0 is only there so that `top_of` needs no branch.
    std::array<std::array<Card, 1 + cards_in_play>, pile_count> cards_;
    std::array<std::uint8_t, pile_count> sizes_{};
    std::array<Pile, deck_size> pile_of_{};
    std::uint64_t tops_ = 0;  ///< A bit for each top card.
    std::uint64_t off_ = 0;   ///< A bit for each card on a foundation.
};

}  // namespace patience::indefatigable
