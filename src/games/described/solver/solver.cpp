#include "games/described/solver/solver.hpp"

#include <algorithm>
#include <cstdlib>

namespace patience::described {

namespace {

std::uint64_t env(const char* name, std::uint64_t usual) {
    const char* t = std::getenv(name);
    return t ? std::atoll(t) : usual;
}
const std::uint64_t first_turn = env("FT", 4000);
const std::uint64_t growth = env("GR", 8);
const std::uint64_t scout_share = env("SS", 4);
const std::uint64_t eager_mod = env("EM", 2);

}  // namespace

DealSolver::DealSolver(const Rules& rules, std::uint64_t node_limit, Techniques techniques, std::stop_token stop)
    : node_limit_(std::min(node_limit, most_nodes)),
      techniques_(techniques),
      stop_(std::move(stop)),
      main_(Search::make(rules)),
      scout_(Search::make(rules)) {}

const CardTables& DealSolver::tables_for(const Position& position) {
    if (tables_ && base_of_tables_ == position.base) return *tables_;
    base_of_tables_ = position.base;
    return tables_.emplace(*position.rules, position.base);
}

Outcome DealSolver::solve(const Position& position) {
    const CardTables& tables = tables_for(position);
    const Techniques techniques = techniques_.allowed_by(*position.rules, position.redeals_left);
    const Weights weights = weights_for(*position.rules);
    Budget budget(node_limit_, stop_);
    Random random(0);
    int most_off = 0;
    const auto outcome_of = [&](Search& search, Verdict verdict) {
        Outcome outcome{verdict, std::max(most_off, search.most_cards_off()), budget.used()};
        if (verdict == Verdict::won) outcome.line = plain_line(position, search.best_line());
        return outcome;
    };

    main_->start(position, tables, {techniques, weights, false, node_limit_});
    for (std::uint64_t turn = first_turn, scouts = 0;; turn += turn / growth) {
        const std::uint64_t used = budget.used();
        const Verdict verdict = main_->run(turn, budget);
        if (verdict != Verdict::unknown || budget.left() == 0 || budget.used() == used)
            return outcome_of(*main_, verdict);

        const std::uint64_t nodes = turn * scout_share / 4;
        scout_->start(position, tables, {techniques, varied(weights, random), ++scouts % eager_mod != 0, nodes + 4096});
        if (scout_->run(nodes, budget) == Verdict::won) return outcome_of(*scout_, Verdict::won);
        most_off = std::max(most_off, scout_->most_cards_off());
    }
}

std::vector<Move> DealSolver::shortened(const Position& position, std::vector<Move> line) {
    constexpr std::uint64_t nodes_for_each = 300'000;
    // Merging twins hides which of them saves a move.
    Techniques techniques = techniques_.allowed_by(*position.rules, position.redeals_left);
    techniques.twins = false;
    Weights weights = weights_for(*position.rules);
    Budget budget(Budget::unlimited, stop_);
    int failures = 0;
    for (const int weight_of_move : {8, 16, 24, 32, 48, 64, 96}) {
        weights[move_made] = weight_of_move;
        const std::uint64_t nodes = std::min(nodes_for_each, node_limit_);
        main_->start(position, tables_for(position), {techniques, weights, false, nodes});
        if (budget.lend(nodes, [&](Budget& share) { return main_->run(nodes, share); }) != Verdict::won) {
            if (++failures == 2) break;
            continue;
        }
        std::vector<Move> found = plain_line(position, main_->best_line());
        if (found.size() < line.size()) line = std::move(found);
    }
    return line;
}

}  // namespace patience::described
