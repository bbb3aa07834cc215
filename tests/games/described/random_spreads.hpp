#pragma once

#include "games/described/random_rules.hpp"

namespace patience::described {

/// For each goal that has no foundations, the values that its random games have.
inline const std::vector<std::map<std::string, std::vector<std::string>>> values_of_other_goals = [] {
    const std::vector<std::string> shapes{
        "o", "..o/.o.o/o.o.o", "o.o.o/.o.o/..o", "o.o.o.o/o.o.o.o", ".o...o/o.o.o.o/.o.o.o/o..o", "o.o/o/o.o"};
    const std::vector<std::string> either{"false", "true"};
    const std::vector<std::string> suitings{"same-suit",         "same-suit",   "same-suit", "any-suit",
                                            "alternate-colours", "same-colour", "other-suit"};
    return std::vector<std::map<std::string, std::vector<std::string>>>{
        {{"goal", {"pairs"}},
         {"ranks", {"2", "3", "4", "4", "5"}},
         {"shape", shapes},
         {"match", {"4", "5", "5", "6", "same-rank", "same-suit", "alternate-colours", "same-rank 4", "same-colour 3"}},
         {"face_down", {"none", "all-but-top"}},
         {"draw", {"1", "1", "2", "3"}},
         {"passes", {"1", "2", "3", "unlimited"}},
         {"stock_top_plays", either},
         {"leftovers", either}},
        {{"goal", {"hole"}},
         {"ranks", {"1", "2", "3", "4", "5", "5", "6"}},
         {"shape", shapes},
         {"stock_goes_to", {"hole"}},
         {"face_down", {"none", "all-but-top"}},
         {"hole_starts", {"AS", "random"}},
         {"hole_wraps", either},
         {"leftovers", either}},
        {{"goal", {"discards"}},
         {"ranks", {"1", "2", "3", "4", "4", "5"}},
         {"piles", {"1", "2", "3", "4", "4", "5"}},
         {"layout", {"rows", "triangle"}},
         {"stock", {"4", "8", "9", "12"}},
         {"stock_goes_to", {"piles"}},
         {"must_discard", either},
         {"sinks", {"none", "A"}}},
        {{"goal", {"sequences"}},
         {"ranks", {"3", "4", "4", "5", "6"}},
         {"build", {"up", "up", "up", "up", "down", "both"}},
         {"build_by", suitings},
         {"fixed_suits", {"false", "true", "true"}},
         {"redeals", {"0", "0", "0", "1", "2"}}},
        {{"goal", {"one-pile"}},
         {"ranks", {"2", "3", "5", "13"}},
         {"row", {"all", "2", "7", "10", "12"}},
         {"match",
          {"same-suit same-rank", "same-suit same-rank", "same-suit", "same-colour", "other-suit", "same-rank 4"}},
         {"jumps_left", {"none", "1", "1 3", "1 3", "2"}},
         {"jumps_right", {"none", "none", "1", "2 3"}}}};
}();

/// A small game with a spread, or of discards. Its stock takes the cards that a shape leaves.
inline Rules random_other_rules(std::mt19937_64& random) {
    const auto& values = values_of_other_goals[random() % values_of_other_goals.size()];
    while (true) {
        Job job;
        for (const auto& [key, own] : values)
            job.set(Field(Field::Kind::scalar, key, {"rules"}, own[random() % own.size()]));
        const Rules unchecked = unchecked_rules(job);
        if (unchecked.shape.size() > 0)
            job.set("stock", std::to_string(std::max(unchecked.cards_in_piles(), 0)), {"rules"});
        if (unchecked.redeals > 0) job.set("redeal_order", "shuffled", {"rules"});
        try {
            RulesReader reader;
            reader.add_keys(job, "");
            return reader.rules();
        } catch (const InputError&) {
            continue;  // Those values do not go together.
        }
    }
}

inline Rules random_rules_of_any_goal(std::mt19937_64& random) {
    return random() % 3 == 0 ? random_other_rules(random) : random_rules(random);
}

}  // namespace patience::described
