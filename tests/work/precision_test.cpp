#include "sweep/precision.hpp"

#include <gtest/gtest.h>

#include <random>

#include "cli/games.hpp"

namespace patience {
namespace {

CheckedJob golf_to(const std::string& precision, const std::string& setting = "name=golf") {
    Job job;
    for (const std::string& each : {std::string("game=golf"), "seeds.precision=" + precision, setting}) job.set(each);
    return {job, cli::all_games()};
}

Tally tally_of(std::uint64_t won, std::uint64_t lost, std::uint64_t unknown) {
    Tally tally;
    tally.verdicts = {lost, won, unknown};
    return tally;
}

TEST(Precision, TheIntervalAtTheStopCoversTheTrueRate) {
    constexpr int sweeps = 1500;
    std::mt19937_64 random(1);
    for (const char* precision : {"5%", "1%", "0.3%", "0.1%"}) {
        // Its chunks are small, so it has many chances to stop too soon.
        const CheckedJob job = golf_to(precision, precision[0] == '0' ? "seeds.range=1-4e6" : "seeds.range=1-1e5");
        const Chunking chunking = Chunking::of(job);
        for (const double rate : {0.001, 0.01, 0.1, 0.5, 0.9, 0.999}) {
            std::binomial_distribution<std::uint64_t> wins_in_chunk(chunking.units_per_chunk, rate);
            int covered = 0;
            for (int sweep = 0; sweep < sweeps; ++sweep) {
                Tally tally;
                while (tally.units() == 0 || !ends_after(tally, job.sweep(), chunking)) {
                    const std::uint64_t won = wins_in_chunk(random);
                    tally.add(tally_of(won, chunking.units_per_chunk - won, 0));
                }
                const Interval interval = rate_interval(tally, job.sweep());
                covered += interval.low <= rate && rate <= interval.high ? 1 : 0;
            }
            EXPECT_GE(covered, 0.93 * sweeps) << rate << " to " << precision;
        }
    }
}

TEST(Precision, IsNotReachedByAFewWinsAndNoLoss) {
    const CheckedJob job = golf_to("1%");
    ASSERT_LT(rate_interval(tally_of(200, 0, 0), job.sweep()).half_width(), 0.01);
    EXPECT_EQ(prospect_of(tally_of(200, 0, 0), job.sweep()), Prospect::needs_more_units);
    EXPECT_EQ(prospect_of(tally_of(1000, 0, 0), job.sweep()), Prospect::reached);
}

TEST(Precision, RaisesTheBudgetOnlyIfTheUnknownsStandInTheWay) {
    const CheckedJob rising = golf_to("1%");
    const CheckedJob fixed = golf_to("1%", "limits.nodes=1000");
    EXPECT_EQ(prospect_of(tally_of(2000, 2000, 10), rising.sweep()), Prospect::needs_more_units);
    EXPECT_EQ(prospect_of(tally_of(2000, 2000, 50), rising.sweep()), Prospect::needs_larger_budget);
    EXPECT_EQ(prospect_of(tally_of(2000, 2000, 50), fixed.sweep()), Prospect::needs_more_units);
    EXPECT_EQ(prospect_of(tally_of(2000, 2000, 200), fixed.sweep()), Prospect::out_of_reach);
    EXPECT_DOUBLE_EQ(reachable_precision(tally_of(2000, 2000, 200), fixed.sweep()), 0.05);
}

TEST(Figures, HaveAsManyDigitsAsTheirIntervalsEarn) {
    EXPECT_EQ(figure_text(win_rate_interval(819'371, 157, 1'000'000)), "81.94 ± 0.08%");
    EXPECT_EQ(figure_text(win_rate_interval(999'992, 0, 1'000'000)), "99.9990 ± 0.0006%");
    EXPECT_EQ(figure_text(win_rate_interval(2500, 0, 5000)), "50.0 ± 1.4%");
    EXPECT_EQ(figure_text(win_rate_interval(50, 0, 100)), "50 ± 10%");
}

TEST(Figures, AgreeUnlessTheSampleIsAsRareAsAMissByThreeErrors) {
    EXPECT_TRUE(could_give({0.5, 0.5}, 5140, 0, 10'000));
    EXPECT_FALSE(could_give({0.5, 0.5}, 5160, 0, 10'000));
    EXPECT_FALSE(could_give({0.5, 0.5}, 4840, 0, 10'000));
    EXPECT_TRUE(could_give({0.5, 0.5}, 4840, 20, 10'000));
    EXPECT_TRUE(could_give({0.002, 0.002}, 1, 0, 40));
}

}  // namespace
}  // namespace patience
