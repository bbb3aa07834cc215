#include <gtest/gtest.h>
#include <algorithm>

#include "games/described/random_spreads.hpp"
#include "games/described/rules/witness.hpp"
#include "games/described/text/lines.hpp"
#include "games/described/text/position_text.hpp"
#include "support/data.hpp"
#include "support/property.hpp"

namespace patience::described {
namespace {

Position position_in(const std::string& text, const Rules& rules) {
    std::vector<Position> positions;
    read_positions({"deal", text}, rules, [&](const Position& position) { positions.push_back(position); });
    return positions.at(0);
}

TEST(Deals, MicrosoftsAreThePublishedOnes) {
    const Rules rules = rules_from("like = 'freecell'");
    EXPECT_EQ(to_text(dealt(rules, Shuffle::microsoft, 1).piles[0].cards), "JD KD 2S 4C 3S 6D 6S");
    EXPECT_EQ(to_text(dealt(rules, Shuffle::microsoft, 617).piles[0].cards), "7D TD TH KD 4C 4S JD");
}

TEST(Positions, ReadBackFromTheirTextOnOneLineOrMany) {
    test::check_property(400, [] {
        auto random = test::draw_random();
        const Rules rules = random_rules_of_any_goal(random);
        const Position position = random_position(rules, random);
        RC_LOG() << diagram(position);
        for (const std::string& text : {to_text(position), diagram(position)}) {
            const Position again = position_in(text, rules);
            RC_ASSERT(again.piles == position.piles && again.cells == position.cells && again.stock == position.stock);
            RC_ASSERT(again.waste == position.waste && again.reserve == position.reserve &&
                      again.base == position.base);
            RC_ASSERT(std::ranges::is_permutation(again.foundations, position.foundations));
            RC_ASSERT(again.places == position.places && again.redeal_seed == position.redeal_seed &&
                      again.suits == position.suits);
            RC_ASSERT(again.cards_off == position.cards_off && again.pass == position.pass);
        }
    });
}

TEST(Moves, ReadBackFromTheirText) {
    test::check_property(200, [] {
        auto random = test::draw_random();
        const Rules rules = random_rules_of_any_goal(random);
        const Position position = random_position(rules, random);
        for (const Move move : position.legal_moves()) {
            Position expected = position;
            expected.play(move);
            Position read = position;
            play_moves(read, to_text(move, position));
            RC_ASSERT(read == expected);
        }
    });
}

TEST(Moves, ThatAreListedAreJustThoseThatAreAllowed) {
    test::check_property(300, [] {
        auto random = test::draw_random();
        const Rules rules = random_rules_of_any_goal(random);
        const Position position = random_position(rules, random);
        const std::vector<Move> listed = position.legal_moves();
        for (int trial = 0; trial < 500; ++trial) {
            const auto any_spot = [&] {
                constexpr std::array of_spread{Zone::place,     Zone::place,      Zone::waste,
                                               Zone::stock_top, Zone::foundation, Zone::hole};
                const auto zone = rules.has_spread() ? of_spread[random() % of_spread.size()]
                                                     : static_cast<Zone>(random() % 2 * (random() % 6));
                return spot(zone, zone == Zone::waste || zone == Zone::stock_top
                                      ? 0
                                      : random() % (rules.has_spread() ? 20 : 8));
            };
            Move move{any_spot(), any_spot(), static_cast<std::uint8_t>(1 + random() % 2 * (random() % 6))};
            if (move.to.zone == Zone::cell) continue;
            if (move.to.zone != Zone::pile && move.to.zone != Zone::place) move.to.index = 0;
            RC_ASSERT((position.obstacle(move) == nullptr) == (std::ranges::count(listed, move) == 1));
        }
    });
}

TEST(Moves, ThatAreIllegalAreRefusedWithTheirCause) {
    const Rules rules = rules_from("like = 'klondike-one-pass'");
    const auto refuses = [&](const char* moves, const char* cause) {
        Position position = dealt(rules, Shuffle::solvitaire, 1);
        EXPECT_THAT([&] { play_moves(position, moves); }, test::is_refused_with(cause));
    };
    refuses("AS-F 4C-9D", "move 2, '4C-9D', cannot be made: it does not fit");
    refuses("TD-JC", "it is there already");
    refuses("8S-9D", "face down");
    refuses("TS-JH", "TS is not where it can be played");
    refuses("draw TS to JH, 9D -> TS JD-P1", "only a King");
}

TEST(Rules, ThatContradictThemselvesAreRefusedAtTheirLine) {
    const auto refuses = [](const char* text, const char* cause) {
        EXPECT_THAT([&] { rules_from(text); }, test::is_refused_with(cause));
    };
    refuses("piles = 7\nstock = 40\nreserve = 13", "rules:3: reserve: this deals 53 cards, but the deck has only 52");
    refuses("piles = 2\nlayout = [20, 20]", "rules:2: layout: this deals 40 cards, but the deck has 52");
    refuses("layout = [26, 26]\npiles = 3", "rules:2: piles: there are 3 piles, but layout has 2 numbers");
    refuses("cells = 2\n\ncells_filled = 3", "rules:3: cells_filled: 3 cells are to be filled");
    refuses("piles = 7\ndraw = 3", "rules:2: draw: draw = 3 needs a stock");
    refuses("like = 'golf'\ntake_back = true", "rules:2: take_back");
    refuses("piles = 7\nbiuld = 'up'", "rules:2: unknown key 'biuld'; did you mean 'build'?");
    refuses("piles: 7\ncells = 1", "rules:1: ");
    refuses("{\n\"stock\": {\n\"sise\": 3}}", "rules:3: unknown key 'stock/sise'; did you mean 'stock/size'?");
    refuses("{\"max rank\": 5,\n\"stock\": {\"size\": 30}}", "rules:2: stock: this deals 30 cards");
    refuses("{\"hole\": {\"present\": true}}", "either foundations or a hole");
    refuses("{\"sequences\": {\"count\": 4}}", "this goal goes with no other");
    refuses("like = 'pyramid'\ncells = 2", "rules:2: cells: cells = 2 needs piles");
    refuses("like = 'pyramid'\npiles = 7", "rules:2: piles: this game has no piles");
    refuses("like = 'pyramid'\nstock = 20", "rules:2: stock: this deals 48 cards, but the deck has 52");
    refuses("goal = 'pairs'\nmatch = 13", "rules:1: goal: goal = \"pairs\" needs a shape");
    refuses("like = 'pyramid'\nshape = '.o/oo'", "rules:2: shape: row 2 needs a dot between");
    refuses("like = 'pyramid'\nshape = 'o o o'", "rules:2: shape: draw each row");
    refuses("like = 'accordion'\nmatch = 'same-rnak'", "did you mean 'same-rank'?");
    refuses("like = 'la-belle-lucie'\nredeals = 'unlimited'", "rules:2: redeals: shuffled redeals need a limit");
    refuses("like = 'gaps-one-deal'\nredeals = 1", "rules:2: redeals: rows with gaps need redeal_order");
    refuses("like = 'klondike'\nsuits = 2", "rules:2: suits: suits = 2 needs goal");
    refuses("like = 'spider-2-suits'\nruns_by = 'same-colour'", "rules:2: runs_by: with fewer than four suits");
    refuses("ranks = 12\nfoundations_step = 2", "rules:2: foundations_step: steps of 2 do not come to all");
}

TEST(Rules, ReadBackFromTheKeysThatAreStored) {
    test::check_property(300, [] {
        auto random = test::draw_random();
        const Rules rules = random_rules_of_any_goal(random);
        std::string text;
        for (const RuleKey& key : rule_keys()) text += fmt::format("{} = {}\n", key.name, key.write(rules).dump());
        RC_LOG() << text;
        RC_ASSERT(rules_from(text) == rules);
    });
}

TEST(Rules, AreSolvitairesWhenReadFromItsJson) {
    EXPECT_EQ(
        json_of(rules_from(
            R"({"tableau piles": {"count": 4, "build policy": "red-black", "spaces policy": "auto-reserve-then-any",
        "move built group": "partial-if-card-above-buildable"}, "foundations": {"initial cards": "one", "base card": "random"},
        "stock": {"size": 34, "deal count": 3, "redeal": true}, "reserve": {"size": 13, "stacked": true}})")),
        json_of(rules_from("like = 'canfield'")));
    const std::string bare = R"({"foundations": {"present": false}, "tableau piles": {"count": 0}, )";
    EXPECT_EQ(rules_from(bare + R"("sequences": {"count": 4, "fixed suit": true}})"),
              rules_from("like = 'gaps-basic-variant'"));
    EXPECT_EQ(rules_from(
                  bare +
                  R"("accordion": {"size": 18, "moves": ["L1", "L3"], "build policies": ["same-suit", "same-rank"]}})"),
              rules_from("like = 'late-binding-solitaire'"));
}

TEST(Witnesses, OfAnyBytesAreRefusedOrReplayed) {
    const Rules rules = rules_from("ranks = 1\npiles = 2\ncells = 1");
    const Position position = dealt(rules, Shuffle::solvitaire, 1);
    constexpr std::array<std::uint8_t, 8> codes{0, 1, 64, 64, 64, 32, 192, 255};
    std::mt19937_64 random(1);
    int wins = 0;
    for (int trial = 0; trial < 200'000; ++trial) {
        Bytes bytes(6 + random() % 5);
        for (std::size_t at = 0; at < bytes.size(); ++at)
            bytes[at] = codes[random() % (at % 2 == 0 && random() % 4 != 0 ? 2 : codes.size())];
        const auto moves = replay_witness(position, bytes);
        wins += moves ? 1 : 0;
        if (moves) {
            EXPECT_EQ(std::ranges::count(*moves, Zone::foundation, [](Move move) { return move.to.zone; }), 4);
        }
    }
    EXPECT_GT(wins, 10);
}

}  // namespace
}  // namespace patience::described
