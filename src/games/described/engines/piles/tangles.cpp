// Until a space takes other cards than Kings, a card moves once, to its parent. Before that, the cards on its parent
// and, if it is face down, on itself must have moved. If the parent lies above it, so must one of the cards from there
// down to it. A King leaves its place once there is a space, or with its whole suit. A card that is in no pile is taken
// to be free.

#include "games/described/engines/piles/tangles.hpp"

#include <utility>

namespace patience::described::piles {

bool is_tangled(const State<OneDeck>& state, const Context<OneDeck>& context) {
    std::array<OneDeck, deck_size> on{};
    std::array<OneDeck, deck_size> above{};
    OneDeck face_down = 0;
    OneDeck bottoms = 0;
    OneDeck waiting = context.deck & ~state.off;
    const OneDeck heads = lowest_cards << (context.rules.ranks - 1);
    OneDeck must_leave_parent = 0;
    for (int pile = 0; pile < context.rules.piles; ++pile) {
        OneDeck cover = 0;
        for (Stack stack = state.top(pile); stack.cards != 0; stack = state.beneath(stack)) {
            on[stack.card] = cover;
            above[stack.card] = state.piles[pile].cards ^ stack.cards;
            face_down |= stack.run == 0 ? only(stack.card) : 0;
            const OneDeck child = cover & only(stack.card) >> 1 & ~heads;
            waiting ^= child;
            must_leave_parent |= stack.run == 0 ? child : 0;
            cover = only(stack.card);
        }
        bottoms |= cover;
    }
    const Spaces spaces = context.rules.spaces;
    for (OneDeck moved = 0, before = ~moved; std::exchange(before, moved) != moved;) {
        const bool has_space = spaces != Spaces::none && (state.spaces != 0 || (moved & bottoms) != 0);
        if (has_space && spaces != Spaces::kings) return false;
        for (const int card : each_of(OneDeck{waiting})) {
            if (holds(face_down, card) && (on[card] & moved) == 0) continue;
            if (holds(heads, card)) {
                if (!has_space && (waiting & one_suit << rank_count * suit_of(card)) != only(card)) continue;
            } else if ((on[card + 1] & ~moved) != 0 ||
                       (holds(above[card], card + 1) && (above[card] & ~above[card + 1] & moved) == 0)) {
                continue;
            }
            moved |= only(card);
            waiting ^= only(card);
        }
    }
    return (waiting | must_leave_parent) != 0;
}

}  // namespace patience::described::piles
