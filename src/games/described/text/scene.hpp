#pragma once

#include "games/described/rules/position.hpp"
#include "work/scene.hpp"

namespace patience::described {

/// `next` may be null.
Scene scene_of(const Position& position, const Move* next);

}  // namespace patience::described
