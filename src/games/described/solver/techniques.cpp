#include "games/described/solver/techniques.hpp"

namespace patience::described {

Techniques Techniques::allowed_by(const Rules& rules, int redeals) const {
    const bool lands_as_built = rules.resolved(rules.runs_land_by) == rules.build_by;
    const bool piles_are_settled = redeals == 0 && !covers_piles(rules);
    const bool is_forced = rules.refill != Refill::none || rules.spaces == Spaces::waste_first;

    Techniques allowed = *this;
    allowed.stock_in_one_move &= rules.has_waste() && rules.refill != Refill::waste;
    allowed.earlier_stock &= allowed.stock_in_one_move && rules.passes != Rules::unlimited;
    allowed.safe_moves &= rules.goal == Goal::foundations && rules.decks == 1 && lands_as_built;
    allowed.twins &= rules.move == Movable::runs && rules.resolved(rules.runs_by) == rules.build_by && lands_as_built &&
                     (rules.build == Build::down || rules.build == Build::up) && rules.cells == 0 &&
                     piles_are_settled && rules.goal != Goal::whole_suits && rules.spaces != Spaces::waste_first &&
                     rules.spaces != Spaces::one_card;
    const bool can_wait = lands_as_built && piles_are_settled && !is_forced && rules.goal != Goal::whole_suits;
    allowed.reserve_waits &= can_wait;
    allowed.foundations_wait &= can_wait && rules.take_back && rules.decks == 1 &&
                                rules.build == (rules.foundations_go_down ? Build::up : Build::down);
    allowed.dead_ends &= rules.goal == Goal::hole ? rules.ranks >= 3
                                                  : rules.goal == Goal::foundations && rules.decks == 1 &&
                                                        rules.cells == 0 && piles_are_settled;
    return allowed;
}

}  // namespace patience::described
