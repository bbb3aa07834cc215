#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>

#include "games/described/rules/deal.hpp"
#include "games/described/text/rule_keys.hpp"
#include "games/described/text/rules_reader.hpp"

namespace patience::described {

inline Rules rules_from(const std::string& text) {
    RulesReader reader;
    reader.add_file({"rules", text});
    return reader.rules();
}

inline Rules rules_of_game(const std::string& name) {
    return rules_from(fmt::format("like = '{}'", name));
}

inline Position after_random_moves(Position position, std::uint64_t moves, std::mt19937_64& random) {
    for (; moves > 0; --moves) {
        const std::vector<Move> legal = position.legal_moves();
        if (!legal.empty()) position.play(legal[random() % legal.size()]);
    }
    return position;
}

inline Rules unchecked_rules(const Job& job) {
    Rules rules;
    for (const RuleKey& key : rule_keys()) {
        if (job.find(key.name) != nullptr) key.read(*job.find(key.name), rules);
    }
    return rules;
}

/// A value for some keys. "list" stands for a random number for each pile.
using Choices = std::map<std::string, std::string>;

/// The values that random games of piles have. A repeated one is drawn more often, so that pruning rules often apply.
inline const std::map<std::string, std::vector<std::string>> values_of_keys = [] {
    const std::vector<std::string> plain_suitings{"any-suit", "alternate-colours", "same-colour", "same-suit"};
    std::vector<std::string> suitings = plain_suitings;
    suitings.emplace_back("other-suit");
    const auto mostly = [](const char* usual, std::size_t times, std::vector<std::string> others) {
        others.insert(others.end(), times, usual);
        return others;
    };
    return std::map<std::string, std::vector<std::string>>{
        {"decks", mostly("1", 9, {"2"})},
        {"ranks", {"1", "2", "3", "3", "4", "4", "4", "4", "5", "5", "6", "13", "13"}},
        {"goal", mostly("foundations", 7, {"whole-suits", "hole"})},
        {"piles", {"0", "1", "2", "2", "2", "3", "3", "3", "3", "3", "3", "4", "4", "4", "5"}},
        {"layout", mostly("rows", 3, {"triangle", "fans", "list"})},
        {"face_down", mostly("none", 3, {"all-but-top", "all-but-top", "list"})},
        {"build", mostly("down", 20, {"up", "up", "both", "both", "none", "none", "same-rank", "any-rank"})},
        {"build_step", mostly("1", 24, {"2"})},
        {"build_wraps", mostly("false", 16, {"true"})},
        {"sinks", mostly("none", 6, {"2"})},
        {"suits", {"4", "4", "2", "1"}},
        {"build_by", mostly("alternate-colours", 3,
                            {"any-suit", "any-suit", "alternate-colours", "alternate-colours", "same-colour",
                             "same-suit", "same-suit", "other-suit"})},
        {"move",
         mostly("runs", 3,
                {"one-card", "one-card", "whole-runs", "whole-piles", "any-cards", "any-cards", "top-or-whole-pile"})},
        {"runs_by", mostly("as-built", 16, suitings)},
        {"runs_land_by", mostly("as-built", 24, suitings)},
        {"spaces", mostly("none", 3, {"any-card", "any-card", "one-card", "kings", "kings", "waste-first"})},
        {"refill", mostly("none", 4, {"reserve", "waste"})},
        {"base", mostly("A", 5, {"random", "random", "2", "K"})},
        {"foundations_build", mostly("up", 7, {"down"})},
        {"foundations_by", mostly("same-suit", 16, plain_suitings)},
        {"foundations_step", mostly("1", 24, {"2"})},
        {"foundations_start", mostly("empty", 4, {"one-card", "all-bases"})},
        {"take_back", {"false", "true"}},
        {"hole_starts", {"AS", "random", "2H"}},
        {"hole_wraps", {"true", "false"}},
        {"cells", mostly("0", 7, {"1", "2"})},
        {"cells_filled", mostly("0", 2, {"1"})},
        {"reserve", mostly("0", 5, {"1", "2", "4"})},
        {"reserve_plays", {"any-card", "top-card"}},
        {"stock", mostly("0", 2, {"2", "5", "6", "8"})},
        {"stock_goes_to", {"waste", "waste", "piles", "piles", "hole"}},
        {"draw", {"1", "2", "3"}},
        {"passes", {"1", "2", "3", "unlimited", "unlimited"}},
        {"deal_over_spaces", mostly("true", 3, {"false"})},
        {"redeals", mostly("0", 14, {"1", "2", "unlimited"})},
        {"redeal_order", {"buried-first", "top-first", "shuffled"}},
        {"redeal_packet", {"1", "2", "3"}}};
}();

/// A rules file with those values, in that order.
inline Rules rules_with(const std::vector<std::pair<std::string, std::string>>& keys, std::mt19937_64& random) {
    const auto read = [&](const Choices& lists) {
        Job job;
        std::size_t line = 0;
        for (const auto& [key, value] : keys) {
            if (value != "list" || lists.contains(key))
                job.set(Field(Field::Kind::scalar, key, {"rules", ++line}, value == "list" ? lists.at(key) : value));
        }
        // With no piles, the reserve or the stock takes all the other cards.
        const Rules unchecked = unchecked_rules(job);
        const bool fills_stock = unchecked.stock > 0 && unchecked.reserve == 0;
        const int rest = unchecked.cards_in_piles() + (fills_stock ? unchecked.stock : unchecked.reserve);
        if (unchecked.piles == 0 && rest > 0)
            job.set(fills_stock ? "stock" : "reserve", std::to_string(rest), {"rules"});
        RulesReader reader;
        reader.add_keys(job, "");
        return reader.rules();
    };
    const Rules plain = read({});
    std::vector<int> sizes = plain.dealt_sizes();
    const bool lists_sizes = std::ranges::count(keys, std::pair<std::string, std::string>("layout", "list")) > 0;
    if (lists_sizes) std::ranges::fill(sizes, 0);
    for (int card = 0; lists_sizes && card < plain.cards_in_piles(); ++card) ++sizes[random() % sizes.size()];
    std::vector<std::uint64_t> hidden;
    hidden.reserve(sizes.size());
    for (const int size : sizes) hidden.push_back(random() % std::max(size, 1));
    return read({{"layout", fmt::format("{}", fmt::join(sizes, " "))},
                 {"face_down", fmt::format("{}", fmt::join(hidden, " "))}});
}

struct RandomGame {
    Rules rules;
    Choices choices;
};

/// A small game that has the wanted values; nothing if they seem not to go together.
inline std::optional<RandomGame> random_game(std::mt19937_64& random, const Choices& wanted = {}) {
    constexpr int most_tries = 4000;
    for (int tries = 0; tries < most_tries; ++tries) {
        // The reader blames the later of two keys that clash, and that one is left out.
        std::vector<std::pair<std::string, std::string>> keys(wanted.begin(), wanted.end());
        for (const auto& [key, values] : values_of_keys) {
            const std::string& value = values[random() % values.size()];
            if (!wanted.contains(key)) keys.emplace_back(key, value);
        }
        std::shuffle(keys.begin() + std::ssize(wanted), keys.end(), random);
        for (bool can_mend = true; can_mend;) {
            try {
                return RandomGame{rules_with(keys, random), {keys.begin(), keys.end()}};
            } catch (const InputError& error) {
                const auto is_blamed = [&](const auto& key) {
                    return std::string_view(error.what()).find(": " + key.first + ": ") != std::string_view::npos;
                };
                const auto blamed = std::find_if(keys.begin() + std::ssize(wanted), keys.end(), is_blamed);
                can_mend = blamed != keys.end() && blamed->first != "piles" && blamed->first != "ranks";
                if (can_mend) keys.erase(blamed);
            }
        }
    }
    return std::nullopt;
}

inline Rules random_rules(std::mt19937_64& random) {
    return random_game(random).value_or(RandomGame()).rules;
}

/// One whose `cards_have_one_parent`.
inline Rules game_like_scorpion(std::mt19937_64& random) {
    Choices wanted{{"goal", "whole-suits"},      {"decks", "1"},      {"suits", "4"},           {"build", "down"},
                   {"build_by", "same-suit"},    {"build_step", "1"}, {"build_wraps", "false"}, {"runs_by", "as-built"},
                   {"runs_land_by", "as-built"}, {"cells", "0"},      {"refill", "none"},       {"redeals", "0"}};
    const std::array spaces{"kings", "none", "any-card"};
    wanted["spaces"] = spaces[random() % spaces.size()];
    if (wanted["spaces"] != "kings") wanted["ranks"] = std::to_string(2 + random() % 3);
    if (random() % 4 != 0) wanted["move"] = "any-cards";
    return random_game(random, wanted).value_or(RandomGame()).rules;
}

/// Takes cards off until few are left, and returns those.
inline std::vector<Card> take_off_most(Position& position, std::mt19937_64& random) {
    const Rules& rules = *position.rules;
    const std::size_t wanted = 8 + random() % 9;
    std::vector<Card> cards = shuffled_cards(Shuffle::splitmix_v1, random(), rules.ranks, rules.decks);
    for (Card& card : cards) card = Card(card.rank(), position.suits[static_cast<int>(card.suit())]);
    if (rules.goal == Goal::hole) {
        position.hole = cards.back();
        cards.resize(std::min(wanted, cards.size() - 1));
    }
    for (std::size_t index = 0; rules.goal == Goal::whole_suits && cards.size() > wanted + 5; ++index) {
        position.foundations[index] = rules.ranks;
        for (int height = 0; height < rules.ranks; ++height)
            cards.erase(std::ranges::find(cards, position.foundation_card(index, height)));
    }
    while (rules.goal == Goal::foundations && cards.size() > wanted) {
        const std::size_t index = random() % position.foundations.size();
        const auto card = std::ranges::find_if(cards, [&](Card next) {
            return position.height_for(next) == position.foundations[index] && position.belongs_on(index, next);
        });
        if (card == cards.end()) continue;
        ++position.foundations[index];
        if (rules.foundations_by != Suiting::same_suit) position.foundation_tops[index] = *card;
        cards.erase(card);
    }
    position.cards_off = rules.cards() - static_cast<int>(cards.size());
    return cards;
}

/// The last few cards, put anywhere: people can type positions that no play leads to.
inline Position random_ending(const Rules& rules, std::mt19937_64& random) {
    Position position(rules);
    position.base = rules.base.value_or(rank_of_value(1 + static_cast<int>(random() % rules.ranks)));
    if (rules.shuffles_redeals()) position.redeal_seed = RedealSeed{random() % 2 == 0, random() % 64'000, 51};
    std::vector<Card> cards = take_off_most(position, random);
    const auto fill = [&](std::vector<Card>& place, int most) {
        for (auto left = random() % 2 == 0 ? most : random() % (most + 1); left > 0 && !cards.empty(); --left) {
            place.push_back(cards.back());
            cards.pop_back();
        }
    };
    fill(position.reserve, rules.reserve);
    fill(position.stock, rules.stock);
    for (const Card card : cards) position.piles[random() % rules.piles].cards.push_back(card);
    for (Pile& pile : position.piles)
        pile.hidden = rules.hides_cards() ? static_cast<int>(random() % (pile.size() + 1)) : 0;
    position.settle();
    return position;
}

/// A deal or an ending, perhaps after some moves.
inline Position random_position(const Rules& rules, std::mt19937_64& random) {
    const bool is_ending = rules.piles > 0 && rules.goal != Goal::discards && (rules.cards() > 24 || random() % 4 == 0);
    const Position position =
        is_ending ? random_ending(rules, random)
                  : dealt(rules, static_cast<Shuffle>(random() % shuffle_names().size()), random() % 1'000'000);
    return after_random_moves(position, random() % 2 * (random() % 12), random);
}

}  // namespace patience::described
