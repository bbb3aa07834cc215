#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/four_kings/odds/lines.hpp"
#include "games/four_kings/odds/oracle.hpp"
#include "games/four_kings/player/forecast.hpp"
#include "games/four_kings/player/shipped.hpp"
#include "games/four_kings/rules/count.hpp"
#include "support/property.hpp"

namespace patience::four_kings::player {

namespace {

using test::check_property;
using test::draw_random;

Player player_for(const Position& position, Effort effort) {
    return {shipped_weights(position.pile_count()).network, position, effort};
}

PlayedGame play(const Position& position, std::span<const Rank> stock, Effort effort) {
    Player player = player_for(position, effort);
    const Choice opening = player.choose(player.situation_at(position), std::nullopt);
    PlayedGame game = play_out(player, opening.next, stock);
    game.moves.insert(game.moves.begin(), opening.moves.begin(), opening.moves.end());
    return game;
}

TEST(Player, MakesLegalMovesUnderEveryRuleAndGivesUpOnlyWithoutHope) {
    int given_up = 0;
    check_property(250, [&] {
        std::mt19937_64 random = draw_random();
        const auto [position, stock] = sample::random_ending(random, 12, 8);
        const PlayedGame game = play(position, stock, Effort::quick);
        Position end = position;
        play_all(end, game.moves);
        RC_ASSERT(wins(position, stock, game.moves) == game.is_won);
        if (game.is_won || end.residue_size() > 4) return;
        ++given_up;
        RC_ASSERT(count_orderings(end) == sample::OddsOracle().loss(end));
    });
    EXPECT_GT(given_up, 3);
}

TEST(Player, PlaysTheLastCardsAsWellAsBruteForce) {
    check_property(60, [] {
        std::mt19937_64 random = draw_random();
        const Position position = sample::random_ending(random, 10, 4).position;
        Player player = player_for(position, Effort::normal);
        const Situation start = player.choose(player.situation_at(position), std::nullopt).next;
        std::vector<Rank> stock = position.residue();
        std::uint64_t lost = 0;
        do {
            lost += play_out(player, start, stock).is_won ? 0 : 1;
        } while (std::ranges::next_permutation(stock).found);
        RC_ASSERT(lost == sample::OddsOracle().loss(position));
    });
}

TEST(Player, PlaysWholeDealsWithAnyNumberOfPiles) {
    std::mt19937_64 random(1);
    for (int piles = 1; piles <= most_work_piles; ++piles) {
        const Position start(Rules{piles, piles % 2 == 0, piles % 3 == 0});
        std::vector<Rank> stock = start.residue();
        std::ranges::shuffle(stock, random);
        const PlayedGame game = play(start, stock, Effort::quick);
        EXPECT_EQ(wins(start, stock, game.moves), game.is_won) << piles;
        EXPECT_EQ(game.cards_placed == std::ssize(stock), game.is_won) << piles;
        EXPECT_TRUE(game.is_won || piles <= 4) << piles;
    }
}

TEST(Player, AChoiceDoesNotDependOnEarlierThought) {
    const Position start;
    Player used = player_for(start, Effort::normal);
    Situation situation = used.situation_at(start);
    for (const Rank card : parse_ranks("9 Q 5 K 7 7 J T 2 6 5 8")) {
        used.appraise(situation);
        const Choice choice = used.choose(situation, card);
        EXPECT_EQ(player_for(start, Effort::normal).choose(situation, card).moves, choice.moves);
        situation = choice.next;
    }
}

TEST(Forecast, IsExactForFewCardsAndAnEstimateForMany) {
    const auto forecast_of = [](const Position& position) {
        Player player = player_for(position, Effort::normal);
        return forecast(player, shipped_weights(3).normal, player.situation_at(position));
    };
    const Position ending = sample::position_of("4 A 5 7", "KKQT9/9K4J753/KTAA27698J");
    EXPECT_TRUE(forecast_of(ending).is_exact);
    EXPECT_LE(forecast_of(ending).chance, 1 - 40.0 / 10'080);
    EXPECT_FALSE(forecast_of(Position()).is_exact);
    EXPECT_NEAR(forecast_of(Position()).chance, 0.85, 0.04);
}

TEST(Weights, ReadBackAndAnyDamageIsRefused) {
    const Bytes bytes = shipped_weights(2).encode(inputs);
    EXPECT_EQ(Weights::decode(bytes, inputs, "file").encode(inputs), bytes);
    for (const std::size_t place :
         {std::size_t{0}, std::size_t{17}, std::size_t{30}, bytes.size() / 2, bytes.size() - 1}) {
        Bytes damaged = bytes;
        damaged[place] ^= 1;
        EXPECT_THROW(Weights::decode(damaged, inputs, "file"), Failure) << place;
        EXPECT_THROW(Weights::decode(ByteView(bytes).first(place), inputs, "file"), Failure) << place;
    }
}

}  // namespace

}  // namespace patience::four_kings::player
