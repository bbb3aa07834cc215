#include "games/four_kings/rules/rules.hpp"

#include "games/four_kings/random_position.hpp"
#include "games/four_kings/rules/deals.hpp"
#include "games/four_kings/text/notation.hpp"
#include "games/four_kings/text/reference.hpp"
#include "games/four_kings/text/stocks.hpp"
#include "support/data.hpp"

namespace patience::four_kings {
namespace {

using sample::position_of;
using test::is_refused_with;
using testing::ElementsAre;
using testing::HasSubstr;

std::string objection_text(const Position& position, const char* move) {
    return explain(position, parse_moves(move).front());
}

std::vector<std::vector<Rank>> stocks_in(const std::string& text, const Rules& rules = {}) {
    return read_stocks({"deals.txt", text}, Position(rules));
}

const std::string sorted_deal = "AAAA 2222 3333 4444 5555 6666 7777 8888 9999 TTTT JJJJ QQQQ KKKK";

TEST(FourKingsRules, GoalsCountByOneTwoThreeAndFour) {
    const std::array rows{"A23456789TJQK", "2468TQA3579JK", "369Q258JA47TK", "48Q37J26TA59K"};
    for (const Goal goal : all_goals) {
        int height = 0;
        for (const Rank rank : parse_ranks(rows[index_of(goal)])) {
            EXPECT_EQ(rank_wanted(goal, height), rank);
            EXPECT_EQ(height_wanting(goal, rank), height++);
        }
    }
}

TEST(FourKingsRules, TheResidueIsWhatTheTableLacks) {
    EXPECT_EQ(to_text(reference_position().residue()), "A 2 3 5 5 6 9 9 J Q Q Q");
    EXPECT_EQ(Position(calculation_rules).residue_size(), 48);
}

TEST(FourKingsRules, APositionThatNoDeckGivesIsRefused) {
    EXPECT_THAT([] { position_of("K 2 3 4", "KK/KK/-"); }, is_refused_with("5 Kings (1 on the goals, 4 in"));
    EXPECT_THAT([] { position_of("A 2 3 4", "KK/KK"); }, is_refused_with("2 work piles are given"));
}

TEST(FourKingsRules, EachIllegalMoveHasItsReason) {
    const Position position = position_of("K 8 9 8", "KQ/7/-");
    EXPECT_EQ(objection_text(position, "W1-G3"), "");
    EXPECT_EQ(objection_text(position, "W1-G2"), "G2 needs a Ten next, not a Queen");
    EXPECT_EQ(objection_text(position, "A-G1"), "G1 is complete");
    EXPECT_EQ(objection_text(position, "W3-G2"), "W3 is empty");
    EXPECT_THAT(objection_text(position, "A-W4"), HasSubstr("there is no W4"));
    EXPECT_EQ(objection_text(reference_position(), "K-W1"), "no King is left in the residue");
}

TEST(FourKingsRules, GoalMovesWaitForTheTurnedCardUnlessItMayBeHeld) {
    for (const bool may_hold : {false, true}) {
        Position position({.hold_turned_card = may_hold}, parse_goals("4 8 9 8"), parse_piles("Q/-/-", 3));
        position.reveal(Rank::two);
        EXPECT_EQ(position.goal_moves().size(), may_hold ? 2U : 0U);
        EXPECT_EQ(objection_text(position, "3-W1"), "the turned card is a Two");
        play_all(position, parse_moves("2-W2"));
        EXPECT_EQ(position.goal_moves().size(), 2U);
    }
}

TEST(FourKingsRules, AStipulatedCardMayStillPassStraightToAGoal) {
    Position position = reference_position();
    position.stipulate(Rank::queen, Pile{1});
    EXPECT_EQ(to_text(position.placements(Rank::queen)), "Q-W2 Q-G3 Q-G4");
}

TEST(FourKingsRules, AStipulationLeavesWithItsCard) {
    Position position = position_of("4 8 9 8", "Q/-/-");
    position.stipulate(Pile{0}, 0, Goal{3});
    EXPECT_EQ(to_text(position.goal_moves()), "W1-G4");
    play_all(position, parse_moves("W1-G4 Q-W1"));
    EXPECT_EQ(to_text(position.goal_moves()), "W1-G3");
}

TEST(FourKingsRules, AWinMustTurnTheStockInOrder) {
    const Position position = position_of("J K K K", "-/-/-");
    EXPECT_TRUE(wins(position, parse_ranks("K Q"), parse_moves("K-W1 Q-G1 W1-G1")));
    EXPECT_FALSE(wins(position, parse_ranks("K Q"), parse_moves("Q-G1 K-G1")));
    EXPECT_FALSE(wins(position, parse_ranks("K Q"), parse_moves("K-W1 Q-G1")));
}

TEST(FourKingsNotation, MovesAreReadHoweverTheArrowIsTyped) {
    EXPECT_EQ(to_text(parse_moves("q>w3, 10 -> g2\nW12→G4; 1-W1")), "Q-W3 T-G2 W12-G4 A-W1");
    EXPECT_THAT([] { parse_moves("W1-W2"); }, is_refused_with("never move between work piles"));
    EXPECT_THAT([] { parse_moves("G1-W2"); }, is_refused_with("never leaves a goal"));
    for (const char* text : {"Q", "Q-", "Q-W", "Q-W0", "Q-W13", "Q-G5", "Q-3", "X-W1", "Q-W1-G1", "Q-W99999999999"}) {
        EXPECT_THROW(parse_moves(text), InputError) << text;
    }
}

TEST(FourKingsNotation, AHyphenIsAnEmptyGoalUnlessItSeparatesFourCards) {
    for (const char* text : {"4 8 9 8", "4898", "4-8-9-8", "4, 8, 9, 8"}) {
        EXPECT_THAT(parse_goals(text), ElementsAre(4, 4, 3, 2)) << text;
    }
    for (const char* text : {"10 - K -", "T-K-"}) EXPECT_THAT(parse_goals(text), ElementsAre(10, 0, 13, 0)) << text;
    EXPECT_THAT([] { parse_goals("4 8 9"); }, is_refused_with("names 3 goals"));
}

TEST(FourKingsNotation, PilesShareALineInSeveralWays) {
    for (const char* text : {"K Q / - / 7 10", "KQ||7T", "K Q, -, 7 T", "KQ - 7T"}) {
        EXPECT_THAT(parse_piles(text, 3), ElementsAre(parse_ranks("KQ"), parse_ranks(""), parse_ranks("7T"))) << text;
    }
}

TEST(FourKingsReference, IsKnownWithItsPilesInAnyOrderAndAfterMoves) {
    Position position = position_of("4 8 9 8", "JT778583/945T6AJ27T7/KKQKAJTK");
    EXPECT_TRUE(stems_from_reference(position));
    play_all(position, parse_moves("2-W2 Q-G4 W1-G4 6-W3"));
    EXPECT_TRUE(stems_from_reference(position));
    EXPECT_FALSE(stems_from_reference(position_of("4 8 9 8", "KKK74KJ5Q/JTA78T583/9TAJ627T7")));
    EXPECT_FALSE(stems_from_reference(position_of("J K K K", "K/-/-")));
    EXPECT_FALSE(stems_from_reference(Position()));
}

TEST(FourKingsDeals, ADeckIsTurnedFromItsEndAndLosesItsFirstSeedCards) {
    Deck deck;
    for (int card = 0; card < deck_size; ++card) deck[card] = Card::at(card);
    EXPECT_THAT(to_text(stock_of_deck(four_kings_rules, deck, Shuffle::politaire)),
                testing::StartsWith("K Q J T 9 8 7 6 5 4 3 2 A K"));
    EXPECT_THAT(to_text(stock_of_deck(calculation_rules, deck, Shuffle::politaire)),
                testing::StartsWith("K Q J T 9 8 7 6 5 K"));
}

TEST(FourKingsDeals, TitlesLabelsAndLineBreaksDoNotChangeADeal) {
    const std::vector<Rank> deal = parse_ranks(sorted_deal);
    EXPECT_THAT(stocks_in("My deals, 2024\n\n" + sorted_deal + "\nDeal 2: " + sorted_deal), ElementsAre(deal, deal));
    EXPECT_THAT(stocks_in(sorted_deal.substr(0, 30) + "\n" + sorted_deal.substr(30)), ElementsAre(deal));
    EXPECT_EQ(stocks_in(sorted_deal, calculation_rules),
              stocks_in(to_text(stock_of_deal(calculation_rules, deal)), calculation_rules));
}

TEST(FourKingsDeals, AWrongDealIsRefusedAtItsLine) {
    EXPECT_THAT(
        [] { stocks_in(sorted_deal + "\nK" + sorted_deal.substr(1)); },
        is_refused_with("deals.txt:2: a deal is 4 cards of each rank, and this has 52 cards; too many: K; missing: A"));
    EXPECT_THAT([] { stocks_in("X" + sorted_deal + "\n" + sorted_deal); }, is_refused_with("deals.txt:1: 'XAAAA'"));
}

}  // namespace
}  // namespace patience::four_kings
