#pragma once

// `verify --strict` proves losses again with what is here. It shares no search code with the solvers, reads positions
// straight from the plain rules, and compares whole states rather than fingerprints.

#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "core/budget.hpp"
#include "core/verdict.hpp"
#include "games/four_kings/rules/rules.hpp"

namespace patience::four_kings {

/// Plays the game backwards, from four full goals to the position. Good for a short stock.
class BackwardSearch {
public:
    explicit BackwardSearch(const Position& position) : position_(position) {}

    Verdict decide(std::span<const Rank> stock, Budget& budget);

private:
    struct State {
        std::array<std::uint8_t, goal_count> heights{};
        std::array<std::uint8_t, most_work_piles> laid{};  ///< How many of each pile's original cards are back.
        /// The stock's cards that are in each pile: bit c for card c.
        std::array<std::uint64_t, most_work_piles> waiting{};
        std::uint64_t on_goals = 0;  ///< The stock's cards that are still on the goals.
    };

    bool reaches_position(State state);
    bool can_lay_table(const State& state);
    bool lays_table_card(State state, int pile, Goal goal, const auto& then);
    std::string key_of(const State& state, bool with_stock) const;

    Position position_;
    std::span<const Rank> stock_;
    Budget* budget_ = nullptr;
    bool gave_up_ = false;
    std::unordered_set<std::string> seen_;
    std::unordered_map<std::string, bool> can_lay_;  ///< Holds for every order of the stock.
};

/// Lost if some goal could not be built even if the cards that it does not need were thrown away; else unknown.
Verdict decide_by_one_goal(const Position& position, std::span<const Rank> stock, Budget& budget);

/// Clause learning on an order of the cards themselves. Slower than the solver's encoding, and plainer.
Verdict decide_by_card_order(const Position& position, std::span<const Rank> stock, Budget& budget);

/// Each of the above in turn. `search` must have been made for the same position.
Verdict second_opinion(const Position& position, std::span<const Rank> stock, BackwardSearch& search, Budget& budget);

}  // namespace patience::four_kings
