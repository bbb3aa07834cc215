#include "games/described/engines/engines.hpp"

#include "games/described/engines/cells/scout.hpp"
#include "games/described/engines/discards/engine.hpp"
#include "games/described/engines/hole/engine.hpp"
#include "games/described/engines/pairs/engine.hpp"
#include "games/described/engines/piles/engine.hpp"
#include "games/described/engines/row/engines.hpp"
#include "games/described/engines/runs/engine.hpp"

namespace patience::described {

bool has_engine_of_its_own(const Rules& rules, const Techniques& techniques) {
    const Techniques allowed = techniques.allowed_by(Traits::of(rules, rules.redeals));
    return rules.shape.size() > 0 || allowed.hole_engine || (allowed.runs_engine && runs::can_play_real_game(rules));
}

Searches searches_for(const Rules& rules, const Techniques& techniques) {
    const Techniques allowed = techniques.allowed_by(Traits::of(rules, rules.redeals));
    if (rules.goal == Goal::discards) return discards::make_searches(rules, allowed);
    if (rules.goal == Goal::sequences) return row::searches_for_gaps(rules, allowed);
    if (rules.goal == Goal::one_pile) return row::searches_for_jumps(rules, allowed);
    if (rules.shape.size() > 0) {
        return {.best_first = nullptr,
                .complete = rules.goal == Goal::pairs ? pairs::make_search(rules, allowed)
                                                      : hole::make_search_of_shape(rules, allowed.dead_ends),
                .has_exact_keys = true};
    }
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
