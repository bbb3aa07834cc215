#pragma once

#include <string>

#include "games/described/rules/position.hpp"

namespace patience::described {

struct Blocking {
    std::string words;
    std::vector<std::string> cards;  ///< Those that stay where they are, or are needed and cannot be had.
};

/// A small blocking set of the position, which must have one, in sentences that a player can check by eye.
Blocking blocking_set_in_words(const Position& position);

}  // namespace patience::described
