#pragma once

#include "work/game.hpp"

namespace patience::peg {

Workload read_census(const Job& job);

}  // namespace patience::peg
