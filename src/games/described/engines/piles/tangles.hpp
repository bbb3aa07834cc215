#pragma once

#include "games/described/engines/piles/context.hpp"

namespace patience::described::piles {

/// For a game whose `cards_have_one_parent`, such as Scorpion: whether some card can never come to lie on it.
bool is_tangled(const State<OneDeck>& state, const Context<OneDeck>& context);

}  // namespace patience::described::piles
