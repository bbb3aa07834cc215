#pragma once

#include <optional>
#include <vector>

#include "core/bytes.hpp"
#include "core/verdict.hpp"
#include "games/four_kings/text/setup.hpp"

namespace patience::four_kings {

/// A position, the order of its stock and, if it was won, the line.
struct KnownGame {
    Position position;
    std::vector<Rank> stock;
    std::optional<std::vector<Move>> moves{};
    bool with_diagrams = false;
    std::optional<std::vector<Move>> played{};  ///< The moves of a player who did not win.
};

/// Throws a Failure if the witness does not replay.
KnownGame replayed_game(const Position& position, const std::vector<Rank>& stock, std::optional<ByteView> witness);

Json json_of(const KnownGame& game);
std::string text_of(const KnownGame& game);

/// What `solve` found.
struct SolveResult {
    Setup setup;
    std::optional<std::uint64_t> ordering{};
    Deal deal{};
    KnownGame game{setup.position, {}};
    Verdict verdict = Verdict::unknown;
    std::uint64_t nodes = 0;
    int piles_needed = 0;
};

std::string title_of(const SolveResult& result);
/// Of one that is not won.
std::string verdict_text(const SolveResult& result);

Json json_of(const SolveResult& result);
std::string text_of(const SolveResult& result);

}  // namespace patience::four_kings
