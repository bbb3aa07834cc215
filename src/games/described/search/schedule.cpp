#include "games/described/search/schedule.hpp"

#include <algorithm>
#include <array>

namespace patience::described {
namespace {

constexpr int opening_scouts = 3;
constexpr std::uint64_t opening_turn = 2000;
constexpr std::uint64_t first_turn = 3000;
/// Early on, a deal that is still open is most likely one whose win was missed. Later it is more likely lost, which
/// only the complete search can show. So a scout has two turns at first, and half as much after each of these.
constexpr std::array<std::uint64_t, 3> nodes_before_halving{50'000, 300'000, 2'000'000};
constexpr std::uint64_t turns_for_scout_if_mostly_won = 8;
/// A beam's nodes for each position that a stage expands: about what takes it through a stock that is dealt to the
/// piles, and through one that is turned to a waste.
constexpr std::uint64_t breadths_of_deals = 60;
constexpr std::uint64_t breadths_of_waste = 2000;
/// A scout can pass its turn by the moves of one position.
constexpr std::uint64_t most_moves = 8192;

constexpr Shortcuts focused{.is_focused = true};
constexpr Shortcuts eager{.is_eager = true};

std::vector<Shortcuts> shortcuts_for(const Rules& rules) {
    // With two decks no move is known to be safe, and without such moves wins are slow to find.
    const Shortcuts usual{.is_eager = rules.decks == 2, .is_focused = true};
    if (Schedule::is_mostly_won(rules)) return {usual, usual, usual, usual, usual, usual, eager};
    return {focused, usual, usual, eager};
}

/// Where piles are built in suit, positions that differ only in suits have little in common.
bool builds_in_suit(const Rules& rules) {
    return rules.build_by == Suiting::same_suit;
}

Suits suits_for_scouts(const Rules& rules) {
    return builds_in_suit(rules) ? Suits::all : Suits::none;
}

std::vector<Stages> stages_for(const Rules& rules) {
    using enum Stages;
    const bool stock_runs_out = (rules.stock > 0 && rules.passes != Rules::unlimited) || rules.redeals > 0;
    if (rules.has_spread()) return {cards_off};
    if (stock_runs_out && Schedule::is_mostly_won(rules)) return {stock_seen};
    if (stock_runs_out) return {stock_seen, one, stock_seen, cards_off, stock_seen, cards_off};
    return {rules.goal == Goal::hole ? cards_off : one, one, cards_off};
}

}  // namespace

Schedule::Schedule(const Rules& rules, std::uint64_t node_limit, bool has_exact_keys)
    : rules_(rules),
      node_limit_(node_limit),
      has_exact_keys_(has_exact_keys),
      shortcuts_(shortcuts_for(rules)),
      stages_(stages_for(rules)),
      turn_(first_turn) {}

bool Schedule::is_mostly_won(const Rules& rules) {
    const bool is_row = (rules.goal == Goal::sequences && !rules.has_fixed_suits) || rules.goal == Goal::one_pile;
    return is_row || rules.decks == 2 || (rules.goal == Goal::whole_suits && rules.stock > 0);
}

Keeping Schedule::keeping(const Rules& rules, bool has_exact_keys) {
    // Then a long series of easier games has most of the nodes, and there are no scouts.
    const bool can_forget = has_exact_keys && rules.has_waste() && rules.draw > 1 && rules.passes == Rules::unlimited;
    return {.nodes_for_each = can_forget ? 3U : 1U};
}

Plan Schedule::complete_plan() const {
    // Most searches end before a test for dead ends would repay its cost; and a dead end stays one, so it can wait a
    // move or two.
    return {.most_nodes = node_limit_,
            .stages = rules_.deals_to_piles() ? Stages::stock_seen : Stages::one,
            .suits = builds_in_suit(rules_) ? Suits::all : Suits::as_needed,
            .nodes_before_testing = 500,
            .moves_between_tests = 3,
            .keeping = keeping(rules_, has_exact_keys_)};
}

auto Schedule::scout(Plan plan, std::uint64_t nodes) const -> Scout {
    plan.most_nodes = std::min(nodes + most_moves, node_limit_);
    return {plan, nodes};
}

auto Schedule::next_opening(bool last_ran_out) -> std::optional<Scout> {
    const bool has_cells = rules_.cells > 0;
    if (has_exact_keys_ || last_ran_out || openings_ == (has_cells ? opening_scouts : 1)) return std::nullopt;
    Plan plan = complete_plan();
    plan.suits = openings_ == 0 ? Suits::all : suits_for_scouts(rules_);
    plan.variation = variations_ = openings_++;
    // Cells give a search with no shortcuts so many idle moves that most wins are found sooner with one.
    if (has_cells) plan.shortcuts = focused;
    return scout(plan, has_cells ? opening_turn : first_turn);
}

int Schedule::sprints() const {
    constexpr int usual_sprints = 8;
    return builds_in_suit(rules_) ? 1 : usual_sprints;
}

auto Schedule::next_scout(std::uint64_t nodes_used) -> std::optional<Scout> {
    constexpr std::size_t scouts_for_each_with_suits = 5;
    Plan plan = complete_plan();
    plan.shortcuts = shortcuts_[scouts_ % shortcuts_.size()];
    plan.stages = stages_[scouts_ % stages_.size()];
    plan.suits = scouts_ % scouts_for_each_with_suits == 0 ? Suits::all : suits_for_scouts(rules_);
    plan.nodes_before_testing = 0;
    plan.variation = ++variations_;
    std::uint64_t nodes =
        2 * turn_ >> (std::ranges::upper_bound(nodes_before_halving, nodes_used) - nodes_before_halving.begin());
    if (builds_in_suit(rules_)) nodes /= 4;
    if (is_mostly_won(rules_)) {
        // These wins take a long search with good judgement, more than they take another kind of search.
        nodes = turns_for_scout_if_mostly_won * turn_;
        if (scouts_ % 2 == 0) plan.variation = 0;
        if (scouts_ % 3 != 2) plan.turn_of_stage = nodes / (rules_.has_waste() ? breadths_of_waste : breadths_of_deals);
        if (scouts_ % 3 == 1) plan.suits = Suits::all;
    }
    ++scouts_;
    turn_ += turn_ / (is_mostly_won(rules_) ? 4 : 8);
    if (!has_exact_keys_) return scout(plan, nodes);
    // A depth-first search is slow to win only where a waste runs out, as a slip early in the stock shows so late.
    if (!rules_.has_waste() || rules_.passes == Rules::unlimited) return std::nullopt;
    return scout(plan, nodes / 2);
}

}  // namespace patience::described
