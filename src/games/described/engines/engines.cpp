#include "games/described/engines/engines.hpp"

#include "games/described/engines/cells/scout.hpp"
#include "games/described/engines/hole/engine.hpp"
#include "games/described/engines/piles/engine.hpp"
#include "games/described/engines/runs/engine.hpp"

namespace patience::described {

bool has_engine_of_its_own(const Rules& rules, const Techniques& techniques) {
    const Techniques allowed = techniques.allowed_by(Traits::of(rules, rules.redeals));
    return allowed.hole_engine || (allowed.runs_engine && runs::can_play_real_game(rules));
}

Searches searches_for(const Rules& rules, const Techniques& techniques) {
    const Techniques allowed = techniques.allowed_by(Traits::of(rules, rules.redeals));
    Searches searches = piles::make_searches(rules, {techniques});
    if (cells::suits_scout(rules)) searches.sprinter = cells::make_scout(rules);
    searches.has_exact_keys = has_engine_of_its_own(rules, techniques);
    if (searches.has_exact_keys) {
        searches.complete = allowed.hole_engine ? hole::make_search(rules) : runs::make_search(rules, true);
    } else if (allowed.easier_games) {
        searches.in_easier_games = runs::make_search(rules, false);
    }
    return searches;
}

}  // namespace patience::described
