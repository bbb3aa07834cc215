#pragma once

#include "games/described/text/rule_keys.hpp"
#include "games/tabletop/keys.hpp"
#include "job/keys.hpp"
#include "work/deal_units.hpp"

namespace patience::described {

struct Keys : KeyTable {
    Keys() : KeyTable{&common_keys(), &deal_keys(), &budget_keys(), &tabletop::keys()} {
        for (const RuleKey& key : rule_keys()) add({{}, "rules." + key.name});
    }

    Key<std::string> file{this, "rules.file", text_as_typed(),
                          with_flag("--rules", "a rules file: our TOML, or Solvitaire's JSON")
                              .such_as("\"my-game.toml\"")
                              .of_a_file()
                              .also_in("games")};
    Key<Json> cards{this, "position.cards", in_context()};

    Key<bool> exact_cards_off{this, "output.exact_cards_off", yes_or_no()};
};

inline const Keys& keys() {
    static const Keys table;
    return table;
}

}  // namespace patience::described
