#pragma once

#include <stop_token>

#include "games/described/player/learned/line_search.hpp"

namespace patience::described::player {

/// How hard the player thinks about one card.
struct Thinking {
    /// Some leaves of a search, which are compared by looking further.
    struct Choice {
        Breadth breadth;
        int leaves;
        Score margin;  ///< How far below the best one may score; it halves with each card that is looked at.
    };

    Choice now;
    Choice ahead;
    /// The work within which it looks at one more card, in a game that is in the balance.
    std::uint64_t allowance;
};

const Thinking& thinking_for(Effort effort);

/// Expectimax over the next cards to be turned, as deep as the allowance goes.
class Lookahead {
public:
    struct Candidate {
        runs::State leaf;
        int node;
        Chance chance;
    };

    Lookahead(LineSearch& search, const Thinking& thinking, std::stop_token stop = {})
        : search_(search), thinking_(thinking), stop_(std::move(stop)) {}

    /// The worth of a real table, which is searched with more patience.
    Score search_from(const runs::State& table);
    /// The leaves of the last search that are worth a look, from the best.
    std::vector<Candidate> ranked();
    /// The mean, over the cards that could be turned, of the best leaf beyond each.
    Chance chance_after(const runs::State& leaf, int depth);
    Chance chance_from(const runs::State& state, int depth);

private:
    std::vector<Candidate> candidates_of(const Thinking::Choice& choice) const;
    /// Looks again at the first `running`, and returns how many of them are still in the running.
    std::size_t look_again(std::vector<Candidate>& candidates, std::size_t running, int depth, Score margin);

    LineSearch& search_;
    const Thinking& thinking_;
    std::stop_token stop_;
};

}  // namespace patience::described::player
