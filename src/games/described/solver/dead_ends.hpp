#pragma once

#include <array>
#include <vector>

#include "games/described/solver/explorer.hpp"
#include "games/described/solver/hole_walk.hpp"

namespace patience::described {

/// Adds the easier games of `Techniques::dead_ends`.
template <typename Cards, Goal TheGoal>
class DeadEndFinder : public Explorer<Cards, TheGoal> {
    using Base = Board<Cards, TheGoal>;
    using Base::deck_, Base::links_, Base::reserve_, Base::rules_, Base::tables_, Base::talon_, Base::techniques_;
    using typename Base::Link;

public:
    using typename Base::State;

    /// What it remembers holds for one deal.
    void forget() { walks_.assign(TheGoal == Goal::hole ? 1 << 13 : 0, 0); }

    bool is_dead(const State& state) {
        if (!techniques_.dead_ends) return false;
        if constexpr (TheGoal == Goal::hole) return has_no_walk(state);
        if constexpr (TheGoal == Goal::foundations && sizeof(Cards) == sizeof(OneDeck)) return is_blocked(state);
        return false;
    }

private:
    bool has_no_walk(const State& state) {
        const int dealt_count = rules_.deals_to == DealsTo::hole ? size_of(state.talon) : 0;
        RankTally left{};
        std::uint64_t key = step_of(state.hole) + 1 + 16 * dealt_count;
        for (int rank = 0; rank < rules_.ranks; ++rank)
            key = key * 9 + (left[rank] = size_of(deck_ & ~state.off & in_each_deck<Cards>(first_steps << rank)));
        std::uint64_t& known = walks_[mix_bits(key) % walks_.size()];
        if (known / 2 != key) {
            RankTally dealt{};
            for (const int place : each_of(dealt_count > 0 ? state.talon : 0)) {
                ++dealt[step_of(talon_[place])];
                --left[step_of(talon_[place])];
            }
            known = 2 * key +
                    (could_all_reach_hole(left, dealt, step_of(state.hole), rules_.ranks, rules_.hole_wraps) ? 0 : 1);
        }
        return known % 2 == 1;
    }

    /// Grows the sets of cards that could ever be uncovered, built on and moved, until they stop growing.
    bool is_blocked(const State& state) {
        const bool takes_any = rules_.spaces != Spaces::none && rules_.spaces != Spaces::kings;
        if (state.spaces != 0 && takes_any) return false;
        OneDeck in_piles = 0;
        OneDeck movable = 0;
        OneDeck built = 0;
        OneDeck built_on = 0;
        for (int pile = 0; pile < rules_.piles; ++pile) {
            in_piles |= this->top(state, pile).cards;
            for (const Link* link = &this->top(state, pile); link->height > 0; link = &links_[link->below]) {
                link_of_[link->card] = link;
                above_[link->card] = this->top(state, pile).cards ^ link->cards;
                const Link& under = links_[link->below];
                const OneDeck parent = tables_->parents[link->card] & under.cards & OneDeck{1} << under.card;
                built_on |= parent;
                built |= parent != 0 ? OneDeck{1} << link->card : 0;
                if (rules_.move == Movable::any_cards && link->run != 0) movable |= OneDeck{1} << link->card;
            }
        }
        OneDeck in_hand = deck_ & ~in_piles & (rules_.take_back ? deck_ : ~state.off);
        int stacked = state.stacked;
        for (int place = 0; place + 1 < stacked; ++place) in_hand ^= OneDeck{1} << reserve_[place];

        const OneDeck for_spaces = takes_any ? deck_ : rules_.spaces == Spaces::kings ? tables_->kings : 0;
        OneDeck into_spaces = state.spaces != 0 ? for_spaces : 0;
        OneDeck placeable = into_spaces;
        OneDeck off = state.off;
        OneDeck on_top = 0;
        OneDeck gone = 0;
        for (OneDeck newly_on_top = state.exposed;;) {
            on_top |= newly_on_top;
            for (const int card : each_of(newly_on_top)) {
                placeable |= tables_->takes[card] | tables_->takes_run[card];
                if (holds(in_piles, card))
                    movable |= rules_.move == Movable::one_card ? OneDeck{1} << card : run_ending_in(*link_of_[card]);
            }
            while (const OneDeck next = next_cards(off) & (on_top | in_hand)) off |= next;
            if (off == deck_ || (stacked <= 1 && (in_piles & ~on_top) == 0)) return false;
            bool has_grown = false;
            for (; stacked > 1 && holds(off | placeable, reserve_[stacked - 1]); has_grown = true)
                in_hand |= OneDeck{1} << reserve_[--stacked - 1];
            newly_on_top = in_hand & placeable;
            for (const int card : each_of(in_piles & ~gone & (off | (movable & placeable)))) {
                if (!holds(off | into_spaces, card) && !has_room_for(card, on_top | built_on, built, off)) continue;
                const Link& under = links_[link_of_[card]->below];
                if (under.height == 0 && (takes_any || rules_.refill != Refill::none)) return false;
                gone |= OneDeck{1} << card;
                if (under.height == 0) placeable |= into_spaces = for_spaces;
                newly_on_top |= OneDeck{1} << under.card & under.cards;
                has_grown = true;
            }
            newly_on_top &= ~on_top;
            if (newly_on_top == 0 && !has_grown) return true;
        }
    }

    /// A card takes only one other. So a card needs more parents than it has rivals that cannot go off: those that are
    /// built already, and those that must have left its own pile before it.
    bool has_room_for(int card, OneDeck parents, OneDeck built, OneDeck off) const {
        if (rules_.build == Build::both || rules_.resolved(rules_.runs_land_by) != rules_.build_by) return true;
        parents &= tables_->parents[card];
        const OneDeck before = built | (rules_.move == Movable::any_cards ? 0 : above_[card]);
        return size_of(parents) > size_of(tables_->takes[first_of(tables_->parents[card])] & before & ~off);
    }

    OneDeck run_ending_in(const Link& last) const {
        const Link* under = &links_[last.below];
        for (int count = 1; count < last.run; ++count) under = &links_[under->below];
        return last.cards ^ under->cards;
    }

    std::vector<std::uint64_t> walks_;
    std::array<const Link*, deck_size> link_of_{};
    std::array<OneDeck, deck_size> above_{};
};

}  // namespace patience::described
