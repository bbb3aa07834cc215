#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "games/described/engines/piles/context.hpp"

namespace patience::described::piles {

/// Lists the moves of a state that the techniques leave to be searched.
template <typename Cards, Goal TheGoal>
class MoveLister {
public:
    using State = piles::State<Cards>;

    explicit MoveLister(const Context<Cards>& context) : context_(context) {}

    std::span<const Play> moves_of(const State& state) {
        count_ = 0;
        for (const int pile : each_of(full_piles(state))) pile_under_[state.tops[pile].card] = pile;
        survey(state, state.duty);
        idle_ = idle_cards(state);
        if (state.focus != nowhere) {
            add_moves_from_pile(state, state.focus);
            survey(state, state.focus);
        }
        for (const int pile : each_of(piles_with_moves(state))) add_moves_from_pile(state, pile);
        for (const int card : each_of(state.cells & (going_off_ | wanted_ | for_spaces_)))
            add_moves_of_card(state, Play::cell, card, card);
        if (!state.may_prepare || !context_.techniques.reserve_waits)
            add_preparations(state, Play::open_reserve, state.open);
        if (state.stacked > 0)
            add_moves_of_card(state, Play::stacked_reserve, context_.reserve[state.stacked - 1],
                              context_.reserve[state.stacked - 1]);
        if (state.talon != 0) add_moves_from_talon(state);
        if (state.may_prepare) survey_piles(state, nowhere);
        if (state.may_prepare && context_.techniques.reserve_waits)
            add_preparations(state, Play::open_reserve, state.open);
        if (TheGoal == Goal::foundations && context_.rules.take_back && !context_.shortcuts.is_eager)
            add_preparations(state, Play::foundation, cards_to_take_back(state));
        if (state.redeals > 0) add(Play::redeal, 0, 0);
        return {moves_.data(), count_};
    }

private:
    void add(Play::Source source, int from, int to, int count = 1) {
        if (count_ == moves_.size()) [[unlikely]]
            moves_.resize(2 * count_);
        moves_[count_++] = {source, static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to),
                            static_cast<std::uint8_t>(count)};
    }

    /// Finds where cards can go, if they must go to the pile `duty`.
    void survey(const State& state, int duty) {
        survey_piles(state, duty);
        going_off_ = is_free_ && TheGoal != Goal::whole_suits ? state.next : 0;
        only_waste_builds_ = context_.rules.spaces == Spaces::waste_first && state.spaces != 0;
    }

    void survey_piles(const State& state, int duty) {
        is_free_ = duty == nowhere;
        targets_ = is_free_ ? full_piles(state) : PileSet{1} << duty;
        are_alike_ = context_.piles_are_alike(state);
        wanted_ = 0;
        for (const int card : each_of(context_.rules.build == Build::none ? 0
                                      : is_free_                          ? state.exposed
                                                                          : only<Cards>(state.top(duty).card)))
            wanted_ |=
                context_.from_table(context_.tables.takes, card) | context_.from_table(context_.tables.takes_run, card);
        spaces_ = !is_free_ || context_.rules.spaces == Spaces::none ? 0
                  : are_alike_                                       ? state.spaces & -state.spaces
                                                                     : state.spaces;
        for_spaces_ = spaces_ == 0                             ? 0
                      : context_.rules.spaces == Spaces::kings ? in_each_deck<Cards>(context_.tables.kings)
                                                               : context_.deck;
        free_cells_ = is_free_ ? context_.rules.cells - size_of(state.cells) : 0;
    }

    PileSet full_piles(const State& state) const { return ((PileSet{1} << context_.rules.piles) - 1) ^ state.spaces; }

    /// It leaves out most of those with none.
    PileSet piles_with_moves(const State& state) const {
        if (free_cells_ > 0 || TheGoal == Goal::whole_suits) return full_piles(state);
        const bool moves_only_tops = context_.rules.move == Movable::one_card && state.spaces == 0;
        const Cards playable = (going_off_ | wanted_ | for_spaces_) & (moves_only_tops ? state.exposed : context_.deck);
        return context_.piles_holding(state, playable);
    }

    /// The cards that one move needs brought down are of neighbouring ranks, and can come from the highest to the
    /// lowest.
    Cards cards_to_take_back(const State& state) const {
        if (!state.may_prepare) return last_cards(state.off);
        const int level = level_of(state.top(state.duty).card);
        const OneDeck levels = state.open == 0 ? OneDeck{3} << level >> 1 : (OneDeck{2} << level) - 1;
        return last_cards(state.off) & in_each_deck<Cards>(lowest_cards * levels);
    }

    /// The cards that wait, and that no move could need yet: as a parent, or as the parent of such a card, or because
    /// it lies on one on a foundation.
    Cards idle_cards(const State& state) const {
        const Cards off = context_.techniques.foundations_wait ? state.off : 0;
        Cards idle = (context_.techniques.reserve_waits ? state.open : 0) | off;
        if (idle == 0) return 0;
        Cards needed = context_.deck & ~idle & ~(context_.rules.take_back ? 0 : state.off);
        for (int pile = 0; context_.rules.move == Movable::one_card && pile < context_.rules.piles; ++pile)
            needed &= ~state.piles[pile].cards | state.exposed;
        while (needed != 0) {
            Cards next = (needed & off) << 1 & off & ~Cards{lowest_cards};
            for (const int card : each_of(needed)) next |= context_.from_table(context_.tables.parents, card);
            needed = next & idle;
            idle ^= needed;
        }
        return idle;
    }

    void add_preparations(const State& state, Play::Source source, Cards cards) {
        cards &= ~idle_ | (source == Play::open_reserve ? going_off_ : 0);
        for (const int card : each_of(cards & (free_cells_ > 0 ? context_.deck : going_off_ | wanted_ | for_spaces_)))
            add_moves_of_card(state, source, card, card);
    }

    /// Onto the piles other than `own`.
    void add_builds(const State& state, Play move, int card, const CardTables::ByCard& goes_on, PileSet own = 0) {
        PileSet takers = 0;
        for (const int parent : each_of(state.exposed & context_.from_table(goes_on, card)))
            takers |= PileSet{1} << pile_under_[parent];
        for (const int pile : each_of(takers & targets_ & ~own)) {
            add(move.source, move.from, pile, move.count);
            if (context_.techniques.twins) return;
        }
    }

    void add_moves_of_card(const State& state, Play::Source source, int from, int card) {
        if (source != Play::foundation && holds(going_off_, card)) add(source, from, Play::off);
        if (free_cells_ > 0 && source != Play::cell &&
            !(source == Play::open_reserve && context_.techniques.reserve_waits))
            add(source, from, Play::to_cell);
        if (!holds((wanted_ | for_spaces_) & ~idle_, card) ||
            (only_waste_builds_ && source != Play::this_pass && source != Play::next_pass))
            return;
        if (holds(wanted_, card))
            add_builds(state, {source, static_cast<std::uint8_t>(from)}, card, context_.tables.goes_on);
        for (const int space : each_of(holds(for_spaces_, card) ? spaces_ : 0)) add(source, from, space);
    }

    /// Where one card moves at a time, a run can be carried through the free cells and piles. That is no new move, but
    /// it finds wins sooner.
    int longest_carry(const State& state, bool to_space) const {
        if (context_.rules.refill != Refill::none || context_.rules.spaces == Spaces::waste_first ||
            context_.rules.resolved(context_.rules.runs_by) != context_.rules.build_by)
            return 1;
        const bool spaces_help = context_.rules.spaces == Spaces::any_card || context_.rules.spaces == Spaces::one_card;
        const int spaces = spaces_help ? std::popcount(state.spaces) - (to_space ? 1 : 0) : 0;
        return (free_cells_ + 1) << std::clamp(spaces, 0, 4);
    }

    bool ends_in_whole_suit(const State& state, Stack<Cards> stack) const {
        const int suit = suit_of(stack.card);
        for (int level = 0; level < context_.rules.ranks; ++level, stack = state.beneath(stack)) {
            if (stack.run == 0 || level_of(stack.card) != level ||
                ((suit_of(stack.card) ^ suit) & (context_.rules.suits - 1)) != 0)
                return false;
        }
        return true;
    }

    void add_moves_from_pile(const State& state, int pile) {
        const Stack first = state.top(pile);
        if (holds(going_off_, first.card)) add(Play::pile, pile, Play::off);
        if (TheGoal == Goal::whole_suits && ends_in_whole_suit(state, first))
            add(Play::pile, pile, Play::off, context_.rules.ranks);
        if (free_cells_ > 0) add(Play::pile, pile, Play::to_cell);
        if ((first.cards & (wanted_ | for_spaces_)) == 0 || only_waste_builds_) return;

        const Movable movable = context_.rules.move;
        const bool is_whole = movable == Movable::whole_runs || movable == Movable::whole_piles;
        const bool is_carried = movable == Movable::one_card;
        const int most = movable == Movable::any_cards ? first.height()
                         : is_carried && first.run > 1 ? std::min<int>(first.run, longest_carry(state, false))
                                                       : first.run;
        const int least = movable == Movable::whole_piles ? first.height() : is_whole ? first.run : 1;
        Stack stack = first;
        for (int count = 1; count <= most && stack.run != 0; ++count, stack = state.beneath(stack)) {
            if (count < least || (movable == Movable::top_or_whole_pile && count > 1 && count < first.height()))
                continue;
            const bool splits_run = stack.run > 1;
            const bool is_null =
                context_.techniques.twins && splits_run && !holds(state.next, state.beneath(stack).card);
            if (holds(wanted_, stack.card) && !is_null) {
                const Play move{context_.techniques.twins && splits_run ? Play::crossing : Play::pile,
                                static_cast<std::uint8_t>(pile), 0, static_cast<std::uint8_t>(count)};
                add_builds(
                    state, move, stack.card,
                    is_whole || (count > 1 && !is_carried) ? context_.tables.run_goes_on : context_.tables.goes_on,
                    PileSet{1} << pile);
            }
            if (!holds(for_spaces_, stack.card) || (stack.height() == 1 && are_alike_)) continue;
            if (count > 1 &&
                (is_carried ? count > longest_carry(state, true) : context_.rules.spaces == Spaces::one_card))
                continue;
            for (const int space : each_of(spaces_)) add(Play::pile, pile, space, count);
        }
    }

    void add_moves_from_talon(const State& state) {
        const int cards = size_of(state.talon);
        const bool has_pass = context_.rules.passes == Rules::unlimited || state.pass < context_.rules.passes;
        if (!context_.techniques.stock_in_one_move) {
            const bool is_barred = !context_.rules.deals_over_spaces && state.spaces != 0;
            if ((state.waste < cards || has_pass) && !is_barred && is_free_) add(Play::draw, 0, 0);
            if (state.waste == 0) return;
            const int place = state.top_place();
            return add_moves_of_card(state, Play::this_pass, place, context_.talon[place]);
        }
        const Cards playable = free_cells_ > 0 ? context_.deck : going_off_ | wanted_ | for_spaces_;
        int waste = 0;
        for (const int place : each_of(state.talon)) {
            ++waste;
            if (!holds(playable, context_.talon[place])) continue;
            const bool comes_now =
                waste == cards || (waste >= state.waste && (waste - state.waste) % context_.rules.draw == 0);
            if (comes_now || (has_pass && waste % context_.rules.draw == 0))
                add_moves_of_card(state, comes_now ? Play::this_pass : Play::next_pass, place, context_.talon[place]);
        }
    }

    const Context<Cards>& context_;
    std::vector<Play> moves_ = std::vector<Play>(64);
    std::size_t count_ = 0;

    std::array<std::uint8_t, card_numbers> pile_under_{};  ///< For each top card.

    Cards idle_ = 0;

    // What `survey` found.
    bool is_free_ = true;  ///< Of the duty to build on one pile.
    bool are_alike_ = true;
    bool only_waste_builds_ = false;
    Cards wanted_ = 0;
    Cards for_spaces_ = 0;
    Cards going_off_ = 0;
    PileSet targets_ = 0;  ///< The piles that can be built on.
    PileSet spaces_ = 0;
    int free_cells_ = 0;
};

}  // namespace patience::described::piles
