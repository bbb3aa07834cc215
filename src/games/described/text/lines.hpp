#pragma once

#include "games/described/text/notation.hpp"

namespace patience::described {

/// Makes the moves, which may be in any notation; `notation` settles a doubt. Throws an InputError with no place at the
/// first that is illegal or could mean several.
std::vector<GivenMove> play_moves(Position& position, std::string_view text,
                                  std::optional<tabletop::Notation> notation = {});

/// Of a line that wins. It may become another line, which is as good.
std::vector<WrittenMove> written_line(Position position, std::span<const Move> line, tabletop::Notation notation);

}  // namespace patience::described
