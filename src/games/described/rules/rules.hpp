#pragma once

#include <optional>
#include <vector>

#include "games/described/rules/relation.hpp"
#include "games/described/rules/shape.hpp"

namespace patience::described {

inline constexpr int most_piles = 32;
inline constexpr int most_cells = 32;
inline constexpr int most_cards = 2 * deck_size;

enum class Goal { foundations, whole_suits, hole, pairs, discards, sequences, one_pile };
enum class Layout { rows, triangle, fans };
/// What may move from one pile to another.
enum class Movable { one_card, runs, whole_runs, whole_piles, any_cards, top_or_whole_pile };
/// What a player may put into an empty pile. Under `waste_first`, nothing else goes to any pile while one is empty.
enum class Spaces { any_card, one_card, kings, none, waste_first };
/// Where the card comes from that fills an empty pile at once.
enum class Refill { none, reserve, waste };
enum class FirstCards { none, one, all };
enum class DealsTo { waste, piles, hole };
enum class RedealOrder { buried_first, top_first, shuffled };

/// A game, as its rules file gives it. docs/rules-files.md says what each member means.
struct Rules {
    static constexpr int unlimited = 0;

    /// A number of redeals that does not fall.
    static constexpr int endless = 255;

    int decks = 1;
    int suits = suit_count;
    int ranks = rank_count;
    Goal goal = Goal::foundations;

    int piles = 8;
    Layout layout = Layout::rows;
    std::vector<int> pile_sizes{};  ///< If empty, `layout` decides them.
    bool hides_all_but_top = false;
    std::vector<int> face_down{};  ///< For each pile; may be empty.
    Build build = Build::down;
    Suiting build_by = Suiting::any_suit;
    int build_step = 1;
    bool build_wraps = false;
    Movable move = Movable::one_card;
    Suiting runs_by = Suiting::as_built;
    Suiting runs_land_by = Suiting::as_built;
    Spaces spaces = Spaces::any_card;
    Refill refill = Refill::none;
    std::optional<Rank> sinks{};

    std::optional<Rank> base = Rank::ace;  ///< Nothing if the deal chooses it.
    bool foundations_go_down = false;
    Suiting foundations_by = Suiting::same_suit;
    int foundations_step = 1;
    FirstCards first_cards = FirstCards::none;
    bool take_back = false;

    std::optional<Card> hole_card = Card(Rank::ace, Suit::spades);  ///< Nothing if the deal chooses it.
    bool hole_wraps = true;

    int cells = 0;
    int cells_filled = 0;
    int reserve = 0;
    bool reserve_is_stacked = false;

    int stock = 0;
    DealsTo deals_to = DealsTo::waste;
    int draw = 1;
    int passes = 1;
    bool deals_over_spaces = true;

    int redeals = 0;
    int redeal_packet = 1;
    RedealOrder redeal_order = RedealOrder::buried_first;

    Shape shape{};
    Match match{};
    bool stock_top_plays = false;
    bool allows_leftovers = false;
    bool must_discard = false;
    bool has_fixed_suits = false;
    int row_length = 0;  ///< 0 for all the cards.
    std::vector<int> jumps_left{};
    std::vector<int> jumps_right{};

    bool operator==(const Rules&) const = default;

    int cards() const { return decks * suit_count * ranks; }
    /// Of each card that the pack has.
    int copies() const { return decks * suit_count / suits; }
    /// Those that start on the foundations, in the hole or out of play.
    int cards_out() const;
    /// A *spread* is cards that lie in places of their own, and in no piles: a shape, rows with gaps, or one row.
    bool has_spread() const { return shape.size() > 0 || goal == Goal::sequences || goal == Goal::one_pile; }
    int cards_in_spread() const {
        return goal == Goal::sequences || goal == Goal::one_pile ? cards() - cards_out() : shape.size();
    }
    /// The number of places in each of its rows.
    std::vector<int> rows_of_spread() const;
    /// Negative if the other places take more cards than there are.
    int cards_in_piles() const { return cards() - cards_out() - cards_in_spread() - cells_filled - reserve - stock; }
    bool has_foundations() const { return goal == Goal::foundations || goal == Goal::whole_suits; }
    bool shuffles_redeals() const { return redeals > 0 && redeal_order == RedealOrder::shuffled; }
    bool has_waste() const { return stock > 0 && deals_to == DealsTo::waste; }
    bool deals_to_piles() const { return stock > 0 && deals_to == DealsTo::piles; }
    bool hides_cards() const { return hides_all_but_top || !face_down.empty(); }
    Suiting resolved(Suiting suiting) const { return suiting == Suiting::as_built ? build_by : suiting; }

    /// The pile that each card goes to, as the piles are dealt row by row.
    std::vector<int> order_of_rows() const;
    std::vector<int> dealt_sizes() const;
    /// How many of a pile's cards lie face down after the deal.
    int hidden_in(int pile, int size) const;
};

}  // namespace patience::described
