#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/bytes.hpp"
#include "games/described/rules/position.hpp"

namespace patience::described {

/// docs/rules-files.md gives the bytes.
Bytes encode_witness(std::span<const Move> moves);

/// The witness's moves, if they are all legal and they win. It may hold any bytes.
std::optional<std::vector<Move>> replay_witness(Position position, ByteView witness);

}  // namespace patience::described
