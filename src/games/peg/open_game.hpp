#pragma once

#include <memory>
#include <optional>

#include "core/document.hpp"
#include "games/peg/text/answer.hpp"
#include "work/guided_sitting.hpp"

namespace patience::peg {

/// Its moves are single jumps.
std::unique_ptr<PlayableGame> open_game(const Problem& start, std::vector<std::string> assumptions, Limits limits);

std::unique_ptr<Sitting> sit_down(const Job& job, const std::optional<Document>& file, const std::stop_token& stop);

}  // namespace patience::peg
