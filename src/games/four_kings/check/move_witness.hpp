#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/bytes.hpp"
#include "games/four_kings/rules/rules.hpp"

namespace patience::four_kings {

// A player's witness is its moves as it made them, one byte each (goals and piles count from 0):
//
//     goal + 4 * pile      from a pile to a goal
//     48 + pile            the next card of the stock to a pile
//     60 + goal            the next card of the stock to a goal

Bytes encode_moves(std::span<const Move> moves);

/// The moves of a witness, which may be any bytes, if the plain rules allow them and they win.
std::optional<std::vector<Move>> winning_moves(const Position& position, std::span<const Rank> stock, ByteView witness);

}  // namespace patience::four_kings
