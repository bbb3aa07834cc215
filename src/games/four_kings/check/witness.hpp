#pragma once

// A witness has one byte for each card that is not yet on a goal, in the order in which the cards reach the goals:
//
//     goal + 4 * pile + 48 * copy          (goal and pile count from 0)
//
// The card's rank is the one that the goal wants at that point. `copy` is 0 for a card that starts on the table, and
// k for the k-th card of that rank in the stock, which goes on `pile` when it is turned. Cards are turned only when
// the next byte needs one. Nothing here depends on a card's place in the stock, so one witness can win many orderings.

#include <optional>
#include <span>
#include <vector>

#include "core/bytes.hpp"
#include "core/rank_counts.hpp"
#include "games/four_kings/rules/rules.hpp"

namespace patience::four_kings {

/// A witness, which may be any bytes, unpacked for a position. It plays only through the plain rules.
class Witness {
public:
    /// A replay that waits for the next card.
    struct Stage {
        Position position;
        RankCounts turned{};
        std::size_t built = 0;
    };

    /// `position` must outlive it.
    Witness(const Position& position, ByteView bytes);

    /// Whether every move is legal and the game is won. `stock` is an ordering of the position's residue.
    bool wins(std::span<const Rank> stock) const;
    /// The winning line, in which a card that is turned and at once played is one move; nothing if it does not win.
    std::optional<std::vector<Move>> moves(std::span<const Rank> stock) const;

    /// The steps of `wins`. These fail if a move is illegal.
    std::optional<Stage> first_stage() const;
    bool turn(Stage& stage, Rank rank) const;

private:
    struct Build {
        Move move;
        Rank rank;
        std::uint8_t copy;
    };

    /// Plays to the goals until the witness needs a card that has not been turned.
    template <typename OnMove>
    bool build(Stage& stage, OnMove&& on_move) const;
    template <typename OnMove>
    bool turn(Stage& stage, Rank rank, OnMove&& on_move) const;
    template <typename OnMove>
    bool replay(std::span<const Rank> stock, OnMove&& on_move) const;

    const Position* position_;
    std::vector<Build> builds_;  ///< Cut short at the first byte that makes no sense.
    std::array<std::array<Pile, suit_count + 1>, rank_count + 1> pile_for_{};  ///< By rank and copy.
    bool is_well_formed_ = true;
};

}  // namespace patience::four_kings
