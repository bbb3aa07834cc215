// Each test makes the solver wrong in one way, and the prover must refuse every false loss that comes of it.

#include <gtest/gtest.h>

#include "games/described/check/decided_cases.hpp"
#include "games/described/engines/hole/engine.hpp"
#include "games/described/engines/piles/engine.hpp"
#include "games/described/engines/runs/engine.hpp"

namespace patience::described {
namespace {

struct Fault {
    std::string name;
    /// The wrong search for a position, or null where the fault would change nothing.
    std::function<std::unique_ptr<Search>(const Position&)> search_for;
    Plan plan{};

    friend std::ostream& operator<<(std::ostream& out, const Fault& fault) { return out << fault.name; }
};

Fault supposing(std::string name, bool Traits::*trait) {
    return {std::move(name), [trait](const Position& position) -> std::unique_ptr<Search> {
                Traits traits = Traits::of(*position.rules, position.redeals_left);
                if (std::exchange(traits.*trait, true)) return nullptr;
                return piles::make_searches(*position.rules, {.traits = traits}).complete;
            }};
}

Fault pruning(std::string name, const Plan& plan) {
    return {std::move(name), [](const Position& position) { return piles::make_searches(*position.rules).complete; },
            plan};
}

Fault easier_games_despite(std::string name, bool (*has_it)(const Rules&)) {
    return {std::move(name), [has_it](const Position& position) -> std::unique_ptr<Search> {
                const Rules& rules = *position.rules;
                const bool can_start =
                    rules.goal == Goal::foundations && rules.decks == 1 && rules.foundations_by == Suiting::same_suit;
                return can_start && has_it(rules) ? runs::make_search(rules, false) : nullptr;
            }};
}

std::vector<Fault> faults() {
    return {supposing("SafeMovesThoughACardCanCarryADealtOneAway", &Traits::dealt_cards_are_independent),
            supposing("SafeMovesThoughRunsLandOtherwise", &Traits::runs_land_as_cards),
            supposing("SafeMovesWithTwoDecks", &Traits::has_one_deck),
            supposing("DeadEndsThoughThereAreCells", &Traits::has_no_cells),
            supposing("DeadEndsThoughARedealIsToCome", &Traits::dealing_ends_with_stock),
            supposing("WaitingThoughCardsAreDealtOn", &Traits::piles_get_only_built_cards),
            supposing("TwinsThoughRunsCannotCross", &Traits::runs_move_freely),
            pruning("CardsGoOffWhenThatIsOnlyLikelySafe", {.most_nodes = 0, .shortcuts = {.is_eager = true}}),
            pruning("AnUncoveredCardMustBeUsedAtOnce", {.most_nodes = 0, .shortcuts = {.is_focused = true}}),
            pruning("KeysWithNoSuits", {.most_nodes = 0, .suits = Suits::none}),
            easier_games_despite("EasierGamesThoughPilesAreBuiltBothWays",
                                 [](const Rules& rules) { return rules.build == Build::both; }),
            easier_games_despite("EasierGamesThoughTheStockIsDealtToThePiles",
                                 [](const Rules& rules) { return rules.deals_to_piles(); }),
            easier_games_despite("EasierGamesThoughTheWasteRefillsSpaces",
                                 [](const Rules& rules) { return rules.refill == Refill::waste; }),
            {"TheHoleEngineThoughCardsCanMoveElsewhere", [](const Position& position) -> std::unique_ptr<Search> {
                 const Rules& rules = *position.rules;
                 return rules.goal == Goal::hole && rules.decks == 1 && rules.ranks > 2 ? hole::make_search(rules)
                                                                                        : nullptr;
             }}};
}

class PlantedFault : public testing::TestWithParam<Fault> {};

TEST_P(PlantedFault, GivesFalseLossesAndEachIsRefused) {
    constexpr int enough_false_losses = 25;
    Plan plan = GetParam().plan;
    plan.most_nodes = 5000;
    int false_losses = 0;
    for (const auto& [position, is_won] : decided_cases()) {
        const std::unique_ptr<Search> search = is_won ? GetParam().search_for(position) : nullptr;
        if (!search) continue;
        search->start(position, plan);
        Budget budget(plan.most_nodes);
        if (search->run(plan.most_nodes, budget) != Verdict::lost) continue;
        ASSERT_EQ(check::Prover().check(position, search->proof(), ample_memory).result, Result::refuted)
            << shown(position);
        if (++false_losses == enough_false_losses) break;
    }
    EXPECT_GT(false_losses, 0);
}

INSTANTIATE_TEST_SUITE_P(Solver, PlantedFault, testing::ValuesIn(faults()), testing::PrintToStringParamName());

}  // namespace
}  // namespace patience::described
