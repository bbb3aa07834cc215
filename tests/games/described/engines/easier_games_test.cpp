#include <gtest/gtest.h>

#include "games/described/decided_positions.hpp"
#include "games/described/engines/engines.hpp"
#include "games/described/engines/hole/hole_engine.hpp"
#include "games/described/engines/piles/engine.hpp"
#include "games/described/engines/runs/engine.hpp"
#include "games/described/engines/runs/games.hpp"
#include "games/described/rules/witness.hpp"
#include "games/described/search/deal_solver.hpp"
#include "games/described/search/descent.hpp"

namespace patience::described {
namespace {

Techniques allowed_in(const Rules& rules) {
    return Techniques().allowed_by(Traits::of(rules, rules.redeals));
}

/// A random game that the technique is allowed in. `likely` only makes one quicker to find.
Rules game_with(bool Techniques::*technique, const Choices& likely, std::mt19937_64& random) {
    while (true) {
        Rules rules = random_game(random, likely).value_or(RandomGame()).rules;
        if (allowed_in(rules).*technique) return rules;
    }
}

const Choices like_klondike{
    {"goal", "foundations"}, {"decks", "1"}, {"move", "runs"}, {"cells", "0"}, {"redeals", "0"}};

/// Nothing is left out but the positions that it has seen. A game that is too large counts as won.
bool wins_easier_game(runs::Mover& mover, const runs::Game& game) {
    constexpr std::size_t most_positions = 1000;
    std::vector<runs::State> open{mover.table().start()};
    mover.settle(game, open.front());
    std::set<std::tuple<runs::Cards, runs::Cards, int, int>> seen;
    while (!open.empty()) {
        const runs::State state = open.back();
        open.pop_back();
        if ((state.tops | state.talon | state.reserve) == 0 || seen.size() > most_positions) return true;
        if (seen.emplace(state.moved, state.off, state.waste, state.pass).second) mover.add_children(game, state, open);
    }
    return false;
}

/// With every easier game asked at every position, and with turns that ask none.
Verdict verdict_of(Search& search, const Position& position, bool has_unaided_turns, std::uint64_t nodes = 2'000'000) {
    search.start(position,
                 {.most_nodes = nodes, .suits = Suits::as_needed, .nodes_before_testing = has_unaided_turns ? 1U : 0U});
    Budget budget(nodes);
    const Verdict verdict = search.run(nodes, budget);
    if (verdict == Verdict::won) {
        EXPECT_TRUE(replay_witness(position, encode_witness(search.winning_line()))) << shown(position);
    }
    return verdict;
}

TEST(EasierGames, NeverLoseAPositionThatIsWon) {
    std::array<int, 2> losses_by_heights{};
    for (int index = 0; index < cases(500) && !HasFailure(); ++index) {
        std::mt19937_64 random(index);
        const Rules rules = game_with(&Techniques::easier_games, index % 3 == 0 ? like_klondike : Choices{}, random);
        const auto search = runs::make_search(rules, false);
        check_positions_of(rules, random, [&](const Position& position, const PlainResult& truth) {
            runs::Mover mover(position, rules.has_waste() ? rules.passes : Rules::unlimited);
            const bool are_free = rules.cells > 0 || rules.move == Movable::any_cards || random() % 2 == 0;
            runs::Game game = mover.game(static_cast<int>(random() % (mover.table().talon().size() + 1)), are_free);
            const runs::Cards half = random();
            const runs::Cards some = half & random() & runs::lowest_cards * (only(rules.ranks - 1) - 1);
            if (are_free && random() % 2 == 0) game.need_no_room = mover.kinds().all_like(some);
            const bool is_lost = !wins_easier_game(mover, game);
            losses_by_heights[are_free ? 1 : 0] += is_lost ? 1 : 0;
            const Verdict verdict = verdict_of(*search, position, false, 2000);
            EXPECT_NE(verdict, Verdict::won);
            EXPECT_FALSE(truth.verdict == Verdict::won && (is_lost || verdict == Verdict::lost))
                << game.stock_in_order << ' ' << are_free << ' ' << game.need_no_room << shown(position);
            return !HasFailure();
        });
    }
    EXPECT_GT(std::ranges::min(losses_by_heights), 100);
}

void expect_engine_to_agree_with_brute_force(bool Techniques::*engine, const Choices& likely, int games) {
    std::array<int, 2> verdicts{};
    for (int index = 0; index < games && !testing::Test::HasFailure(); ++index) {
        std::mt19937_64 random(index);
        const Rules rules = game_with(engine, likely, random);
        const Searches searches = searches_for(rules);
        if (!searches.has_exact_keys) continue;
        check_positions_of(rules, random, [&](const Position& position, const PlainResult& truth) {
            ++verdicts[static_cast<int>(truth.verdict)];
            EXPECT_EQ(verdict_of(*searches.complete, position, random() % 2 == 0), truth.verdict) << shown(position);
            EXPECT_LE(searches.complete->most_cards_off(), truth.most_cards_off) << shown(position);
            if (engine == &Techniques::hole_engine) {
                // Decks this small always fit the map.
                Descent<hole::HoleEngine<false>> with_keys(rules);
                EXPECT_EQ(verdict_of(with_keys, position, random() % 2 == 0), truth.verdict) << shown(position);
            }
            return !testing::Test::HasFailure();
        });
    }
    EXPECT_GT(std::ranges::min(verdicts), 200);
}

TEST(RunsEngine, AgreesWithBruteForceUnderRandomRules) {
    expect_engine_to_agree_with_brute_force(&Techniques::runs_engine, like_klondike, cases(500));
}

TEST(HoleEngine, AgreesWithBruteForceUnderRandomRules) {
    const Choices like_golf{{"goal", "hole"}, {"build", "none"}, {"spaces", "none"},
                            {"cells", "0"},   {"reserve", "0"},  {"decks", "1"}};
    expect_engine_to_agree_with_brute_force(&Techniques::hole_engine, like_golf, cases(150));
}

/// Decks of five to eight ranks are too large for brute force, and are where long chains of parents first appear. The
/// oracle is a search that forgets nothing, and that other tests hold to brute force.
TEST(EasierGames, AndForgetfulKeysAgreeWithAPlainerSearchOnLargerDecks) {
    constexpr std::uint64_t nodes = 20'000;
    std::array<int, 2> verdicts{};
    for (int index = 0; index < cases(300) && !HasFailure(); ++index) {
        std::mt19937_64 random(index);
        Choices likely = index % 2 == 0 ? like_klondike : Choices{};
        likely["ranks"] = std::to_string(5 + random() % 4);
        likely["stock"] = std::array{"0", "0", "9", "12"}[random() % 4];
        likely["piles"] = std::to_string(3 + random() % 4);
        const Rules rules =
            game_with(index % 4 == 3 ? &Techniques::suitless_cards : &Techniques::easier_games, likely, random);
        const Searches plain = piles::make_searches(rules, {{.alike_cards = false, .dead_ends = false}});
        const Searches searches = searches_for(rules);
        for (int deal = 0; deal < 6; ++deal) {
            const Position position = dealt(rules, Shuffle::splitmix_v1, random());
            plain.best_first->start(position, {nodes});
            Budget budget(nodes);
            const Verdict truth = plain.best_first->run(nodes, budget);
            if (truth == Verdict::unknown) continue;
            ++verdicts[static_cast<int>(truth)];
            EXPECT_NE(verdict_of(*searches.complete, position, false),
                      truth == Verdict::won ? Verdict::lost : Verdict::won)
                << shown(position);
            if (searches.in_easier_games && truth == Verdict::won) {
                EXPECT_EQ(verdict_of(*searches.in_easier_games, position, false), Verdict::unknown) << shown(position);
            }
        }
    }
    EXPECT_GT(std::ranges::min(verdicts), 200);
}

TEST(RunsEngine, GivesTheSameVerdictsIfItMustForget) {
    const Rules rules = rules_from("like = 'klondike'");
    const Searches searches = searches_for(rules);
    int dearer = 0;
    for (int seed = 1; seed <= 20; ++seed) {
        const Position position = dealt(rules, Shuffle::solvitaire, seed);
        const auto outcome_with = [&](Keeping keeping) {
            Budget budget(2'000'000);
            searches.complete->start(position, {.most_nodes = budget.left(), .keeping = keeping});
            const Verdict verdict = searches.complete->run(budget.left(), budget);
            return std::pair(verdict, budget.used());
        };
        const auto [verdict, nodes] = outcome_with({});
        const auto [forgetful_verdict, forgetful_nodes] = outcome_with({.at_first = 50, .nodes_for_each = 3});
        EXPECT_EQ(forgetful_verdict, verdict) << seed;
        dearer += forgetful_nodes > nodes ? 1 : 0;
    }
    EXPECT_GT(dearer, 10);
}

Outcome solved(const std::string& game, std::uint64_t seed, std::uint64_t nodes) {
    const Rules rules = rules_of_game(game);
    return DealSolver(searches_for(rules), nodes).solve(dealt(rules, Shuffle::solvitaire, seed));
}

/// Solvitaire took from six minutes to over an hour on each (Gent and others, ModRef 2024).
TEST(RunsEngine, DecidesHardDealsOfKlondike) {
    for (const int seed : {22, 39, 294, 598, 610})
        EXPECT_EQ(solved("klondike", seed, 1'000'000).verdict, Verdict::lost) << seed;
    for (const int seed : {155, 433, 456, 469})
        EXPECT_EQ(solved("klondike", seed, 1'000'000).verdict, Verdict::won) << seed;
}

TEST(SuitlessCards, ProveALossThatTakesOverFortyMillionPositionsWithSuits) {
    EXPECT_EQ(solved("beleaguered-castle", 56, 500'000).verdict, Verdict::lost);
}

TEST(DepthFirst, GivesALineWithoutItsDetours) {
    const Rules rules = rules_from("like = 'streets-and-alleys'");
    const Searches searches = searches_for(rules);
    for (const int seed : {3, 117, 158, 198}) {
        const Position position = dealt(rules, Shuffle::solvitaire, seed);
        searches.complete->start(position, {.most_nodes = 2'000'000, .suits = Suits::as_needed});
        Budget budget(2'000'000);
        ASSERT_EQ(searches.complete->run(budget.left(), budget), Verdict::won) << seed;
        const std::vector<Move> line = searches.complete->winning_line();
        EXPECT_TRUE(replay_witness(position, encode_witness(line))) << seed;
        EXPECT_LT(line.size(), 500) << seed;
    }
}

}  // namespace
}  // namespace patience::described
