#pragma once

// The open-hand game: the player may take any card of the residue at any time, straight to a goal.
//
// The goal moves of a real win, in their order, also win with an open hand. So a position that is lost with an open
// hand is *dead*: it loses every ordering. One that is *alive* wins at least the ordering in which its cards were
// taken. A *plan* says which goal each card is for; the real game can be won only by a plan that wins with an open
// hand.

#include <cstdint>
#include <stop_token>
#include <utility>
#include <vector>

#include "games/four_kings/odds/board.hpp"

namespace patience::four_kings::odds {

/// Plans, one after another, each as masks with a bit for every card. A plan's first two masks are the low and high
/// bits of the cards' goals. Then, for each card of the residue in order, come the cards that must be built no later.
struct PlanList {
    static constexpr int goal_masks = 2;

    std::uint64_t holes = 0;  ///< The cards of the residue. Of those with one rank, the highest is built first.
    std::size_t masks_per_plan = 0;
    std::vector<std::uint64_t> masks;

    std::size_t size() const { return masks.size() / masks_per_plan; }
};

class OpenHand {
public:
    /// `memory` is for a cache of verdicts, which serves any position.
    OpenHand(std::uint64_t memory, std::stop_token stop);

    bool is_alive(const Layout& layout, const Board& board) { return can_win(layout, board, 0); }

    /// Lists the plans of a position. If they are more than `most`, it returns false, having listed some of them.
    bool list_plans(const Layout& layout, const Board& board, std::size_t most, PlanList& plans);

    /// The positions searched since the last call.
    std::uint64_t take_steps() { return std::exchange(steps_, 0); }

private:
    /// Four bits for each pile and four for the hand: one for each move to a goal.
    using MoveSet = std::uint64_t;
    struct Listing;

    bool can_win(const Layout& layout, Board board, MoveSet failed);
    bool extend_plans(Listing& listing, Board board, MoveSet barred);
    void count_step();

    std::vector<Fingerprint> verdicts_;  ///< The lowest bit is set if the position is alive.
    std::uint64_t steps_ = 0;
    std::stop_token stop_;
};

}  // namespace patience::four_kings::odds
