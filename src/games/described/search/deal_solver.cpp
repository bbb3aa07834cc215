#include "games/described/search/deal_solver.hpp"

#include <algorithm>
#include <utility>

#include "games/described/search/schedule.hpp"

namespace patience::described {
namespace {

/// In moves, of up to three bytes each.
constexpr std::size_t longest_witness = 20'000;

}  // namespace

std::uint64_t DealSolver::bytes_per_node(const Rules& rules, bool has_exact_keys) {
    // Only one scout is kept at a time, and it has few of the nodes that scouts have used.
    return has_exact_keys || Schedule::is_mostly_won(rules) ? 12 : 20;
}

DealSolver::DealSolver(Searches searches, std::uint64_t node_limit, std::stop_token stop)
    : node_limit_(std::min(node_limit, most_nodes)), stop_(std::move(stop)), searches_(std::move(searches)) {}

Outcome DealSolver::solve(const Position& position, const std::function<void(std::uint64_t)>& on_progress) {
    Schedule schedule(*position.rules, node_limit_, searches_.has_exact_keys);
    Budget budget(node_limit_, stop_);
    Outcome outcome{Verdict::unknown, position.cards_off, 0};
    const auto decides = [&](Search& search, std::uint64_t nodes) {
        outcome.verdict = search.run(nodes, budget);
        outcome.nodes = budget.used();
        if (on_progress) on_progress(outcome.nodes);
        if (outcome.verdict == Verdict::won) outcome.line = search.winning_line();
        if (outcome.verdict == Verdict::lost) outcome.proof = search.proof();
        if (outcome.line.size() > longest_witness) outcome = {Verdict::unknown, outcome.cards_off, outcome.nodes};
        const int most = position.rules->cards() - (outcome.verdict == Verdict::won ? 0 : 1);
        outcome.cards_off =
            outcome.verdict == Verdict::won ? most : std::clamp(search.most_cards_off(), outcome.cards_off, most);
        return outcome.verdict != Verdict::unknown || budget.left() == 0;
    };
    const auto scout_decides = [&](const Schedule::Scout& scout) {
        if (!searches_.best_first) return false;
        searches_.best_first->start(position, scout.plan);
        return decides(*searches_.best_first, scout.nodes);
    };

    for (int sprint = 0; searches_.sprinter && sprint < schedule.sprints(); ++sprint) {
        searches_.sprinter->start(position, {.most_nodes = Schedule::nodes_of_sprint, .variation = sprint});
        if (decides(*searches_.sprinter, Schedule::nodes_of_sprint)) return outcome;
        if (searches_.sprinter->is_exhausted()) break;
    }
    for (bool ran_out = false; const auto opening = schedule.next_opening(ran_out);
         ran_out = !searches_.best_first || searches_.best_first->is_exhausted()) {
        if (scout_decides(*opening)) return outcome;
    }
    Search& complete = *searches_.complete;
    Search* const easier = searches_.in_easier_games.get();
    complete.start(position, schedule.complete_plan());
    for (bool has_begun_easier = false;;) {
        const std::uint64_t used = budget.used();
        if (easier != nullptr && used >= Schedule::nodes_before_easier_games && !std::exchange(has_begun_easier, true))
            easier->start(position, schedule.complete_plan());
        if (has_begun_easier && !easier->is_exhausted() && decides(*easier, schedule.turn() / 8)) return outcome;
        if (!complete.is_exhausted() && decides(complete, schedule.turn())) return outcome;
        const std::optional<Schedule::Scout> scout = schedule.next_scout(budget.used());
        if ((scout && scout_decides(*scout)) || budget.used() == used) return outcome;
    }
}

std::vector<Move> DealSolver::shortened(const Position& position, std::vector<Move> line) {
    const std::uint64_t nodes = std::min<std::uint64_t>(300'000, node_limit_);
    if (position.rules->has_spread() || !searches_.best_first) return line;
    int failures = 0;
    for (const int cost_of_move : {8, 16, 24, 32, 48, 64, 96, 128, 160, 192, 256, 320}) {
        Budget budget(nodes, stop_);
        searches_.best_first->start(position, {.most_nodes = nodes, .cost_of_move = cost_of_move});
        if (searches_.best_first->run(nodes, budget) != Verdict::won) {
            if (++failures == 2) break;
            continue;
        }
        std::vector<Move> found = searches_.best_first->winning_line();
        if (found.size() < line.size()) line = std::move(found);
    }
    return line;
}

}  // namespace patience::described
