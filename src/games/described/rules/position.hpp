#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/shuffle.hpp"
#include "games/described/rules/rules.hpp"

namespace patience::described {

// The plain rules. They replay every win, and are the oracle for the solver, which makes its moves with code of its
// own.

/// A `place` is one of a spread. A pair is a move from one of its cards to the other, and any other card that is
/// discarded goes to a `foundation`.
enum class Zone : std::uint8_t { pile, cell, reserve, waste, foundation, hole, stock, redeal, place, stock_top };

struct Spot {
    Zone zone;
    std::uint8_t index = 0;  ///< Which of them; 0 for a foundation that is moved to.

    bool operator==(const Spot&) const = default;
};

constexpr Spot spot(Zone zone, std::size_t index) {
    return {zone, static_cast<std::uint8_t>(index)};
}

struct Move {
    Spot from;
    Spot to;
    std::uint8_t count = 1;

    /// Turns or deals cards from the stock; or, if it is empty, turns the waste over.
    static constexpr Move draw() { return {{Zone::stock}, {Zone::stock}}; }
    static constexpr Move redeal() { return {{Zone::redeal}, {Zone::redeal}}; }
    bool operator==(const Move&) const = default;
};

/// The one way to write that pair: from the stock's top, or else the waste, or else the earlier place.
constexpr Move pair_of(Spot one, Spot other) {
    const auto order = [](Spot where) {
        return where.zone == Zone::stock_top ? -2 : where.zone == Zone::waste ? -1 : where.index;
    };
    return order(one) < order(other) ? Move{one, other} : Move{other, one};
}

struct Pile {
    std::vector<Card> cards{};  ///< From the buried card.
    int hidden = 0;             ///< How many of them lie face down.

    int size() const { return static_cast<int>(cards.size()); }
    bool operator==(const Pile&) const = default;
};

struct Position {
    /// An empty table. The rules must outlive it.
    explicit Position(const Rules& of_game);

    const Rules* rules;
    Rank base = Rank::ace;
    /// The suit that each suit of a full deck has become, in a pack with fewer.
    std::array<Suit, suit_count> suits{Suit::spades, Suit::hearts, Suit::clubs, Suit::diamonds};
    std::vector<Pile> piles;
    /// The spread, in the order of reading. A row of piles has only their top cards, and closes up.
    std::vector<std::optional<Card>> places;
    std::vector<std::optional<Card>> cells;
    std::vector<Card> reserve;  ///< A stacked one has its top card last.
    std::vector<Card> stock;    ///< The next card last.
    std::vector<Card> waste;    ///< The top card last.
    /// The number of cards on each. Foundation i is begun by the suit i mod 4.
    std::vector<int> foundations;
    /// Used only where the foundations are not built in suit, as a height does not tell the card then.
    std::array<Card, 2 * suit_count> foundation_tops{};
    Card hole;
    /// On the foundations, in the hole, discarded or covered; with gaps, the Aces and the rows' finished starts. Once
    /// the game is won, all count as off.
    int cards_off = 0;
    int pass = 1;  ///< Through the stock; it stays 1 if there is no limit.
    int redeals_left;
    /// While a shuffled redeal is to come, and can be foreseen. Without it, such a redeal lays out unseen cards.
    std::optional<RedealSeed> redeal_seed;

    bool is_won() const { return cards_off == rules->cards(); }
    bool lacks_redeal_seed() const { return rules->shuffles_redeals() && redeals_left > 0 && !redeal_seed; }
    /// Gives the pack the first `rules->suits` of those.
    void use_suits(std::span<const Suit> chosen);
    /// Every card that is still on the table, or in the stock.
    std::vector<Card> cards_in_play() const;
    /// Of a place in a shape.
    bool is_covered(std::size_t place) const;
    /// The cards of a row with gaps that are in order from a Two at its left end.
    int finished_start(int row) const;
    /// With fixed suits, the one whose Two may be moved to a row.
    static Suit suit_of_row(int row) {
        return std::array{Suit::clubs, Suit::hearts, Suit::spades, Suit::diamonds}[row];
    }
    /// The card of its first suit that a foundation takes when it holds `height` cards.
    Card foundation_card(std::size_t foundation, int height) const;
    /// Whether the card is one that the foundation takes at some height.
    bool belongs_on(std::size_t foundation, Card card) const;
    /// The number of cards that go to a foundation before this one.
    int height_for(Card card) const;
    /// The buried one of the cards that the move takes; nothing if there are not so many there.
    std::optional<Card> card_moved(Move move) const;
    bool fits(Card card, Card under, Suiting suiting) const;
    /// The number of face-up cards at the top of the pile that make a run.
    int run_length(const Pile& pile) const;

    /// Why the move is illegal; null if it is legal. The move may hold anything.
    const char* obstacle(Move move) const;
    /// Of the empty cells, only the first is used.
    std::vector<Move> legal_moves() const;
    /// The move must be legal. Cards turn face up, and spaces are refilled, as part of it.
    void play(Move move);
    /// Does what the rules do without being asked.
    void settle();

    bool operator==(const Position&) const = default;

private:
    bool has_space() const;
    std::optional<std::size_t> foundation_for(Card card) const;
    const char* obstacle_to_drawing() const;
    const char* obstacle_to_lifting(const Pile& pile, int count) const;
    const char* obstacle_on_pile(Move move, Card card) const;
    const char* obstacle_to_going_off(Move move, Card card) const;
    int ranks_from_base(Card card) const;
    bool is_beaten(Card card) const;
    void draw();
    void remove(Spot from, int count);

    // In spread.cpp.
    const char* obstacle_in_spread(Move move, Card card) const;
    const char* obstacle_in_shape(Move move, Card card) const;
    const char* obstacle_in_gap(std::size_t gap, Card card) const;
    void add_moves_in_spread(std::vector<Move>& moves) const;
    void play_in_spread(Move move, Card card);
    void count_cards_off();

    // In redeal.cpp.
    void redeal();
    void redeal_piles();
    void redeal_rows();
    std::vector<Card> shuffled(const std::vector<Card>& gathered);
};

}  // namespace patience::described
