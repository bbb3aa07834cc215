#pragma once

#include <optional>

#include "work/open_game.hpp"

namespace patience {

/// Where a game went wrong. What can be won could be won earlier, and what is lost stays lost, so two points tell all.
struct Review {
    /// Solves a few of the game's positions. `at_end` is that of the last.
    Review(const OpenGame& game, std::vector<GivenMove> moves, const OpenGame::Solution& at_end);

    std::vector<GivenMove> given;
    /// The most of those after which it is known to be winnable, and the fewest after which it is known to be lost.
    std::optional<std::size_t> last_won, first_lost;
    OpenGame::Solution win{}, loss{};  ///< At those points.
    Views at_last_win{};               ///< The position there.

    /// The move that is proved to have thrown the win away; null if there is none.
    const GivenMove* mistake() const { return last_won && first_lost == *last_won + 1 ? &given[*last_won] : nullptr; }
    /// What it comes to, without the position or the proof.
    std::string sentence() const;
};

Json json_of(const Review& review);
std::string text_of(const Review& review);

}  // namespace patience
