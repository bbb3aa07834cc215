#pragma once

#include "games/described/engines/piles/context.hpp"

namespace patience::described::piles {

/// Whether the state is lost even in an easier game, in which a card that has once been uncovered stays free, and
/// every card that is in no pile or stacked reserve can be had at any time. Each real move can be made there too.
/// It is enough for a win there that a foundation wants a card that is not `suited`, so no other suit affects the
/// answer.
bool is_blocked(const State<OneDeck>& state, const Context<OneDeck>& context, OneDeck suited);

}  // namespace patience::described::piles
