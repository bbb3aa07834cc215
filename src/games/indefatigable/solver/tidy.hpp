#pragma once

#include "games/indefatigable/solver/card_set.hpp"
#include "games/indefatigable/solver/tableau.hpp"

namespace patience::indefatigable {

/// Replaces `line`, a win without a redeal, by a shorter one if a beam search finds one. It may not be the shortest.
void shorten_last_deal(const Tableau& tableau, Line& line);

}  // namespace patience::indefatigable
