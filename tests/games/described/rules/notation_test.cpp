#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "games/described/engines/engines.hpp"
#include "games/described/random_spreads.hpp"
#include "games/described/search/deal_solver.hpp"
#include "games/described/text/lines.hpp"
#include "games/described/text/position_text.hpp"
#include "games/described/text/runs_and_ends.hpp"
#include "games/described/text/scene.hpp"
#include "games/described/text/standard_notation.hpp"
#include "support/data.hpp"
#include "support/property.hpp"

namespace patience::described {
namespace {

using tabletop::Notation;

/// Nothing if it is refused.
std::optional<Position> position_read_from(const std::string& text, const Rules& rules,
                                           tabletop::Layout layout = {}) try {
    std::vector<Position> positions;
    read_positions(
        {"deal", text}, rules, [&](const Position& position) { positions.push_back(position); }, layout);
    return positions.at(0);
} catch (const InputError&) {
    return std::nullopt;
}

std::string line_in(Notation notation, const Position& position, const std::vector<Move>& line) {
    std::string text;
    for (const WrittenMove& move : written_line(position, line, notation)) text += move.text + ' ';
    return text;
}

TEST(Positions, OfEveryPresetReadBackAndAreDrawnWithEveryCard) {
    std::mt19937_64 random(1);
    for (const std::string& name : preset_names()) {
        const Rules rules = rules_of_game(name);
        for (const int moves : {0, 8, 60}) {
            const Position position =
                after_random_moves(dealt(rules, Shuffle::solvitaire, random() % 1000), moves, random);
            const std::optional<Position> again = position_read_from(diagram(position), rules);
            ASSERT_TRUE(again && again->cards_in_play() == position.cards_in_play() && again->piles == position.piles &&
                        again->cards_off == position.cards_off)
                << name << '\n'
                << diagram(position);
            std::multiset<std::string> drawn;
            for (const Scene::Band& band : scene_of(position, nullptr).bands) {
                for (const Stack& stack : band) {
                    for (const Token& token : stack.tokens) drawn.insert(token.face);
                }
            }
            for (const Card card : position.cards_in_play()) ASSERT_FALSE(drawn.extract(to_text(card)).empty()) << name;
            ASSERT_LE(drawn.size(), std::max<std::size_t>(position.foundations.size(), 1)) << name;
        }
    }
}

TEST(Lines, InEveryNotationReplayToAWin) {
    std::map<Notation, int> checked;
    int with_runs = 0;
    const auto check = [&](const Position& position) {
        const Outcome outcome = DealSolver(searches_for(*position.rules), 3000).solve(position);
        if (outcome.line.empty()) return;
        const auto takes_back = [](Move move) { return move.from.zone == Zone::foundation; };
        const bool can_be_standard =
            has_standard_notation(*position.rules) && std::ranges::none_of(outcome.line, takes_back);
        with_runs += with_runs_joined(position, outcome.line).size() < outcome.line.size() ? 1 : 0;
        for (const Notation notation :
             {Notation::cards, Notation::brief, Notation::standard, Notation::standard_full}) {
            if (notation >= Notation::standard && !can_be_standard) continue;
            const std::string line = line_in(notation, position, outcome.line);
            RC_LOG() << json_of(*position.rules).dump() << '\n' << diagram(position) << line << '\n';
            Position end = position;
            play_moves(end, line);
            RC_ASSERT(end.is_won());
            ++checked[notation];
        }
    };
    test::check_property(250, [&] {
        auto random = test::draw_random();
        const Rules any = random_rules_of_any_goal(random);
        check(random_position(any, random));
        constexpr std::array kin{"freecell", "bakers-game", "eight-off", "seahaven-towers", "streets-and-alleys"};
        const Rules rules =
            rules_from(fmt::format("like = '{}'\ntake_back = false\nmove = '{}'", kin[random() % kin.size()],
                                   random() % 4 == 0 ? "runs" : "one-card"));
        check(after_random_moves(dealt(rules, Shuffle::microsoft, random() % 100'000), static_cast<int>(random() % 4),
                                 random));
    });
    for (const auto& [notation, count] : checked) EXPECT_GT(count, 100);
    EXPECT_EQ(checked.size(), 4);
    EXPECT_GT(with_runs, 20);
}

TEST(Runs, MoveInOneGoJustIfTheCellsAndSpacesLetThem) {
    const Rules rules = rules_of_game("freecell");
    for (int cells = 0; cells <= 4; ++cells) {
        for (int spaces = 0; spaces <= 3; ++spaces) {
            for (int count = 2; count <= 12; ++count) {
                Position position(rules);
                const auto red_or_black = [](int value, Suit red, Suit black) {
                    return Card(rank_of_value(value), value % 2 == 0 ? red : black);
                };
                for (int value = count; value >= 1; --value)
                    position.piles[0].cards.push_back(red_or_black(value, Suit::hearts, Suit::spades));
                position.piles[1].cards = {red_or_black(count + 1, Suit::diamonds, Suit::clubs)};
                for (int pile = 2 + spaces; pile < rules.piles; ++pile) position.piles[pile].cards = {Card()};
                std::fill(position.cells.begin() + cells, position.cells.end(), Card());
                Position expected = position;
                std::ranges::copy(std::exchange(expected.piles[0].cards, {}),
                                  std::back_inserter(expected.piles[1].cards));

                const Move run{spot(Zone::pile, 0), spot(Zone::pile, 1), static_cast<std::uint8_t>(count)};
                for (const Move move : moves_that_make(position, run)) {
                    ASSERT_EQ(position.obstacle(move), nullptr);
                    position.play(move);
                }
                EXPECT_EQ(position == expected, count <= (cells + 1) << spaces) << cells << spaces << count;
            }
        }
    }
}

/// As a table can be written with nothing but its marks and its shape to show which way it runs.
std::string turned_table(const Position& position, int form) {
    std::string text;
    for (const std::string& row : rows_of(position)) {
        if (!row.starts_with('P') && row != "Waste: -") text += row + '\n';
    }
    const bool is_sideways = form < 3;
    for (int row = 0; is_sideways && row < std::ranges::max(position.piles, {}, &Pile::size).size(); ++row) {
        for (const Pile& pile : position.piles) {
            const std::string card = row < pile.size() ? to_text(pile.cards[row]) : "";
            const std::string cell = row < pile.hidden ? '(' + card + ')' : card;
            text += form == 0 ? fmt::format("{:5}", cell) : cell + (form == 1 ? '\t' : ',');
        }
        text += '\n';
    }
    for (const Pile& pile : is_sideways ? std::vector<Pile>() : position.piles) {
        for (int at = pile.size() - 1; at >= 0; --at) {
            const std::string card = to_text(pile.cards[at]);
            text += (at >= pile.hidden ? card
                     : form == 3       ? '-' + card
                     : form == 4       ? to_lower(card)
                                       : '<' + card + '>') +
                    ' ';
        }
        text += pile.cards.empty() ? "-\n" : "\n";
    }
    return text;
}

TEST(Tables, ThatAreSidewaysOrReversedAreNeverReadAsAnotherPosition) {
    int read_unaided = 0;
    test::check_property(600, [&] {
        auto random = test::draw_random();
        constexpr std::array games{"freecell",     "klondike",      "yukon",    "spider",
                                   "simple-simon", "forty-thieves", "eight-off"};
        const Rules rules = rules_of_game(games[random() % games.size()]);
        const Position position = after_random_moves(dealt(rules, Shuffle::solvitaire, random() % 100'000),
                                                     static_cast<int>(random() % 3 * (random() % 30)), random);
        const bool has_marks = std::ranges::count(position.piles, 0, &Pile::hidden) < rules.piles;
        const int form = static_cast<int>(random() % (has_marks ? 6 : 3));
        const std::string text = turned_table(position, form);
        RC_LOG() << text;
        // Square piles with no marks have no sign to go by.
        const bool is_square =
            !has_marks && std::ranges::count(position.piles, rules.piles, &Pile::size) == rules.piles;
        const std::optional<Position> unaided = position_read_from(text, rules);
        if (unaided && !is_square)
            RC_ASSERT(unaided->cards_in_play() == position.cards_in_play() && unaided->piles == position.piles);
        read_unaided += unaided ? 1 : 0;

        Position expected = position;
        if (form >= 3) std::ranges::reverse(expected.waste);
        const tabletop::Layout layout{form < 3 ? tabletop::Layout::Lines::columns : tabletop::Layout::Lines::piles,
                                      form >= 3};
        const std::optional<Position> told = position_read_from(text, rules, layout);
        RC_ASSERT(told && told->cards_in_play() == expected.cards_in_play() && told->piles == expected.piles);
    });
    EXPECT_GT(read_unaided, 300);
}

}  // namespace
}  // namespace patience::described
