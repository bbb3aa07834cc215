#pragma once

#include "games/described/player/greedy.hpp"
#include "games/learning/effort.hpp"

namespace patience::described::player {

/// Shuffles the unseen cards, solves each sample briefly with foresight, and makes the line that wins most. That
/// overrates a line which puts off finding out, as each sample already knows; so the share that it wins is no chance.
class Sampler : public Greedy {
public:
    Sampler(const Rules& rules, learning::Effort effort, const std::stop_token& stop);

protected:
    Advice think(const View& view, bool weighs) override;

private:
    /// After each round of samples, the worse half of the lines drop out.
    struct Race {
        std::size_t lines;
        int samples_in_round;
        std::uint64_t nodes_for_each;
    };

    static const Race& race_for(learning::Effort effort);
    Outcome solve(const Position& position);
    /// The starts of some samples' wins, which may be far from tidy.
    void add_winning_lines(const View& view, Random& random, std::vector<Option>& options);

    const Race& race_;
    DealSolver brief_solver_;
};

}  // namespace patience::described::player
