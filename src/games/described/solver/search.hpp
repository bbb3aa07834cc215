#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/budget.hpp"
#include "core/verdict.hpp"
#include "games/described/solver/card_tables.hpp"
#include "games/described/solver/step.hpp"
#include "games/described/solver/weights.hpp"

namespace patience::described {

/// A best-first search that keeps every position it meets, and so is complete. It can be run a little at a time.
class Search {
public:
    static constexpr std::uint64_t bytes_per_node = 48;

    /// Where moves cannot be undone, the best-looking positions are all late ones, and may all be lost. So positions
    /// can be put in stages, by how much of the stock has been seen or how many cards are off, which get equal turns.
    enum class Stages { one, stock_seen, cards_off };

    struct Plan {
        Techniques techniques;
        Weights weights;
        Shortcuts shortcuts;
        std::uint64_t most_nodes;
        Stages stages = Stages::one;
        /// How seldom it looks for dead ends among the piles: not before so many nodes, and then at every so many
        /// moves.
        std::uint64_t nodes_before_testing = 0;
        int moves_between_tests = 1;
    };

    /// One that is compiled for the number of decks and the goal.
    static std::unique_ptr<Search> make(const Rules& rules);
    virtual ~Search() = default;

    /// The position and the tables must outlive the search.
    virtual void start(const Position& position, const CardTables& tables, const Plan& plan) = 0;
    /// Goes on for about `nodes` more positions. Once the budget is spent, it cannot go on again.
    virtual Verdict run(std::uint64_t nodes, Budget& budget) = 0;
    /// Whether it has no position left to try.
    virtual bool is_exhausted() const = 0;
    virtual int most_cards_off() const = 0;
    /// To the position with that many.
    virtual std::vector<Step> best_line() = 0;
};

}  // namespace patience::described
