#include "games/described/search/techniques.hpp"

namespace patience::described {

Techniques Techniques::allowed_by(const Traits& game) const {
    Techniques allowed = *this;
    allowed.symmetry &= game.piles_are_alike;
    allowed.alike_cards &= game.cards_differ_only_in_face;
    allowed.suitless_cards &= game.cards_differ_only_in_face && game.has_foundations;
    allowed.stock_in_one_move &= game.waste_is_played_at_will;
    allowed.earlier_stock &= allowed.stock_in_one_move && game.passes_are_limited;
    allowed.safe_moves &= game.has_foundations && game.has_one_deck && game.builds_plainly && game.runs_land_as_cards;
    allowed.safe_moves_before_deals &= game.dealt_cards_are_independent;
    allowed.twins &= game.builds_plainly && game.runs_move_freely && game.runs_hold_as_built &&
                     game.runs_land_as_cards && game.builds_one_way && game.has_no_cells &&
                     game.piles_get_only_built_cards && game.cards_go_off_singly && game.spaces_take_runs_as_cards;
    const bool cards_can_wait = game.builds_plainly && game.runs_land_as_cards && game.piles_get_only_built_cards &&
                                game.nothing_is_forced && game.cards_go_off_singly;
    allowed.reserve_waits &= cards_can_wait;
    allowed.foundations_wait &= cards_can_wait && game.cards_come_back && game.foundations_keep_suit &&
                                game.has_one_deck && game.builds_towards_base;
    allowed.easier_games &= dead_ends && game.builds_plainly && game.has_one_deck && game.foundations_keep_suit &&
                            game.builds_towards_base && game.moves_runs_or_loads && game.runs_hold_as_built &&
                            game.runs_land_as_cards && game.piles_get_only_built_cards &&
                            game.spaces_take_any_or_last_rank && game.only_a_stack_refills;
    allowed.runs_engine &=
        allowed.easier_games && game.runs_move_freely && game.spaces_take_runs_as_cards && game.has_no_cells;
    allowed.hole_engine &= dead_ends && game.has_one_deck && game.has_two_way_hole && game.cards_only_go_off;
    const bool can_be_blocked = game.has_foundations && game.has_one_deck && game.builds_plainly && game.has_no_cells &&
                                game.dealing_ends_with_stock;
    allowed.dead_ends &= can_be_blocked || game.cards_have_one_parent || game.has_two_way_hole ||
                         game.cards_go_in_pairs || game.cards_cover_their_matches;
    allowed.lone_cards &= game.cards_go_in_pairs;
    allowed.spent_cards &= game.beaten_cards_go;
    allowed.homing_cards &= game.cards_have_one_home;
    return allowed;
}

}  // namespace patience::described
