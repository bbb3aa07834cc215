#pragma once

#include "games/described/language/rule_keys.hpp"
#include "job/keys.hpp"
#include "work/deal_units.hpp"

namespace patience::described {

struct Keys : KeyTable {
    Keys() : KeyTable{&common_keys(), &deal_keys()} {
        for (const RuleKey& key : rule_keys()) add({{}, "rules." + key.name});
    }

    Key<std::string> file{
        this, "rules.file", text_as_typed(),
        with_flag("--rules", "a rules file: our TOML, or Solvitaire's JSON").such_as("\"my-game.toml\"").of_a_file()};
    Key<Json> cards{this, "position.cards", in_context()};
    Key<Json> play{this, "position.play", in_context()};
    Key<bool> exact_cards_off{this, "output.exact_cards_off", yes_or_no()};
    Key<bool> hint{this, "desk.hint", yes_or_no(),
                   with_flag("--hint", "give only the first move of a solution").in({"solve"})};
    Key<bool> diagrams{this, "desk.diagrams", yes_or_no(),
                       with_flag("--diagrams", "show the table as the line goes on").in({"solve"})};
};

inline const Keys& keys() {
    static const Keys table;
    return table;
}

}  // namespace patience::described
