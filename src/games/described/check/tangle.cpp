#include "games/described/check/tangle.hpp"

#include "games/described/check/deck.hpp"

namespace patience::described::check {
namespace {

/// What must have left the card that it lies on, before a card can leave its own: all of one set, and one of another
/// unless that is empty. Cards are numbered by `Card::index`, so a parent is one more.
struct Needs {
    Cards all = 0;
    Cards one = 0;
};

}  // namespace

bool is_tangled(const Position& position) {
    const Rules& rules = *position.rules;
    const auto is_head = [&](int card) { return card % rank_count == rules.ranks - 1; };
    Cards unplaced = 0;
    for (const Card card : position.cards_in_play()) unplaced |= only(card.index());
    std::array<Needs, deck_size> needs{};
    Cards bottoms = 0;
    bool has_space = false;
    bool hides_a_parent = false;
    for (const Pile& pile : position.piles) {
        has_space |= pile.cards.empty();
        for (int height = 0; height < pile.size(); ++height) {
            const int card = pile.cards[height].index();
            bottoms |= height == 0 ? only(card) : 0;
            Cards between = 0;
            for (int over = height + 1; over < pile.size() && !is_head(card); ++over) {
                between |= only(pile.cards[over].index());
                if (pile.cards[over].index() == card + 1) needs[card].one = between;
            }
            if (height + 1 == pile.size()) continue;
            const int cover = pile.cards[height + 1].index();
            const bool has_child = card % rank_count > 0;
            if (height < pile.hidden) needs[card].all |= only(cover);
            if (has_child) needs[card - 1].all |= only(cover);
            if (!has_child || cover != card - 1) continue;
            unplaced ^= only(cover);
            hides_a_parent |= height < pile.hidden;
        }
    }
    Cards left = 0;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        const bool can_use_space = (has_space || (left & bottoms) != 0) && rules.spaces != Spaces::none;
        if (can_use_space && rules.spaces != Spaces::kings) return false;
        for (const int card : each_of(unplaced & ~left)) {
            const Cards rest_of_suit = only(card) - only(card - card % rank_count);
            if ((needs[card].all & ~left) != 0 || (needs[card].one != 0 && (needs[card].one & left) == 0) ||
                (is_head(card) && !can_use_space && (rest_of_suit & unplaced & ~left) != 0))
                continue;
            left |= only(card);
            has_grown = true;
        }
    }
    return hides_a_parent || left != unplaced;
}

}  // namespace patience::described::check
