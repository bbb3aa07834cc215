#pragma once

#include "games/four_kings/player/features.hpp"
#include "games/learning/instructions.hpp"

namespace patience::four_kings::player {

/// Describes the table as it is once every card that is ready has gone to its goal, and returns those cards' slots.
/// `order` is that of `labelling.under`, and has no cycle.
using Describe = SlotSet (*)(const Labelling& labelling, const SlotOrder& order, const Stipulations& stipulations,
                             int pile_count, Features& features);

Describe describer_for(Instructions instructions);

}  // namespace patience::four_kings::player
