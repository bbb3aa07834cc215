#pragma once

#include <memory>
#include <vector>

#include "core/verdict.hpp"
#include "work/sitting.hpp"

namespace patience {

/// A game in which nothing is hidden. Each member takes the moves since the start, as `read_moves` spells them.
class OpenGame {
public:
    using Moves = std::vector<std::string>;

    struct Solution {
        Verdict verdict;
        Moves moves;
        Views why_lost{};
    };

    virtual ~OpenGame() = default;
    /// The moves that `typed` holds. Throws an InputError if one is illegal.
    virtual Moves read_moves(const Moves& played, std::string_view typed) const = 0;
    virtual Views picture(const Moves& played) const = 0;
    virtual Solution solve(const Moves& played, const std::stop_token& stop) const = 0;
    virtual Settings start() const = 0;
    virtual std::string example_move() const = 0;
};

/// Steps through a solution, gives hints, and warns when a move throws the win away. It starts after `job`'s --play.
std::unique_ptr<Sitting> guided_sitting(std::unique_ptr<const OpenGame> game, const Job& job,
                                        const std::stop_token& stop);

}  // namespace patience
