#pragma once

#include <string>
#include <vector>

#include "core/document.hpp"
#include "games/indefatigable/rules/rules.hpp"
#include "games/tabletop/table.hpp"
#include "work/scene.hpp"

namespace patience::indefatigable {

using patience::to_text;

/// "9H 7H / - / 9D 4H 3D", each pile from its buried card.
std::string to_text(const Position& position);
/// The foundations, and the piles as columns with their top cards lowest, in whole lines.
std::string diagram(const Position& position);
/// `next` may be null.
Scene scene_of(const Position& position, const Move* next);

/// Checks for 12 piles, every card once, and foundations that agree. Errors name the line at fault.
Position position_on(const tabletop::Table& table, const Rules& rules);
/// Every deal of a file: each checked, and as `to_text` spells it.
std::vector<std::string> read_deals(const Document& document, const Rules& rules, const tabletop::Layout& layout = {});

}  // namespace patience::indefatigable
