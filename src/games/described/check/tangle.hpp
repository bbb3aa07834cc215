#pragma once

#include "games/described/rules/position.hpp"

namespace patience::described::check {

/// Whether some card can never come to lie face up on its parent, in a position that `can_be_tangled`.
bool is_tangled(const Position& position);

}  // namespace patience::described::check
