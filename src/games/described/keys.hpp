#pragma once

#include "games/described/text/rule_keys.hpp"
#include "games/learning/text/player_choice.hpp"
#include "games/tabletop/keys.hpp"
#include "job/keys.hpp"
#include "work/deal_units.hpp"

namespace patience::described {

enum class PlayerMethod { learned, sampling, greedy };
inline const std::vector<std::string> method_names{"learned", "sampling", "greedy"};

struct Keys : KeyTable {
    Keys() : KeyTable{&common_keys(), &deal_keys(), &budget_keys(), &tabletop::keys()} {
        for (const RuleKey& key : rule_keys()) add({{}, "rules." + key.name});
        include(learning::player_keys());
        for (KeyEntry key : std::array<KeyEntry, 3>{deal_keys().seed, deal_keys().shuffle, deal_keys().deal}) {
            key.commands = {"odds"};
            add(key);
        }
    }

    Key<std::string> file{this, "rules.file", text_as_typed(),
                          with_flag("--rules", "a rules file: our TOML, or Solvitaire's JSON")
                              .such_as("\"my-game.toml\"")
                              .of_a_file()
                              .also_in("games")
                              .also_in("train")};
    Key<Json> cards{this, "position.cards", in_context()};
    Key<bool> blind{this, "position.blind", yes_or_no(),
                    with_flag("--blind", "show only what a player sees").in({"play"})};
    Key<PlayerMethod> method{this, "player.method", one_of<PlayerMethod>(method_names)};

    Key<bool> exact_cards_off{this, "output.exact_cards_off", yes_or_no()};
};

inline const Keys& keys() {
    static const Keys table;
    return table;
}

}  // namespace patience::described
