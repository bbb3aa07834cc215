#include "games/described/engines/runs/table.hpp"

#include <utility>

namespace patience::described::runs {

Table::Table(const Position& position, const Room& room, bool is_blind)
    : refills_(position.rules->refill == Refill::reserve) {
    const Rules& rules = *position.rules;
    for (int value = 1; value <= rules.ranks; ++value)
        levels_[value] = position.height_for({rank_of_value(value), Suit::spades});
    under_.fill(bare_table);
    start_.moved = lowest_cards * (only(rules.ranks) - 1);
    const auto deal = [&](Card card) {
        start_.moved ^= only(number_of(card));
        return static_cast<std::uint8_t>(number_of(card));
    };
    const auto may_be_buried = [&](int card) { as_if_put_ |= room.fills_spaces(card) ? only(card) : 0; };
    for (const Pile& pile : position.piles) {
        int under = bare_table;
        for (int height = 0; height < pile.size(); ++height) {
            const int card = deal(pile.cards[height]);
            if (height > 0) over_[under] = only(card);
            if (height >= pile.hidden && rules.move == Movable::any_cards) carriers_ |= only(card);
            under_[card] = std::exchange(under, card);
            heights_[card] = height;
            if (is_blind && height > 0 && height == pile.hidden) horizon.over_unseen |= only(under_[card] = card);
            if (height == 0) may_be_buried(card);
            if (height > pile.hidden && position.fits(pile.cards[height], pile.cards[height - 1], rules.build_by))
                as_if_built_ |= only(card);
        }
        start_.tops |= under == bare_table ? 0 : only(under);
        start_.spaces += under == bare_table ? 1 : 0;
    }
    for (const Card card : position.reserve) {
        if (rules.reserve_is_stacked) may_be_buried(reserve_.emplace_back(deal(card)));
        if (!rules.reserve_is_stacked) open_reserve_ |= only(deal(card));
    }
    for (const Card card : position.waste) talon_.push_back(deal(card));
    for (std::size_t left = position.stock.size(); left > 0; --left) talon_.push_back(deal(position.stock[left - 1]));
    start_.off = start_.moved;
    for (const std::optional<Card>& cell : position.cells) start_.off ^= cell ? only(number_of(*cell)) : 0;
    start_.talon = only(static_cast<int>(talon_.size())) - 1;
    start_.reserve = reserve_.size();
    if (is_blind && start_.reserve > 1) horizon.seen_in_reserve = start_.reserve;
    start_.waste = position.waste.size();
    start_.pass = position.pass;
    for_each_in(movable(start_) & as_if_built_, [&](int card) {
        if ((start_.moved & only(card)) == 0) lift(start_, card);
    });
    if (!will_refill(start_)) free_buried_cards(start_);
}

void Table::turn_up(State& state, int card, const Room& room) {
    const Cards over = state.moved & horizon.over_unseen;
    const int height = over != 0 ? heights_[std::countr_zero(over)] - 1 : 0;
    heights_[card] = height;
    under_[card] = height > 0 ? card : bare_table;
    as_if_put_ = (as_if_put_ & ~only(card)) | (height == 0 && room.fills_spaces(card) ? only(card) : 0);
    if (over == 0) {
        reserve_[state.reserve - 1] = card;
        horizon.seen_in_reserve = state.reserve > 1 ? state.reserve : 0;
        return;
    }
    horizon.over_unseen ^= over | (height > 0 ? only(card) : 0);
    state.tops |= only(card);
    if (!will_refill(state)) free_buried_cards(state);
}

void Table::free_buried_cards(State& state) const {
    for_each_in(movable(state) & as_if_put_, [&](int card) { lift(state, card); });
}

}  // namespace patience::described::runs
