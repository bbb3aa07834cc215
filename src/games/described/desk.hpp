#pragma once

#include "work/game.hpp"

namespace patience::described {

Views solve_command(const Job& job, const std::optional<Document>& file, const OnProgress& on_progress);
std::unique_ptr<Sitting> sit_down(const Job& job, const std::optional<Document>& file, const std::stop_token& stop);
/// Obeys the changes to the rules that the heading of a printout names, or that a table's suits show.
void read_printout(Job& job, std::optional<Document>& file);

}  // namespace patience::described
