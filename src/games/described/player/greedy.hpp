#pragma once

#include "games/described/player/player.hpp"

namespace patience::described::player {

/// Makes the line that leaves the tidiest table, by a rule of thumb that suits any game. It is the yardstick for the
/// other players, and gives the sampling one its first candidates.
class Greedy : public Player {
public:
    using Player::Player;

protected:
    Advice think(const View& view, bool weighs) override;
    /// The tidiest lines that turn a card, and those that turn other cards than a tidier one first.
    Advice tidiest_lines(const View& view, std::size_t most);

private:
    Advice search(const View& view, std::size_t most, int worth_of_space);
};

}  // namespace patience::described::player
