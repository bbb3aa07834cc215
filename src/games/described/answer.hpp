#pragma once

#include <optional>
#include <string>

#include "games/described/setup.hpp"
#include "games/described/text/notation.hpp"
#include "work/views.hpp"

namespace patience::described {

/// A position, and what is known about it.
struct Answer {
    const Setup& setup;
    Deal deal;
    Position position;
    bool follows_moves = false;
    std::optional<Outcome> outcome{};
    bool is_cards_off_exact = true;
    std::vector<WrittenMove> line{};
    Views why_lost{};
    bool only_hint = false;
    bool with_diagrams = false;
};

Json json_of(const Answer& answer);
std::string text_of(const Answer& answer);

/// The sentence that goes with any result for a game that hides cards; empty for one that does not.
std::string foresight_note(const Rules& rules);

}  // namespace patience::described
