#include "games/described/solver/solver.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

#include "games/described/check/plain_search.hpp"
#include "games/described/language/position_text.hpp"
#include "games/described/random_rules.hpp"
#include "games/described/rules/witness.hpp"
#include "support/property.hpp"

namespace patience::described {
namespace {

constexpr std::array switches{
    &Techniques::symmetry, &Techniques::stock_in_one_move, &Techniques::earlier_stock,    &Techniques::safe_moves,
    &Techniques::twins,    &Techniques::reserve_waits,     &Techniques::foundations_wait, &Techniques::dead_ends};

/// PATIENCE_CASES makes the tests longer.
int cases(int usual) {
    const char* wanted = std::getenv("PATIENCE_CASES");
    return wanted != nullptr ? std::atoi(wanted) : usual;
}

/// The complete search alone: a scout could find a win that it has wrongly pruned.
void assert_agrees(Search& search, const Position& position, const Techniques& techniques, const PlainResult& truth) {
    constexpr std::uint64_t ample_nodes = 200'000;
    const CardTables tables(*position.rules, position.base);
    search.start(position, tables, {techniques, weights_for(*position.rules), {}, ample_nodes});
    Budget budget(ample_nodes);
    const Verdict verdict = search.run(ample_nodes, budget);
    // Brute force can stumble on a win in a game that is too large to finish.
    if (budget.left() == 0 && truth.verdict == Verdict::won) return;
    RC_ASSERT(name_of(verdict) == name_of(truth.verdict));
    if (!techniques.dead_ends) RC_ASSERT(search.most_cards_off() == truth.most_cards_off);
    if (truth.verdict == Verdict::won)
        RC_ASSERT(replay_witness(position, encode_witness(plain_line(position, search.best_line()))).has_value());
}

TEST(Techniques, EachOnAndOffAgreesWithBruteForceUnderRandomRules) {
    std::array<std::array<int, 2>, switches.size()> verdicts_with{};
    test::check_property(cases(700), [&] {
        auto random = test::draw_random();
        const Rules rules = random_rules(random);
        const auto search = Search::make(rules);
        for (int deal = 0; deal < 3; ++deal) {
            const Position position = random_position(rules, random);
            const PlainResult truth = search_plainly(position, PlainPruning::none, 2 << 20);
            if (truth.verdict == Verdict::unknown) return;
            RC_LOG() << json_of(rules).dump() << '\n' << diagram(position);
            const PlainResult pruned = search_plainly(position, PlainPruning::little, 64 << 20);
            RC_ASSERT(pruned.most_cards_off == truth.most_cards_off);

            const Techniques all = Techniques().allowed_by(rules, position.redeals_left);
            assert_agrees(*search, position, all, truth);
            Techniques none;
            for (const auto technique : switches) none.*technique = false;
            assert_agrees(*search, position, none, truth);
            for (std::size_t index = 0; index < switches.size(); ++index) {
                if (!(all.*switches[index])) continue;
                ++verdicts_with[index][static_cast<int>(truth.verdict)];
                RC_LOG() << "technique " << index << '\n';
                for (Techniques techniques : {all, none}) {
                    techniques.*switches[index] = !(techniques.*switches[index]);
                    techniques = techniques.allowed_by(rules, position.redeals_left);
                    assert_agrees(*search, position, techniques, truth);
                }
            }
        }
    });
    for (const auto& counts : verdicts_with) EXPECT_GT(std::min(counts[0], counts[1]), 20);
}

/// On a full deck, where Kings fill spaces, brute force is out of reach but for the end of the game.
TEST(Techniques, AgreeWithBruteForceLateInThePresets) {
    int losses = 0;
    test::check_property(cases(60), [&] {
        auto random = test::draw_random();
        const std::array names{"klondike", "klondike-three-passes", "canfield", "northwest-territory", "yukon",
                               "fan",      "seahaven-towers",       "trigon"};
        RulesReader reader;
        reader.add_preset(names[random() % names.size()]);
        const Rules rules = reader.rules();
        Position position = dealt(rules, Shuffle::splitmix_v1, random());
        const std::vector<Move> line = DealSolver(rules, 20'000).solve(position).line;
        for (const Move move : std::span(line).first(line.size() * (random() % 70) / 100)) position.play(move);
        for (auto slips = random() % 30; slips > 0; --slips) {
            const std::vector<Move> moves = position.legal_moves();
            if (!moves.empty()) position.play(moves[random() % moves.size()]);
        }
        const PlainResult truth = search_plainly(position, PlainPruning::none, 4 << 20);
        if (truth.verdict == Verdict::unknown) return;
        RC_LOG() << diagram(position);
        losses += truth.verdict == Verdict::lost ? 1 : 0;
        Techniques techniques = Techniques().allowed_by(rules, 0);
        assert_agrees(*Search::make(rules), position, techniques, truth);
        techniques.dead_ends = false;
        assert_agrees(*Search::make(rules), position, techniques, truth);
    });
    EXPECT_GT(losses, 5);
}

TEST(Shortcuts, FindOnlyRealWinsAndProveNoLoss) {
    std::array<int, 2> verdicts{};
    test::check_property(cases(300), [&] {
        auto random = test::draw_random();
        const Rules rules = random_rules(random);
        const Position position = random_position(rules, random);
        const CardTables tables(rules, position.base);
        const bool is_eager = random() % 2 == 0;
        Techniques techniques = Techniques().allowed_by(rules, position.redeals_left);
        techniques.foundations_wait &= !is_eager;
        constexpr std::uint64_t nodes = 20'000;
        const auto search = Search::make(rules);
        search->start(position, tables,
                      {techniques, weights_for(rules), {is_eager, !is_eager || random() % 2 == 0}, nodes});
        Budget budget(nodes);
        const Verdict verdict = search->run(nodes, budget);
        RC_ASSERT(verdict != Verdict::lost);
        ++verdicts[verdict == Verdict::won ? 0 : 1];
        if (verdict == Verdict::won)
            RC_ASSERT(replay_witness(position, encode_witness(plain_line(position, search->best_line()))).has_value());
    });
    EXPECT_GT(std::min(verdicts[0], verdicts[1]), 20);
}

TEST(DealSolver, AHigherLimitOnlyGoesOnFurther) {
    const Rules rules = rules_from("like = 'free-cell-2-cell'");
    int undecided = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        const Position position = dealt(rules, Shuffle::microsoft, seed);
        const Outcome low = DealSolver(rules, 6000).solve(position);
        undecided += low.verdict == Verdict::unknown ? 1 : 0;
        const std::uint64_t nodes = DealSolver(rules, 50'000).solve(position).nodes;
        EXPECT_EQ(std::min<std::uint64_t>(nodes, 6000), low.nodes) << seed;
    }
    EXPECT_GT(undecided, 0);
}

}  // namespace
}  // namespace patience::described
