#pragma once

#include "work/game.hpp"

namespace patience::four_kings {

Views solve_command(const Job& job, const std::optional<Document>& file);
Views odds_command(const Job& job, const std::optional<Document>& file);

std::uint64_t expectimax_benchmark();

}  // namespace patience::four_kings
