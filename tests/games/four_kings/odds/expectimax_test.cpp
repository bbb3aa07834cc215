#include <gtest/gtest.h>

#include <deque>
#include <thread>

#include "games/four_kings/check/claim_check.hpp"
#include "games/four_kings/check/plain_odds.hpp"
#include "games/four_kings/odds/adviser.hpp"
#include "games/four_kings/odds/claim_search.hpp"
#include "games/four_kings/odds/oracle.hpp"
#include "games/four_kings/random_position.hpp"
#include "support/data.hpp"
#include "support/property.hpp"

namespace patience::four_kings {
namespace {

constexpr std::uint64_t ample_nodes = 1'000'000'000;
constexpr std::uint64_t test_memory = 32 << 20;

Advice advice_for(const Position& position, int depth = 0, Expectimax::Options options = {}) {
    return Adviser(position, ample_nodes, test_memory, options).advise({}, depth);
}

/// A position with at most `cards` to come. Most are drawn again until they can be both won and lost.
Position draw_position(int on_table, int cards) {
    std::mt19937_64 random = test::draw_random();
    for (;;) {
        const int fewer = static_cast<int>(random() % 3);
        const Position position = sample::random_ending(random, 1 + random() % on_table, cards - fewer).position;
        const Advice advice = Adviser(position, ample_nodes, 1 << 16).advise({}, 0);
        if ((advice.loss.most > 0 && advice.loss.most < advice.orderings) || random() % 8 == 0) return position;
    }
}

Position with_holding(const Position& position, bool holds) {
    Rules rules = position.rules();
    rules.hold_turned_card = holds;
    std::array<int, goal_count> heights{};
    for (const Goal goal : all_goals) heights[index_of(goal)] = position.height(goal);
    std::vector<std::vector<Rank>> work(position.pile_count());
    for (int pile = 0; pile < position.pile_count(); ++pile) {
        work[pile].assign(position.cards(pile_at(pile)).begin(), position.cards(pile_at(pile)).end());
    }
    return {rules, heights, work};
}

/// The orderings that the advice loses when it is followed through the plain rules.
void follow_advice(Position position, const Advice& advice, std::vector<Rank> seen,
                   std::vector<std::vector<Rank>>& lost) {
    if (advice.card) {
        position.reveal(*advice.card);
        seen.push_back(*advice.card);
    }
    play_all(position, advice.best);
    RC_ASSERT(!position.turned());
    RC_ASSERT(advice.next.size() == sample::distinct_residue(position).size());
    if (advice.next.empty() && !position.is_won()) lost.push_back(seen);
    for (const Advice& next : advice.next) follow_advice(position, next, seen, lost);
}

bool same_advice(const Advice& one, const Advice& other) {
    return one.loss.least == other.loss.least && one.loss.most == other.loss.most && one.best == other.best &&
           std::ranges::equal(one.next, other.next, same_advice);
}

TEST(Expectimax, EqualsBruteForceWithEachTechniqueOnAndOff) {
    test::check_property(120, [] {
        const Position position = draw_position(12, 5);
        if (position.residue_size() == 0) return;
        const std::uint64_t expected = sample::OddsOracle().loss_on_turning(position);
        for (const Expectimax::Options options : {Expectimax::Options{},
                                                  {.layers = false},
                                                  {.plan_sets = false},
                                                  {.word_judge = false},
                                                  {.skips_tried = false}}) {
            const odds::LossRange loss = Expectimax(1 << 20, {}, options).loss_on_turning(position, {});
            RC_ASSERT(loss.least == expected);
            RC_ASSERT(loss.most == expected);
        }
    });
}

TEST(Expectimax, EqualsBruteForceWhereItSurveysTheCardsFirst) {
    int surveyed = 0;
    test::check_property(25, [&] {
        const Position position = draw_position(9, 8);
        surveyed += position.residue_size() >= 6 ? 1 : 0;
        const odds::LossRange loss = Expectimax(1 << 20, {}, {}).loss_on_turning(position, {});
        RC_ASSERT(loss.least == loss.most);
        RC_ASSERT(loss.most == sample::OddsOracle().loss_on_turning(position));
    });
    EXPECT_GE(surveyed, 15);
}

TEST(Expectimax, PlanSetsAndOpenHandSearchAgreeWherePlansAreMany) {
    test::check_property(40, [] {
        const Position position = draw_position(36, 6);
        RC_ASSERT(same_advice(advice_for(position, 1), advice_for(position, 1, {.plan_sets = false})));
    });
}

TEST(Expectimax, SkippingTriedMovesLosesNothingWhereManyAreReadyAtOnce) {
    test::check_property(60, [] {
        const Position position = draw_position(40, 7);
        const Advice plainly = advice_for(position, 1, {.word_judge = false, .skips_tried = false});
        RC_ASSERT(same_advice(advice_for(position, 1), plainly));
    });
}

TEST(Expectimax, GivesTheListedLossesOfSmallPositions) {
    const std::vector<std::string> lines = test::data_lines("four-kings.tsv");
    int checked = 0;
    for (const std::string& line : std::span(lines).subspan(1)) {
        const auto cells = split(line, '\t');
        const std::vector work{parse_ranks(cells[1]), parse_ranks(cells[2]), parse_ranks(cells[3])};
        for (const bool holds : {false, true}) {
            const Position position({.hold_turned_card = holds}, parse_goals(cells[0]), work);
            if (position.residue_size() > 8) continue;
            const Advice advice = advice_for(position);
            EXPECT_EQ(advice.orderings.str(), cells[5]) << line;
            EXPECT_EQ(advice.loss.least.str(), cells[holds ? 7 : 6]) << line;
            EXPECT_TRUE(advice.is_best_proved) << line;
            ++checked;
        }
    }
    EXPECT_EQ(checked, 52);
}

TEST(Expectimax, ForesightAndHoldingTheCardNeverHurt) {
    test::check_property(20, [] {
        const Position position = with_holding(draw_position(16, 5), false);
        std::vector<Rank> stock = position.residue();
        int lost_with_foresight = 0;
        do {
            lost_with_foresight += sample::brute_force_verdict(position, stock) == Verdict::lost ? 1 : 0;
        } while (std::ranges::next_permutation(stock).found);
        const Count lost_holding = advice_for(with_holding(position, true)).loss.most;
        RC_ASSERT(lost_with_foresight <= lost_holding);
        RC_ASSERT(lost_holding <= advice_for(position).loss.most);
    });
}

TEST(Advice, LosesJustTheStatedOrderingsWhenFollowed) {
    test::check_property(80, [] {
        const Position position = draw_position(20, 5);
        Adviser adviser(position, ample_nodes, test_memory);
        const Advice advice = adviser.advise({}, deck_size);
        std::vector<std::vector<Rank>> lost;
        follow_advice(position, advice, {}, lost);
        RC_ASSERT(advice.loss.least == lost.size());
        RC_ASSERT(advice.loss.most == lost.size());
        RC_ASSERT(adviser.lost_orderings({}, lost.size() + 1) == lost);
    });
}

TEST(Advice, MakesTheFewestGoalMovesAndPricesEachAlternative) {
    test::check_property(40, [] {
        const Position position = draw_position(16, 5);
        sample::OddsOracle oracle;
        Adviser adviser(position, ample_nodes, test_memory);
        RC_ASSERT(adviser.advise({}, 0).loss.most == oracle.loss(position));
        for (const Rank card : sample::distinct_residue(position)) {
            Position shown = position;
            shown.reveal(card);
            const Advice advice = adviser.advise({{}, card}, 0);
            const auto placements = std::ranges::count(advice.best, Move::Kind::turn_to_pile, &Move::kind);
            RC_ASSERT(std::ssize(advice.best) - placements == oracle.fewest_goal_moves(shown));
            for (const Question& alternative : alternatives_to(position, {{}, card})) {
                const Advice answer = adviser.advise(alternative, 0);
                RC_ASSERT(answer.loss.most == oracle.loss(position_after(shown, std::span(answer.best).first(1))));
            }
        }
    });
}

TEST(Advice, BoundsHoldUnderAnyBudget) {
    test::check_property(60, [] {
        const Position position = draw_position(24, 7);
        const Count exact = advice_for(position).loss.most;
        for (std::uint64_t nodes = 1; nodes < 3000; nodes *= 3) {
            const Advice advice = Adviser(position, nodes, 1 << 16).advise({}, 1);
            RC_ASSERT(advice.loss.least <= exact);
            RC_ASSERT(exact <= advice.loss.most);
        }
    });
}

/// Each row's bounds hold, are close enough, and are kept by its moves.
void check_within(Tolerance tolerance, Position position, const Advice& advice, sample::OddsOracle& oracle) {
    if (advice.card) position.reveal(*advice.card);
    RC_ASSERT(tolerance.accepts(advice.loss, advice.orderings));
    RC_ASSERT(advice.loss.least <= oracle.loss(position));
    play_all(position, advice.best);
    RC_ASSERT(oracle.loss_on_turning(position) <= advice.loss.most);
    for (const Advice& next : advice.next) check_within(tolerance, position, next, oracle);
}

TEST(Advice, KeepsWithinAToleranceHoweverItsProbesAreSplit) {
    int left_open = 0;
    test::check_property(40, [&] {
        const Position position = draw_position(10, 7);
        std::mt19937_64 random = test::draw_random();
        const Tolerance tolerance(0.02 * static_cast<double>(1 + random() % 15));
        Adviser adviser(position, ample_nodes, test_memory);
        adviser.tolerate(tolerance);
        if (random() % 2 == 0) adviser.pace(1 + random() % 20, [] { return true; });
        const Advice advice = adviser.advise({}, 2);
        left_open += advice.loss.is_exact() ? 0 : 1;
        sample::OddsOracle oracle;
        check_within(tolerance, position, advice, oracle);
    });
    EXPECT_GE(left_open, 5);
}

TEST(PlainOdds, EqualsBruteForceOrGivesUp) {
    test::check_property(100, [] {
        const Position position = draw_position(12, 5);
        sample::OddsOracle oracle;
        for (const std::uint64_t nodes : {std::uint64_t{30}, std::uint64_t{300}, Budget::unlimited}) {
            Budget budget(nodes);
            PlainOdds plain(budget);
            for (const Rank card : sample::distinct_residue(position)) {
                Position shown = position;
                shown.reveal(card);
                RC_ASSERT(plain.loss(shown).value_or(oracle.loss(shown)) == oracle.loss(shown));
            }
            const std::optional<std::uint64_t> loss = plain.loss(position);
            RC_ASSERT(loss.has_value() || nodes != Budget::unlimited);
            RC_ASSERT(loss.value_or(oracle.loss(position)) == oracle.loss(position));
        }
    });
}

TEST(OddsTree, GivesTheSameAdviceHoweverItsProbesAreSplitAndOrdered) {
    test::check_property(30, [] {
        const Position position = draw_position(24, 6);
        std::mt19937_64 random = test::draw_random();
        OddsTree tree(position, ample_nodes, 1 + random() % 20, test_memory);
        OddsTree::Decision root = tree.ask({});
        std::array solvers{Expectimax(1 << 12, {}, {}), Expectimax(1 << 18, {}, {})};
        std::deque<Probe> out;
        for (;;) {
            for (std::optional<Probe> probe; out.size() < 5 && (probe = tree.next_probe(root, 2));)
                out.push_back(*probe);
            if (out.empty()) break;
            std::swap(out.front(), out[random() % out.size()]);
            tree.fold(answer_probe(solvers[random() % 2], position, out.front()));
            out.pop_front();
        }
        RC_ASSERT(same_advice(tree.take_advice(root, 2), advice_for(position, 2)));
    });
}

TEST(LossTable, StaysWithinItsMemoryAndNeverMixesUpKeys) {
    constexpr std::uint64_t memory = 1'000'000;
    odds::LossTable table(memory);
    const auto key_of = [](std::uint64_t index) { return Fingerprint{mix_bits(index), mix_bits(~index)}; };
    std::atomic<int> mixed_up = 0;
    const auto fill = [&](std::uint64_t first) {
        odds::LossTable::Lease lease = table.lease();
        for (std::uint64_t index = first; index < 100'000; index += 2) {
            table.store(key_of(index), 1 + index % 9, {index, index + 1}, lease);
            if (const auto loss = table.find(key_of(index + 1))) mixed_up += loss->most == index + 2 ? 0 : 1;
        }
    };
    std::thread other(fill, 1);
    fill(2);
    other.join();
    EXPECT_EQ(mixed_up, 0);
    std::uint64_t kept = 0;
    for (std::uint64_t index = 1; index < 200'000; ++index) {
        const auto loss = table.find(key_of(index));
        kept += loss ? 1 : 0;
        if (loss) {
            ASSERT_EQ(loss->least, index);
        }
    }
    EXPECT_LE(table.bytes_in_use(), memory);
    EXPECT_GT(kept, memory / 40);
}

TEST(Claims, HoldUnderThePlainRulesWheneverTheyAreFound) {
    int found = 0;
    test::check_property(1500, [&] {
        std::mt19937_64 random = test::draw_random();
        const Position position = sample::random_ending(random, random() % 20, 2 + random() % 5).position;
        const std::optional<Claim> claim = find_claim(position, ClaimEffort::glance);
        if (!claim) return;
        ++found;
        RC_ASSERT(check_claim(position, *claim).holds);
        if (!find_claim(position, ClaimEffort::glance, ClaimStart::turn_at_once)) return;
        RC_ASSERT(Expectimax(1 << 16, {}, {}).loss_on_turning(position, {}).most == 0U);
    });
    EXPECT_GT(found, 200);
}

TEST(Claims, TwelvePilesWinAWholeDeckButElevenDoNot) {
    const Position twelve({.work_piles = 12});
    const std::optional<Claim> claim = find_claim(twelve);
    EXPECT_TRUE(claim.has_value());
    EXPECT_FALSE(find_claim(Position({.work_piles = 11})).has_value());
    EXPECT_EQ(count_orderings(twelve).str(), "92024242230271040357108320801872044844750000000000");
}

TEST(Claims, APlanThatLosesAnOrderingFailsTheCheck) {
    const Position position = sample::position_of("T K K K", "- / -", 2);
    Claim claim = find_claim(position).value_or(Claim{});
    ASSERT_EQ(claim.residue.size(), 3U);
    EXPECT_TRUE(check_claim(position, claim).holds);
    claim.residue[2].pile = claim.residue[1].pile;
    EXPECT_FALSE(check_claim(position, claim).holds);
}

}  // namespace
}  // namespace patience::four_kings
