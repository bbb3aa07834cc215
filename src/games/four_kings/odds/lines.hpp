#pragma once

#include <optional>
#include <vector>

#include "games/four_kings/odds/open_hand.hpp"

namespace patience::four_kings {

/// A moment at which the player chooses what to do until the next card is turned.
struct Question {
    std::vector<Move> history{};  ///< The moves that lead to it.
    std::optional<Rank> card{};   ///< The card to place; with none, only goal moves are to be chosen.
    /// Only the lines that start with these moves; if it is empty, only the line with no move.
    std::optional<std::vector<Move>> opening{};
};

/// One answer to a question. When it leaves no card to turn, it goes on to the win.
struct Line {
    std::vector<Move> moves;
    Fingerprint key;  ///< Of the position that it leads to.
    bool is_alive = true;
    bool is_dominated = false;  ///< Another line is known to lose no more.
};

struct Lines {
    /// In order of preference between equals: the fewest moves to goals, then the lowest pile and goal numbers.
    /// Lines that lose every ordering are left out, unless there is no other.
    std::vector<Line> lines;
    bool is_complete = true;  ///< False if there are too many, and the best may be missing.
};

/// `position` is the one after the question's history.
Lines list_lines(const Position& position, const Question& question, odds::OpenHand& open_hand);

/// The question once for each way to begin answering it: each legal move, and no move where that is allowed.
std::vector<Question> alternatives_to(const Position& position, const Question& question);

Position position_after(Position position, std::span<const Move> moves);

}  // namespace patience::four_kings
