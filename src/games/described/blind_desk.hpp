#pragma once

#include "games/described/setup.hpp"
#include "work/game.hpp"

namespace patience::described {

Views odds_command(const Job& job, const std::optional<Document>& file, const OnProgress& on_progress);

/// `play` without foresight, from a table as it was written or dealt.
std::unique_ptr<Sitting> sit_down_blind(const Job& job, const Setup& setup, const View& written,
                                        const std::stop_token& stop);

}  // namespace patience::described
