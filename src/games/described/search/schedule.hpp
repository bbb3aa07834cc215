#pragma once

#include <vector>

#include "games/described/search/search.hpp"

namespace patience::described {

/// Shares a deal's budget among its searches. After a few small *opening* searches, one *complete* search runs in turn
/// with ever larger *scouts*, which start afresh. A search that goes wrong early can stay lost for long, and a scout
/// seldom goes wrong in the same place. The turns do not depend on the node limit, so a higher one only goes on
/// further.
class Schedule {
public:
    struct Scout {
        Plan plan;
        std::uint64_t nodes;
    };

    /// Choosing them costs as much as some thousands of nodes.
    static constexpr std::uint64_t nodes_before_easier_games = 15'000;

    static constexpr std::uint64_t nodes_of_sprint = 250;

    Schedule(const Rules& rules, std::uint64_t node_limit, bool has_exact_keys);

    /// Whether a deal that takes long is still far more likely to be won than lost.
    static bool is_mostly_won(const Rules& rules);

    /// How often the sprinter tries, before the opening.
    int sprints() const;
    /// Nothing once there have been enough. One that has run out of positions ends the opening.
    std::optional<Scout> next_opening(bool last_ran_out);
    static Keeping keeping(const Rules& rules, bool has_exact_keys);
    Plan complete_plan() const;
    /// The nodes of the complete search, before the next scout.
    std::uint64_t turn() const { return turn_; }
    /// Nothing if the game needs none. It also makes the next turn longer.
    std::optional<Scout> next_scout(std::uint64_t nodes_used);

private:
    Scout scout(Plan plan, std::uint64_t nodes) const;

    const Rules& rules_;
    std::uint64_t node_limit_;
    bool has_exact_keys_;
    /// The scouts go round each of these, one place a scout.
    std::vector<Shortcuts> shortcuts_;
    std::vector<Stages> stages_;

    int openings_ = 0;
    std::size_t scouts_ = 0;
    int variations_ = 0;
    std::uint64_t turn_;
};

}  // namespace patience::described
