#pragma once

// A winning line, in about one byte for each move between piles. After the line's last redeal every card goes to its
// foundation as soon as it can, and those moves are not written.

#include <cstdint>
#include <optional>
#include <vector>

#include "core/bytes.hpp"
#include "games/indefatigable/rules/rules.hpp"

namespace patience::indefatigable {

enum class Destination : std::uint8_t { foundation, higher_card, lower_card, empty_pile };

constexpr std::uint8_t move_byte(Card card, Destination destination) {
    return card.index() * 4 + static_cast<int>(destination);
}
/// Names the empty pile that the next move fills. Without it, that is the leftmost one.
constexpr std::uint8_t pile_byte(Pile pile) {
    return deck_size * 4 + index_of(pile);
}
inline constexpr std::uint8_t redeal_byte = 255;

/// Plays any bytes by the plain rules. Returns the number of redeals if they are a legal line that wins. `moves`, if
/// given, receives every move that was made.
std::optional<int> replay_witness(Position position, ByteView witness, std::vector<Move>* moves = nullptr);

}  // namespace patience::indefatigable
