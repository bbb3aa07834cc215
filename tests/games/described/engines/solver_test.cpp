#include "games/described/search/deal_solver.hpp"

#include <gtest/gtest.h>

#include "games/described/decided_positions.hpp"
#include "games/described/engines/cells/scout.hpp"
#include "games/described/engines/engines.hpp"
#include "games/described/engines/piles/engine.hpp"
#include "games/described/random_spreads.hpp"
#include "games/described/rules/witness.hpp"
#include "support/property.hpp"

namespace patience::described {
namespace {

constexpr std::array switches{
    &Techniques::symmetry,      &Techniques::stock_in_one_move,       &Techniques::earlier_stock,
    &Techniques::safe_moves,    &Techniques::safe_moves_before_deals, &Techniques::twins,
    &Techniques::reserve_waits, &Techniques::foundations_wait,        &Techniques::dead_ends,
    &Techniques::alike_cards,   &Techniques::suitless_cards};

constexpr int usual_random_games = 400;

Techniques techniques_for(const Position& position, const Techniques& wanted = {}) {
    return wanted.allowed_by(Traits::of(*position.rules, position.redeals_left));
}

/// One search alone: a scout could find a win that it has wrongly pruned.
bool agrees(Search& search, const Position& position, const piles::Options& options, const PlainResult& truth,
            Suits suits) {
    constexpr std::uint64_t ample_nodes = 200'000;
    search.start(position, {.most_nodes = ample_nodes, .suits = suits});
    Budget budget(ample_nodes);
    const Verdict verdict = search.run(ample_nodes, budget);
    // Brute force can stumble on a win in a game that is too large to finish.
    if (budget.left() == 0 && truth.verdict == Verdict::won) return true;
    // Where building can go round in circles, a best-first search can pass its limit of depth.
    if (verdict == Verdict::unknown && suits == Suits::all && !Traits::of(*position.rules, 0).builds_plainly)
        return true;
    if (verdict != truth.verdict ||
        (!techniques_for(position, options.techniques).dead_ends && search.most_cards_off() != truth.most_cards_off))
        return false;
    return verdict != Verdict::won || replay_witness(position, encode_witness(search.winning_line()));
}

bool agrees(const Position& position, const piles::Options& options, const PlainResult& truth) {
    const Searches searches = piles::make_searches(*position.rules, options);
    return agrees(*searches.best_first, position, options, truth, Suits::all) &&
           agrees(*searches.complete, position, options, truth, Suits::as_needed);
}

TEST(RandomRules, HaveEachValueOfEachKey) {
    for (const RuleKey& key : rule_keys()) {
        std::vector<std::string> values;
        auto tables = values_of_other_goals;
        tables.push_back(values_of_keys);
        for (auto& table : tables) values.insert(values.end(), table[key.name].begin(), table[key.name].end());
        ASSERT_FALSE(values.empty()) << key.name;
        if (key.name == "match") continue;  // Its words are those of `build_by`.
        // The refusal of a word that is like no other lists them all.
        constexpr std::string_view start = "the choices are ";
        Rules rules;
        try {
            key.read(Field(Field::Kind::scalar, key.name, {"test"}, std::string(40, 'z')), rules);
        } catch (const InputError& error) {
            const std::string_view message = error.what();
            if (message.find(start) == std::string_view::npos) continue;
            for (const std::string_view choice : split_words(message.substr(message.find(start) + start.size())))
                EXPECT_THAT(values, testing::Contains(choice)) << key.name;
        }
    }
}

TEST(RandomRules, HaveEachTwoValuesThatAGameCanHave) {
    EXPECT_THAT(covering().missed, testing::IsEmpty());
}

TEST(Techniques, EachOnAndOffAgreesWithBruteForceUnderRandomRules) {
    const int random_games = cases(usual_random_games);
    std::array<std::array<int, 2>, switches.size()> verdicts_with{};
    Techniques none;
    for (const auto technique : switches) none.*technique = false;
    std::size_t turn = 0;
    const auto check = [&](const Position& position, const PlainResult& truth) {
        const Techniques all = techniques_for(position);
        EXPECT_TRUE(agrees(position, {}, truth)) << shown(position);
        // Each technique in its turn is the only one that is off, and the only one that is on.
        for (std::size_t tried = 0; tried < switches.size(); ++tried) {
            const std::size_t index = ++turn % switches.size();
            if (!(all.*switches[index])) continue;
            ++verdicts_with[index][static_cast<int>(truth.verdict)];
            for (Techniques techniques : {all, none}) {
                techniques.*switches[index] = !(techniques.*switches[index]);
                EXPECT_TRUE(agrees(position, {techniques}, truth)) << index << shown(position);
            }
            break;
        }
        return !HasFailure();
    };
    const int positions = for_each_decided_position(
        random_games, [](const Rules&) { return true; }, check);
    fmt::print("{} positions under {} sets of rules\n", positions, covering().games.size() + random_games);
    for (const auto& counts : verdicts_with) EXPECT_GT(std::min(counts[0], counts[1]), 20);
}

/// The test above would fail if a card that can carry a dealt one away were taken as safe.
TEST(Techniques, ThatAreUsedWithoutTheirTraitsAreCaught) {
    bool is_caught = false;
    const auto has_carriers = [](const Rules& rules) {
        return rules.move == Movable::any_cards && rules.deals_to_piles() && rules.deals_over_spaces;
    };
    for_each_decided_position(usual_random_games, has_carriers,
                              [&](const Position& position, const PlainResult& truth) {
                                  Traits traits = Traits::of(*position.rules, position.redeals_left);
                                  traits.dealt_cards_are_independent = true;
                                  is_caught = !agrees(position, {.traits = traits}, truth);
                                  return !is_caught;
                              });
    EXPECT_TRUE(is_caught);
}

TEST(Techniques, KeepACardThatCanCarryADealtOneAway) {
    const Rules carrier =
        rules_from(read_document(PATIENCE_SOURCE_DIR "/tests/data/release-2/carrier-rules.toml").text);
    EXPECT_EQ(DealSolver(searches_for(carrier), 100'000).solve(dealt(carrier, Shuffle::solvitaire, 499)).verdict,
              Verdict::won);
    const Rules russian = rules_from(
        "like = 'yukon'\nbuild_by = 'same-suit'\nlayout = 'rows'\nface_down = [0, 1, 2, 3, 4, 5, 5]\nstock = "
        "7\nstock_goes_to = 'piles'");
    EXPECT_EQ(DealSolver(searches_for(russian), 2'000'000).solve(dealt(russian, Shuffle::solvitaire, 539)).verdict,
              Verdict::won);
}

/// On a full deck, where Kings fill spaces, brute force is out of reach but for the end of the game.
TEST(Techniques, AgreeWithBruteForceLateInThePresets) {
    int losses = 0;
    test::check_property(cases(60), [&] {
        auto random = test::draw_random();
        const std::array names{"klondike", "klondike-three-passes", "canfield", "northwest-territory", "yukon",
                               "fan",      "seahaven-towers",       "trigon"};
        const Rules rules = rules_of_game(names[random() % names.size()]);
        Position position = dealt(rules, Shuffle::splitmix_v1, random());
        const std::vector<Move> line = DealSolver(searches_for(rules), 20'000).solve(position).line;
        for (const Move move : std::span(line).first(line.size() * (random() % 70) / 100)) position.play(move);
        position = after_random_moves(position, random() % 30, random);
        const std::optional<int> most_off = GameGraph(position, 3000).most_cards_off_from_start();
        if (!most_off) return;
        const PlainResult truth{*most_off == rules.cards() ? Verdict::won : Verdict::lost, *most_off};
        RC_LOG() << diagram(position);
        losses += truth.verdict == Verdict::lost ? 1 : 0;
        RC_ASSERT(agrees(position, {}, truth));
        RC_ASSERT(agrees(position, {{.dead_ends = false}}, truth));
    });
    EXPECT_GT(losses, 5);
}

TEST(Tangles, AreOnlyInLostPositions) {
    std::array<int, 2> verdicts{};
    for (int index = 0; index < cases(150) && !HasFailure(); ++index) {
        std::mt19937_64 random(index);
        const Rules rules = game_like_scorpion(random);
        check_positions_of(rules, random, [&](const Position& position, const PlainResult& truth) {
            EXPECT_TRUE(techniques_for(position).dead_ends) << shown(position);
            EXPECT_TRUE(agrees(position, {}, truth)) << shown(position);
            ++verdicts[static_cast<int>(truth.verdict)];
            return !HasFailure();
        });
    }
    EXPECT_GT(std::ranges::min(verdicts), 200);
}

TEST(Shortcuts, FindOnlyRealWinsAndProveNoLoss) {
    std::array<int, 2> verdicts{};
    test::check_property(cases(300), [&] {
        auto random = test::draw_random();
        const Rules rules = random_rules(random);
        const Position position = random_position(rules, random);
        const bool is_eager = random() % 2 == 0;
        constexpr std::uint64_t nodes = 20'000;
        const auto search = piles::make_searches(rules).best_first;
        search->start(position, {nodes, {is_eager, !is_eager || random() % 2 == 0}});
        Budget budget(nodes);
        const Verdict verdict = search->run(nodes, budget);
        RC_ASSERT(verdict != Verdict::lost);
        ++verdicts[verdict == Verdict::won ? 0 : 1];
        if (verdict == Verdict::won)
            RC_ASSERT(replay_witness(position, encode_witness(search->winning_line())).has_value());
    });
    EXPECT_GT(std::min(verdicts[0], verdicts[1]), 20);
}

TEST(ScoutForCells, FindsOnlyRealWinsAndProvesNoLoss) {
    std::array<int, 2> verdicts{};
    test::check_property(cases(300), [&] {
        auto random = test::draw_random();
        Rules rules;
        rules.ranks = random() % 2 == 0 ? rank_count : 3 + static_cast<int>(random() % 4);
        rules.piles = 2 + static_cast<int>(random() % 9);
        rules.cells = 1 + static_cast<int>(random() % 4);
        rules.build_by = static_cast<Suiting>(random() % 4);
        rules.spaces = random() % 3 == 0 ? Spaces::kings : Spaces::any_card;
        RC_ASSERT(cells::suits_scout(rules));
        const Position position = random_position(rules, random);
        const auto scout = cells::make_scout(rules);
        scout->start(position, {.most_nodes = 400, .variation = static_cast<int>(random() % 3)});
        Budget budget;
        const Verdict verdict = scout->run(400, budget);
        RC_ASSERT(verdict != Verdict::lost);
        ++verdicts[verdict == Verdict::won ? 0 : 1];
        if (verdict == Verdict::won)
            RC_ASSERT(replay_witness(position, encode_witness(scout->winning_line())).has_value());
    });
    EXPECT_GT(std::ranges::min(verdicts), 10);
}

TEST(DealSolver, AHigherLimitOnlyGoesOnFurther) {
    const Rules rules = rules_from("like = 'free-cell-2-cell'");
    int undecided = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        const Position position = dealt(rules, Shuffle::microsoft, seed);
        const Outcome low = DealSolver(searches_for(rules), 6000).solve(position);
        undecided += low.verdict == Verdict::unknown ? 1 : 0;
        const std::uint64_t nodes = DealSolver(searches_for(rules), 50'000).solve(position).nodes;
        EXPECT_EQ(std::min<std::uint64_t>(nodes, 6000), low.nodes) << seed;
    }
    EXPECT_GT(undecided, 0);
}

}  // namespace
}  // namespace patience::described
