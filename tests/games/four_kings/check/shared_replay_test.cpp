#include "games/four_kings/check/shared_replay.hpp"

#include "games/four_kings/foresight/omniscient.hpp"
#include "games/four_kings/random_position.hpp"
#include "support/property.hpp"

namespace patience::four_kings {
namespace {

TEST(SharedReplay, AgreesWithReplayingEachOrderingAloneEvenForADamagedWitness) {
    SharedReplay shared;
    int wins = 0;
    int losses = 0;
    test::check_property(300, [&] {
        auto random = test::draw_random();
        auto [position, stock] =
            sample::random_ending(random, static_cast<int>(random() % 14), static_cast<int>(random() % 6 + 1));
        const Puzzle puzzle(position, stock);
        Budget budget;
        const Answer answer = solve_puzzle(puzzle, budget);
        if (answer.verdict != Verdict::won) return;
        Bytes bytes = encode_witness(puzzle, answer.solution);
        if (random() % 3 == 0) bytes[random() % bytes.size()] ^= 1 << random() % 8;

        const Witness witness(position, bytes);
        shared.begin(witness);
        std::ranges::sort(stock);
        do {
            const bool is_won = witness.wins(stock);
            RC_ASSERT(shared.wins(stock) == is_won);
            ++(is_won ? wins : losses);
        } while (std::ranges::next_permutation(stock).found);
    });
    EXPECT_GT(wins, 1000);
    EXPECT_GT(losses, 1000);
}

TEST(SharedReplay, CarriesOnWhenItsMemoryIsFull) {
    // Shuffles of a whole deck seldom meet, so nearly every card makes a new stage.
    std::mt19937_64 random(1);
    const Position position(Rules{.work_piles = 12});
    std::vector<Rank> stock = position.residue();
    std::ranges::shuffle(stock, random);
    const Puzzle puzzle(position, stock);
    Budget budget;
    const Witness witness(position, encode_witness(puzzle, solve_puzzle(puzzle, budget).solution));
    SharedReplay shared;
    shared.begin(witness);
    for (int round = 0; round < 5000; ++round) {
        std::vector<Rank> other = stock;
        std::ranges::shuffle(other, random);
        ASSERT_EQ(shared.wins(other), witness.wins(other));
        ASSERT_TRUE(shared.wins(stock));
    }
}

}  // namespace
}  // namespace patience::four_kings
