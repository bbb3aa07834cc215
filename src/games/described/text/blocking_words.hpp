#pragma once

#include <string>

#include "games/described/rules/position.hpp"

namespace patience::described {

/// A small blocking set of the position, which must have one, in sentences that a player can check by eye.
std::string blocking_set_in_words(const Position& position);

}  // namespace patience::described
