// The engines and the prover's games for spreads and discards, against brute force.

#include <gtest/gtest.h>

#include "games/described/check/decided_cases.hpp"
#include "games/described/engines/engines.hpp"
#include "games/described/random_spreads.hpp"
#include "games/described/rules/witness.hpp"
#include "games/described/search/deal_solver.hpp"

namespace patience::described {
namespace {

constexpr std::uint64_t most_nodes = 300'000;

/// Each goal must have met both verdicts often.
void for_each_case(int games, const auto& check) {
    std::map<Goal, std::array<int, 2>> verdicts;
    for (int index = 0; index < cases(games) && !testing::Test::HasFailure(); ++index) {
        std::mt19937_64 random(index);
        const Rules rules = random_other_rules(random);
        check_positions_of(rules, random, [&](const Position& position, const PlainResult& truth) {
            ++verdicts[rules.goal][static_cast<int>(truth.verdict)];
            check(position, truth, random);
            return !testing::Test::HasFailure();
        });
    }
    EXPECT_EQ(verdicts.size(), values_of_other_goals.size());
    for (const auto& [goal, counts] : verdicts) EXPECT_GT(std::ranges::min(counts), 50) << static_cast<int>(goal);
}

void expect_to_agree(Search& search, const Position& position, const PlainResult& truth, bool finds_most_off) {
    search.start(position, {.most_nodes = most_nodes});
    Budget budget(most_nodes);
    const Verdict verdict = search.run(most_nodes, budget);
    // Brute force can stumble on a win in a game that is too large to finish.
    if (verdict == Verdict::unknown && truth.verdict == Verdict::won) return;
    ASSERT_EQ(verdict, truth.verdict) << shown(position);
    if (verdict == Verdict::won) {
        EXPECT_TRUE(replay_witness(position, encode_witness(search.winning_line()))) << shown(position);
        return;
    }
    EXPECT_TRUE(!finds_most_off || search.most_cards_off() == truth.most_cards_off)
        << search.most_cards_off() << shown(position);
    EXPECT_EQ(check::Prover().check(position, search.proof(), ample_memory).result, Result::proved) << shown(position);
}

TEST(OtherGoals, EachSearchAgreesWithBruteForceWithEachPruningRuleOnAndOff) {
    for_each_case(400, [](const Position& position, const PlainResult& truth, std::mt19937_64& random) {
        Techniques techniques;
        techniques.dead_ends = random() % 2 == 0;
        techniques.lone_cards = techniques.spent_cards = techniques.homing_cards = random() % 4 != 0;
        const Searches searches = searches_for(*position.rules, techniques);
        for (Search* search : {searches.complete.get(), searches.best_first.get()}) {
            if (search != nullptr) expect_to_agree(*search, position, truth, !techniques.dead_ends);
        }
    });
}

TEST(OtherGoals, TheProverAgreesWithBruteForceWhicheverLemmasItIsOffered) {
    for_each_case(400, [](const Position& position, const PlainResult& truth, std::mt19937_64& random) {
        const bool is_won = truth.verdict == Verdict::won;
        for (const unsigned bits : {0xFFU, static_cast<unsigned>(random() % 256)}) {
            const Result result = check::Prover().check(position, {.lemmas = Lemmas(bits)}, 4 << 20).result;
            EXPECT_TRUE(is_won ? result != Result::proved : result == Result::proved) << bits << shown(position);
        }
        for (const Proof::Kind kind : {Proof::Kind::blocking_set, Proof::Kind::easier_game})
            EXPECT_EQ(check::Prover().check(position, {.kind = kind, .stuck = {Card()}}, ample_memory).result,
                      Result::refuted);
    });
}

/// Small games are decided before a shape is swept or a scout is sent, so here the prover is the judge.
TEST(OtherGoals, AtFullSizeEachWinReplaysAndEachLossIsProved) {
    for (const char* text :
         {"like = 'pyramid'", "like = 'strict-pyramid'", "like = 'king-tut'", "like = 'giza'", "like = 'tripeaks'",
          "like = 'tripeaks'\nhole_wraps = false\nleftovers = false", "like = 'escalator'", "like = 'aces-up'",
          "like = 'gaps-basic-variant'\nranks = 9", "like = 'gaps-one-deal'\nranks = 7", "like = 'montana'\nranks = 8",
          "like = 'accordion'", "like = 'late-binding-solitaire'", "like = 'scorpion'"}) {
        const Rules rules = rules_from(text);
        DealSolver solver(searches_for(rules), 1'000'000);
        int decided = 0;
        for (int seed = 1; seed <= cases(20); ++seed) {
            const Position position = dealt(rules, Shuffle::splitmix_v1, seed);
            const Outcome outcome = solver.solve(position);
            if (outcome.verdict == Verdict::unknown) continue;
            ++decided;
            EXPECT_TRUE(outcome.verdict == Verdict::won
                            ? replay_witness(position, encode_witness(outcome.line)).has_value()
                            : check::Prover().check(position, outcome.proof, 4 * ample_memory).result == Result::proved)
                << shown(position);
        }
        EXPECT_GE(decided, cases(20) * 9 / 10) << text;
    }
}

}  // namespace
}  // namespace patience::described
