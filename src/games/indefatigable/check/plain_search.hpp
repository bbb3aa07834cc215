#pragma once

#include <cstdint>
#include <stop_token>

#include "core/verdict.hpp"
#include "games/indefatigable/rules/rules.hpp"

namespace patience::indefatigable {

/// Decides a position by the plain rules alone, as a second opinion on the solver's losses. Unknown if that would take
/// more than `memory` bytes.
Verdict decide_plainly(const Position& start, std::uint64_t memory, std::stop_token stop = {});

}  // namespace patience::indefatigable
