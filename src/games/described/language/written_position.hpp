#pragma once

#include <optional>
#include <vector>

#include "core/error.hpp"
#include "games/described/rules/position.hpp"

namespace patience::described {

/// A position as a file gives it, before it is checked against the rules.
struct WrittenPosition {
    struct Row {
        Place place;
        std::vector<Card> cards{};
    };

    Place place;
    std::vector<Row> piles{};
    std::vector<int> hidden{};  ///< For each pile. Empty if the file marks no card as face down, nor says that none is.
    /// Each has its top or next card last. The foundations are their top cards.
    std::optional<Row> foundations{}, hole{}, reserve{}, stock{}, waste{};
    std::optional<std::vector<std::optional<Card>>> cells{};
    std::optional<Rank> base{};
    std::optional<int> cards_off{}, pass{}, redeals{};

    /// Throws an InputError unless each of the game's cards is in just one place.
    Position position(const Rules& rules) const;
};

}  // namespace patience::described
