#include "games/peg/census/census.hpp"

#include <barrier>
#include <functional>
#include <map>
#include <thread>

#include "games/peg/boards.hpp"
#include "games/peg/check/plain_census.hpp"
#include "support/data.hpp"
#include "support/property.hpp"

namespace patience::peg {
namespace {

std::string figures_text(const std::vector<LevelFigures>& levels, const PathCount& solutions) {
    std::string text;
    for (const auto& [reachable, winning] : levels) {
        for (const auto figure : {reachable.positions, reachable.up_to_symmetry, reachable.dead_ends, winning.positions,
                                  winning.up_to_symmetry}) {
            text += std::to_string(figure) + ' ';
        }
        text += reachable.games.decimal() + '\n';
    }
    return text + solutions.decimal();
}

std::string finish_census(Census& census) {
    while (!census.is_finished()) {
        if (!census.step()) return "out of memory";
    }
    return figures_text(census.figures(), census.solutions());
}

std::string plain_figures(const Problem& problem) {
    const PlainCensus plain = plain_census(problem, 1'000'000);
    return figures_text(plain.levels, plain.solutions);
}

/// Runs `work` on a thread for each rank.
void on_ranks(int ranks, const std::function<void(const Exchange&)>& work) {
    std::barrier meeting(ranks);
    std::vector<std::vector<Bytes>> sent(ranks);
    std::vector<std::jthread> threads;
    for (int rank = 0; rank < ranks; ++rank) {
        const auto trade = [&, rank](std::vector<Bytes> outgoing) {
            sent[rank] = std::move(outgoing);
            meeting.arrive_and_wait();
            std::vector<Bytes> incoming(ranks);
            for (int other = 0; other < ranks; ++other) incoming[other] = sent[other][rank];
            meeting.arrive_and_wait();
            return incoming;
        };
        threads.emplace_back(work, Exchange{rank, ranks, 1, trade});
    }
}

TEST(PegCensus, AgreesWithBruteForceInEveryLayout) {
    test::check_property(80, [] {
        auto random = test::draw_random();
        const Problem problem = random_problem(random);
        const std::string expected = plain_figures(problem);
        for (const Instructions instructions : {Instructions::portable, Instructions::fastest}) {
            Census census(problem, {.inner_holes = static_cast<int>(random() % 15),
                                    .least_limbs = std::size_t{1} << random() % 3,
                                    .instructions = instructions});
            RC_ASSERT(finish_census(census) == expected);
        }
    });
}

TEST(PegCensus, GivesThePublishedFiguresForTheTriangle) {
    const std::map<std::string, std::string> solutions{
        {"a1", "29760"}, {"a2", "14880"}, {"a3", "85258"}, {"b3", "1550"}};
    for (const auto& [vacancy, count] : solutions) {
        Census census(opening("triangle", vacancy), {});
        EXPECT_EQ(finish_census(census), plain_figures(opening("triangle", vacancy)));
        EXPECT_EQ(census.solutions().decimal(), count);
    }
}

TEST(PegCensus, GivesThePublishedFirstLevelsOfTheFrenchBoard) {
    const std::vector<std::string> published = test::data_lines("peg-census.tsv");
    Census census(opening("french", "d4"), {.count_games = false, .inner_holes = 16});
    for (std::size_t jumps = 0; jumps <= 10; ++jumps) {
        ASSERT_TRUE(census.step());
        EXPECT_EQ(std::to_string(census.figures().back().reachable.up_to_symmetry),
                  split(published[jumps + 1], '\t').back());
    }
}

TEST(PegCensus, IsTheSameOnAnyNumberOfThreads) {
    Census census(opening("triangle", "a1", "c5"), {}, {.threads = 3});
    EXPECT_EQ(finish_census(census), plain_figures(opening("triangle", "a1", "c5")));
}

TEST(PegCensus, ResumesFromAnyStepOnAnotherNumberOfRanks) {
    const Problem problem = opening("triangle", "a1", "a4");
    const std::string expected = plain_figures(problem);
    for (const std::uint32_t steps : {1, 6, 14, 15, 20, 27}) {
        Bytes summary;
        std::vector<Bytes> buckets(bucket_count);
        on_ranks(2, [&](const Exchange& exchange) {
            Census census(problem, {}, exchange);
            while (census.steps_done() < steps) ASSERT_TRUE(census.step());
            if (exchange.mpi_rank == 0) summary = census.summary();
            for (const std::uint32_t bucket : census.own_buckets()) buckets[bucket] = census.contents_of(bucket);
        });
        on_ranks(3, [&](const Exchange& exchange) {
            Census census(problem, {}, exchange);
            census.restore(summary, [&](std::uint32_t bucket) { return buckets[bucket]; });
            EXPECT_EQ(finish_census(census), expected) << steps;
        });
    }
}

TEST(PegCensus, AStepThatWouldPassTheMemoryChangesNothing) {
    Census census(opening("english", "d4"), {.memory = 24 << 20});
    while (census.step()) ASSERT_LE(census.bytes(), 24 << 20);
    const Bytes summary = census.summary();
    EXPECT_FALSE(census.step());
    EXPECT_EQ(census.summary(), summary);
    EXPECT_GT(census.memory_wanted(), 24 << 20);
    EXPECT_EQ(census.figures().at(8).reachable.positions, 77'559);
}

TEST(PegPathCount, CarriesThroughEveryLimb) {
    PathCount count;
    count.add(std::array{~Word{0}, ~Word{0}, ~Word{0}});
    count.add(std::array{Word{1}});
    EXPECT_EQ(count.decimal(), "6277101735386680763835789423207666416102355444464034512896");
}

}  // namespace
}  // namespace patience::peg
