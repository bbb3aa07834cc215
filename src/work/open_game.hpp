#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "core/verdict.hpp"
#include "job/keys.hpp"
#include "work/scene.hpp"
#include "work/views.hpp"

namespace patience {

/// A game in which nothing is hidden. Each member takes the moves since the start, in their usual spelling.
class OpenGame {
public:
    using Moves = std::vector<std::string>;

    struct Solution {
        Verdict verdict;
        Moves moves;
        Views why_lost{};
        std::vector<std::string> blockers{};  ///< The cards that `why_lost` blames.
    };

    virtual ~OpenGame() = default;
    virtual Views picture(const Moves& played) const = 0;
    virtual Solution solve(const Moves& played, const std::stop_token& stop) const = 0;
    /// One before each move, and one after the last.
    virtual std::vector<Scene> scenes(const Moves& line) const = 0;
};

/// One that `play` can go through.
class PlayableGame : public OpenGame {
public:
    /// The moves that `typed` holds. Throws an InputError if one is illegal.
    virtual Moves read_moves(const Moves& played, std::string_view typed) const = 0;
    virtual Settings start() const = 0;
    virtual std::string example_move() const = 0;
};

/// A move as the user gave it, which may stand for several.
struct GivenMove {
    std::size_t number;  ///< From 1.
    std::string text;
    OpenGame::Moves plain;
    std::string part{};  ///< If a move is judged a part at a time, as "the jump d2-d4": which this is.
};

/// The plain moves of the first `count`.
inline OpenGame::Moves plain_moves(const std::vector<GivenMove>& given, std::size_t count = SIZE_MAX) {
    OpenGame::Moves moves;
    for (std::size_t at = 0; at < given.size() && at < count; ++at)
        moves.insert(moves.end(), given[at].plain.begin(), given[at].plain.end());
    return moves;
}

}  // namespace patience
