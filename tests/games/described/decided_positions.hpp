#pragma once

#include <cstdlib>
#include <set>

#include "core/verdict.hpp"
#include "games/described/game_graph.hpp"
#include "games/described/random_rules.hpp"
#include "games/described/text/position_text.hpp"
#include "support/data.hpp"

namespace patience::described {

/// What brute force finds.
struct PlainResult {
    Verdict verdict;
    int most_cards_off;
};

/// PATIENCE_CASES makes the tests longer.
inline int cases(int usual) {
    const char* wanted = std::getenv("PATIENCE_CASES");
    return wanted != nullptr ? std::atoi(wanted) : usual;
}

inline std::string shown(const Position& position) {
    return json_of(*position.rules).dump() + '\n' + diagram(position);
}

/// Games that between them have each two values that go together.
struct Covering {
    using Value = std::pair<std::string, std::string>;

    Covering() {
        std::set<Value> values;
        for (const auto& [key, own] : values_of_keys) {
            for (const std::string& value : own) values.emplace(key, value);
        }
        std::set<std::pair<Value, Value>> covered;
        const auto value_of = [](std::string_view word) {
            return Value(split(word, '=').front(), split(word, '=').back());
        };
        for (const std::string& line : test::data_lines("rules-never-together.txt")) {
            for (const std::string_view word : split_words(line))
                covered.emplace(value_of(split_words(line).front()), value_of(word));
        }
        std::mt19937_64 random(1);
        for (const Value& one : values) {
            for (const Value& other : values) {
                if (one.first >= other.first || covered.contains({one, other})) continue;
                const std::optional<RandomGame> game = random_game(random, {one, other});
                if (!game)
                    missed.push_back(fmt::format("{}={} {}={}", one.first, one.second, other.first, other.second));
                if (!game) continue;
                games.push_back(game->rules);
                for (const auto& first : game->choices) {
                    for (const auto& second : game->choices) covered.emplace(first, second);
                }
            }
        }
        // Pruning is most delicate where cards are dealt onto cramped piles, so each way of moving gets more of those.
        constexpr int cramped_games = 80;
        for (const auto& [key, move] : values) {
            for (int game = 0; key == "move" && game < cramped_games; ++game) {
                const Choices cramped{{key, move}, {"stock_goes_to", "piles"}, {"spaces", "none"}, {"cells", "0"}};
                games.push_back(random_game(random, cramped).value_or(RandomGame()).rules);
            }
        }
    }

    std::vector<Rules> games;
    std::vector<std::string> missed;
};

inline const Covering& covering() {
    static const Covering made;
    return made;
}

/// Calls `check(position, truth)` for some positions of the game that brute force decides, while that returns true.
bool check_positions_of(const Rules& rules, std::mt19937_64& random, const auto& check) {
    constexpr int starts_in_each_game = 4;
    for (int start = 0; start < starts_in_each_game; ++start) {
        const GameGraph graph(random_position(rules, random), start % 2 == 0 ? 2000 : 600);
        for (const auto& [position, most_off] : graph.telling_positions(3, random)) {
            if (!check(position, PlainResult{most_off == rules.cards() ? Verdict::won : Verdict::lost, most_off}))
                return false;
        }
    }
    return true;
}

/// Calls `check(position, truth)` for positions that brute force decides: under each game of the covering, and
/// then under some random ones. It goes on while that returns true, and gives the number of positions.
int for_each_decided_position(int random_games, const auto& is_wanted, const auto& check) {
    int decided = 0;
    for (int index = -static_cast<int>(covering().games.size()); index < random_games; ++index) {
        std::mt19937_64 random(index);
        const Rules rules = index < 0 ? covering().games.end()[index] : random_rules(random);
        if (!is_wanted(rules)) continue;
        if (!check_positions_of(rules, random, [&](const Position& position, const PlainResult& truth) {
                ++decided;
                return check(position, truth);
            }))
            break;
    }
    return decided;
}

}  // namespace patience::described
