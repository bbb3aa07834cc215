#include "games/four_kings/player/claims.hpp"

#include <algorithm>

#include "games/four_kings/odds/claim_search.hpp"
#include "games/four_kings/player/features.hpp"

namespace patience::four_kings::player {

std::optional<Claim> claim_by_labelling(const Position& position, const Labelling& labelling) {
    // The network does not see the further piles, so its labelling makes no use of them.
    if (position.pile_count() > described_piles) {
        if (std::optional<Claim> claim = find_claim(position, ClaimEffort::glance, ClaimStart::turn_at_once))
            return claim;
    }
    Position promised = position;
    for (int pile = 0; pile < position.pile_count(); ++pile) {
        int depth = static_cast<int>(position.cards(pile_at(pile)).size());
        for (Slot slot = labelling.top_of(pile); slot != Labelling::no_slot; slot = labelling.under[slot])
            promised.stipulate(pile_at(pile), --depth, goal_at(goal_of(slot)));
    }
    return find_claim(promised, ClaimEffort::glance, ClaimStart::turn_at_once);
}

std::vector<Move> follow_claim(Position& position, Claim& claim, std::optional<Rank> turned) {
    std::vector<Move> moves;
    if (turned) {
        const auto card = std::ranges::find(claim.residue, *turned, &Claim::Destination::rank);
        const bool goes_up = position.is_ready(card->goal, *turned);
        moves.push_back(goes_up || !card->pile ? Move::turn(*turned, card->goal) : Move::turn(*turned, *card->pile));
        if (moves.back().kind == Move::Kind::turn_to_pile)
            claim.work[index_of(moves.back().pile)].push_back(card->goal);
        claim.residue.erase(card);
        position.play(moves.back());
    }
    for (int pile = 0; pile < position.pile_count(); ++pile) {
        std::vector<Goal>& goals = claim.work[pile];
        if (goals.empty() || !position.allows(Move::build(pile_at(pile), goals.back()))) continue;
        position.play(moves.emplace_back(Move::build(pile_at(pile), goals.back())));
        goals.pop_back();
        pile = -1;
    }
    return moves;
}

}  // namespace patience::four_kings::player
