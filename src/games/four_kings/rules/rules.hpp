#pragma once

// Four Kings, or Calculation (fabpedigree.com/james/kings4.htm). Suits do not matter.
//
// Four goals each take 13 cards, counting by 1, 2, 3 and 4 up to a King. Turn a card from the residue and put it on a
// work pile. Then, as often as you like, move a work pile's top card to a goal that is ready for it. No move is
// compulsory, and cards never move between work piles. The game is won when every card is on a goal.
//
// These are the plain rules. They replay witnesses and are the oracle in tests, so they hold no cleverness.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/cards.hpp"

namespace patience::four_kings {

inline constexpr int goal_count = 4;
inline constexpr int most_work_piles = 12;
/// The codes that name a goal and a pile in a witness; see check/witness.hpp.
inline constexpr int codes_per_copy = goal_count * most_work_piles;

/// Both count from 0: `Goal{0}` is G1 and `Pile{0}` is W1.
enum class Goal : std::uint8_t {};
enum class Pile : std::uint8_t {};

inline constexpr std::array all_goals{Goal{0}, Goal{1}, Goal{2}, Goal{3}};

constexpr int index_of(Goal goal) {
    return static_cast<int>(goal);
}
constexpr int index_of(Pile pile) {
    return static_cast<int>(pile);
}
constexpr Goal goal_at(int index) {
    return static_cast<Goal>(index);
}
constexpr Pile pile_at(int index) {
    return static_cast<Pile>(index);
}

/// The card that a goal takes when it holds `height` cards, from 0 to 12.
constexpr Rank rank_wanted(Goal goal, int height) {
    return rank_of_value(((index_of(goal) + 1) * (height + 1) - 1) % rank_count + 1);
}

inline constexpr auto heights_wanting = [] {
    std::array<std::array<std::uint8_t, rank_count + 1>, goal_count> heights{};
    for (const Goal goal : all_goals) {
        for (int height = 0; height < rank_count; ++height)
            heights[index_of(goal)][value_of(rank_wanted(goal, height))] = height;
    }
    return heights;
}();

/// How many cards a goal holds when it is ready for `rank`.
constexpr int height_wanting(Goal goal, Rank rank) {
    return heights_wanting[index_of(goal)][value_of(rank)];
}

struct Rules {
    int work_piles = 3;
    bool seeded = false;            ///< A, 2, 3 and 4 start on the goals.
    bool hold_turned_card = false;  ///< Goal moves are allowed between seeing the turned card and placing it.

    bool operator==(const Rules&) const = default;
};

inline constexpr Rules four_kings_rules{};
inline constexpr Rules calculation_rules{.work_piles = 4, .seeded = true, .hold_turned_card = true};

struct Move {
    enum class Kind : std::uint8_t {
        turn_to_pile,  ///< Q-W3
        turn_to_goal,  ///< Q-G3: straight through a pile.
        pile_to_goal,  ///< W3-G4
    };

    static constexpr Move turn(Rank card, Pile to) { return {Kind::turn_to_pile, card, to, Goal{}}; }
    static constexpr Move turn(Rank card, Goal to) { return {Kind::turn_to_goal, card, Pile{}, to}; }
    static constexpr Move build(Pile from, Goal to) { return {Kind::pile_to_goal, Rank{}, from, to}; }

    constexpr bool turns_card() const { return kind != Kind::pile_to_goal; }
    bool operator==(const Move&) const = default;

    Kind kind;
    Rank rank;  ///< Only if it turns a card.
    Pile pile;  ///< Not for turn_to_goal.
    Goal goal;  ///< Not for turn_to_pile.
};

/// Why a move is illegal; `explain` in notation.hpp puts it into words.
enum class Objection : std::uint8_t {
    none,
    no_such_pile,
    not_in_residue,
    another_card_is_turned,
    turned_card_comes_first,
    pile_is_empty,
    goal_is_not_ready,
    stipulated_pile,
    stipulated_goal,
};

/// The table, the cards still to come (in no order), and the stipulations that narrow the player's choices.
class Position {
public:
    /// The start of a whole deal.
    explicit Position(const Rules& rules = {});
    /// `heights` counts each goal's cards, and each of `work` runs from its buried card. The residue is the rest of
    /// the deck. Throws an InputError if no deck could give the position.
    Position(const Rules& rules, const std::array<int, goal_count>& heights, std::span<const std::vector<Rank>> work);

    const Rules& rules() const { return rules_; }
    int pile_count() const { return rules_.work_piles; }

    int height(Goal goal) const { return heights_[index_of(goal)]; }
    bool is_ready(Goal goal, Rank rank) const { return height(goal) == height_wanting(goal, rank); }
    /// From the buried card to the top one.
    std::span<const Rank> cards(Pile pile) const {
        return std::span(piles_[index_of(pile)]).first(sizes_[index_of(pile)]);
    }

    /// The residue includes a card that has been revealed but not yet placed.
    int in_residue(Rank rank) const { return residue_[value_of(rank)]; }
    int residue_size() const;
    std::vector<Rank> residue() const;  ///< Ascending.
    bool is_won() const;

    bool operator==(const Position& other) const;

    /// Shows the next card, which must be in the residue. Without this, a move turns and places a card in one step.
    void reveal(Rank rank) { turned_ = rank; }
    std::optional<Rank> turned() const { return turned_; }

    /// Every card of this rank in the residue must go to `pile`, or straight through it to a goal.
    void stipulate(Rank turned, Pile pile) { pile_for_[value_of(turned)] = pile; }
    /// The card at `depth` in `pile` (0 is the buried one) may go only to `goal`. Throws an InputError if the goal
    /// has had that rank, or another card is promised to it.
    void stipulate(Pile pile, int depth, Goal goal);
    std::optional<Pile> stipulated_pile(Rank turned) const { return pile_for_[value_of(turned)]; }
    std::optional<Goal> stipulated_goal(Pile pile, int depth) const;

    Objection objection_to(Move move) const;
    bool allows(Move move) const { return objection_to(move) == Objection::none; }
    /// The move must be legal.
    void play(Move move);

    /// The legal moves from a work pile to a goal, by pile and then by goal.
    std::vector<Move> goal_moves() const;
    /// The legal ways to turn `rank` and place it: the piles in order, then the goals.
    std::vector<Move> placements(Rank rank) const;

private:
    /// Bit d is set if the pile's card at depth d is promised to the goal.
    std::uint64_t& promised(Pile pile, Goal goal) { return promised_[index_of(pile)][index_of(goal)]; }

    Rules rules_;
    std::array<std::uint8_t, goal_count> heights_{};
    std::array<std::uint8_t, most_work_piles> sizes_{};
    std::array<std::uint8_t, rank_count + 1> residue_{};
    std::optional<Rank> turned_;
    bool has_promises_ = false;
    std::array<std::optional<Pile>, rank_count + 1> pile_for_{};
    std::array<std::array<Rank, deck_size>, most_work_piles> piles_{};
    std::array<std::array<std::uint64_t, goal_count>, most_work_piles> promised_{};
};

/// Whether `moves` are legal, turn the cards of `stock` in order, and win.
bool wins(Position position, std::span<const Rank> stock, std::span<const Move> moves);

/// The cards of a whole deal that are left to turn: when the rules say `seeded`, the first A, 2, 3 and 4 are not.
std::vector<Rank> stock_of_deal(const Rules& rules, std::span<const Rank> deal);

// These run billions of times when a results file is verified, so the compiler must see them.

inline std::optional<Goal> Position::stipulated_goal(Pile pile, int depth) const {
    if (!has_promises_) return std::nullopt;
    for (const Goal goal : all_goals) {
        if ((promised_[index_of(pile)][index_of(goal)] >> depth & 1) != 0) return goal;
    }
    return std::nullopt;
}

inline Objection Position::objection_to(Move move) const {
    if (move.kind != Move::Kind::turn_to_goal && index_of(move.pile) >= pile_count()) return Objection::no_such_pile;
    if (move.turns_card()) {
        if (turned_ && *turned_ != move.rank) return Objection::another_card_is_turned;
        if (in_residue(move.rank) == 0) return Objection::not_in_residue;
        if (move.kind == Move::Kind::turn_to_goal) {
            return is_ready(move.goal, move.rank) ? Objection::none : Objection::goal_is_not_ready;
        }
        return stipulated_pile(move.rank).value_or(move.pile) == move.pile ? Objection::none
                                                                           : Objection::stipulated_pile;
    }
    if (turned_ && !rules_.hold_turned_card) return Objection::turned_card_comes_first;
    const std::span<const Rank> pile = cards(move.pile);
    if (pile.empty()) return Objection::pile_is_empty;
    if (!is_ready(move.goal, pile.back())) return Objection::goal_is_not_ready;
    const int top = static_cast<int>(pile.size()) - 1;
    return stipulated_goal(move.pile, top).value_or(move.goal) == move.goal ? Objection::none
                                                                            : Objection::stipulated_goal;
}

inline void Position::play(Move move) {
    const int pile = index_of(move.pile);
    if (move.turns_card()) {
        --residue_[value_of(move.rank)];
        turned_.reset();
    } else {
        --sizes_[pile];
        if (has_promises_) promised(move.pile, move.goal) &= ~(std::uint64_t{1} << sizes_[pile]);
    }
    if (move.kind == Move::Kind::turn_to_pile) {
        piles_[pile][sizes_[pile]++] = move.rank;
    } else {
        ++heights_[index_of(move.goal)];
    }
}

}  // namespace patience::four_kings
