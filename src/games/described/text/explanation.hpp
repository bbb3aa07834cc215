#pragma once

#include <string>
#include <vector>

#include "games/described/rules/rules.hpp"

namespace patience::described {

/// The rules in plain words, a sentence at a time.
std::vector<std::string> explanation_of(const Rules& rules);

/// The best-known games that are like it, by which `patience games` groups its list.
std::string family_of(const Rules& rules);

}  // namespace patience::described
