#pragma once

#include "games/described/player/player.hpp"
#include "work/views.hpp"

namespace patience::described {

/// The best line and the runners-up, with what is known of their chances.
Views views_of_advice(const View& view, const player::Advice& advice);

/// "about 61%", for an estimate.
std::string chance_text(double chance);

}  // namespace patience::described
