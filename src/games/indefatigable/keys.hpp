#pragma once

#include "games/indefatigable/rules/rules.hpp"
#include "job/keys.hpp"
#include "work/deal_units.hpp"

namespace patience::indefatigable {

struct Keys : KeyTable {
    Keys() : KeyTable{&common_keys(), &deal_keys()} {}

    Key<int> redeals{this, "rules.redeals", whole_number(0, most_redeals),
                     with_flag("--redeals", "the redeals left, 0 to 9")};
    Key<Build> build{this, "rules.build", one_of<Build>({"both", "down", "up"})};
    Key<Json> piles{this, "position.piles", in_context(),
                    with_flag("--piles", "12 piles from their buried cards, with / between them")};
    Key<Json> play{this, "position.play", in_context()};
    Key<bool> diagrams{this, "desk.diagrams", yes_or_no(),
                       with_flag("--diagrams", "show the piles as the line goes on").in({"solve"})};
};

inline const Keys& keys() {
    static const Keys table;
    return table;
}

}  // namespace patience::indefatigable
