#pragma once

#include <vector>

#include "games/described/solver/board_moves.hpp"
#include "games/described/solver/hole_walk.hpp"

namespace patience::described {

/// Lists a position's moves, and judges it.
template <typename Cards, Goal TheGoal>
class Explorer : public Board<Cards, TheGoal> {
    using Base = Board<Cards, TheGoal>;
    using Base::deck_, Base::is_eager_, Base::links_, Base::reserve_, Base::rules_, Base::tables_, Base::talon_,
        Base::techniques_, Base::weights_;
    using Base::from_table, Base::nowhere, Base::only, Base::top;
    using typename Base::Link;

public:
    using typename Base::State;

    const std::vector<Play>& moves_of(const State& state) {
        moves_.clear();
        survey(state);
        for (int pile = 0; pile < rules_.piles; ++pile) {
            if (state.tops[pile] != 0) add_moves_from_pile(state, pile);
        }
        for (const int card : each_of(state.cells)) add_moves_of_card(state, Play::cell, card, card);
        for (const int card : each_of(state.open)) add_moves_of_card(state, Play::open_reserve, card, card);
        if (state.stacked > 0)
            add_moves_of_card(state, Play::stacked_reserve, reserve_[state.stacked - 1], reserve_[state.stacked - 1]);
        if (state.talon != 0) add_moves_from_talon(state);
        if (TheGoal == Goal::foundations && rules_.take_back && !is_eager_) {
            for (const int card : each_of(last_cards(state.off)))
                add_moves_of_card(state, Play::foundation, card, card);
        }
        if (state.redeals > 0) add(Play::redeal, 0, 0);
        return moves_;
    }

    /// The single moves that a player makes for it, but for those that take a card off, as every line has those.
    int effort_of(Play move) const {
        return move.to == Play::off ? 0 : rules_.move == Movable::one_card ? 2 * move.count - 1 : 1;
    }

    int score_of(const State& state) const {
        const int cells = size_of(state.cells);
        int score = state.cost + weights_[in_cell] * cells +
                    weights_[in_reserve] * (size_of(state.open) + state.stacked) +
                    weights_[in_stock] * size_of(state.talon) +
                    weights_[round_used] * (state.pass + rules_.redeals - state.redeals);
        if (rules_.passes != Rules::unlimited) score += weights_[in_waste] * state.waste / 2;
        if (state.spaces == 0 && cells == rules_.cells) score += weights_[no_room];
        if constexpr (TheGoal == Goal::foundations) {
            int covering = 0;
            for (int pile = 0; pile < rules_.piles; ++pile) {
                for (const Link* link = &top(state, pile); (links_[link->below].cards & state.next) != 0;) {
                    link = &links_[link->below];
                    covering += size_of(link->cards & state.next);
                }
            }
            score += weights_[over_next_card] * covering + weights_[uneven_foundations] * spread_of(state.off);
        }
        return score;
    }

    bool is_dead(const State& state) {
        if (TheGoal != Goal::hole || !techniques_.dead_holes) return false;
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

    /// What `is_dead` remembers holds for one deal.
    void forget() { walks_.assign(TheGoal == Goal::hole ? 1 << 13 : 0, 0); }

private:
    static int spread_of(Cards off) {
        const auto height = [&](int suit) { return size_of(off & in_each_deck<Cards>(one_suit << rank_count * suit)); };
        const auto [least, most] = std::minmax({height(0), height(1), height(2), height(3)});
        return most - least;
    }

    void add(Play::Source source, int from, int to, int count = 1) {
        moves_.push_back(
            {source, static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to), static_cast<std::uint8_t>(count)});
    }

    /// Finds where cards can go.
    void survey(const State& state) {
        is_free_ = state.duty == nowhere;
        are_alike_ = this->piles_are_alike(state);
        wanted_ = 0;
        for (const int card : each_of(rules_.build == Build::none ? 0
                                      : is_free_                  ? state.exposed
                                                                  : only(top(state, state.duty).card)))
            wanted_ |= from_table(tables_->takes, card) | from_table(tables_->takes_run, card);
        spaces_ = !is_free_ || rules_.spaces == Spaces::none ? 0
                  : are_alike_                               ? state.spaces & -state.spaces
                                                             : state.spaces;
        for_spaces_ = spaces_ == 0 ? 0 : rules_.spaces == Spaces::kings ? in_each_deck<Cards>(tables_->kings) : deck_;
        going_off_ = is_free_ && TheGoal != Goal::whole_suits ? state.next : 0;
        free_cells_ = is_free_ ? rules_.cells - size_of(state.cells) : 0;
        only_waste_builds_ = rules_.spaces == Spaces::waste_first && state.spaces != 0;
    }

    /// Onto the piles other than `own`.
    void add_builds(const State& state, Play move, int card, const CardTables::ByCard& takes, int own = nowhere) {
        for (int pile = is_free_ ? 0 : state.duty; pile < (is_free_ ? rules_.piles : state.duty + 1); ++pile) {
            if (state.tops[pile] == 0 || pile == own || !holds(from_table(takes, top(state, pile).card), card))
                continue;
            add(move.source, move.from, pile, move.count);
            if (techniques_.twins) return;
        }
    }

    void add_moves_of_card(const State& state, Play::Source source, int from, int card) {
        if (source != Play::foundation && holds(going_off_, card)) add(source, from, Play::off);
        if (free_cells_ > 0 && source != Play::cell && !(source == Play::open_reserve && techniques_.reserve_waits))
            add(source, from, Play::to_cell);
        if (!holds(wanted_ | for_spaces_, card) ||
            (only_waste_builds_ && source != Play::this_pass && source != Play::next_pass))
            return;
        if (holds(wanted_, card)) add_builds(state, {source, static_cast<std::uint8_t>(from)}, card, tables_->takes);
        for (const int space : each_of(holds(for_spaces_, card) ? spaces_ : 0)) add(source, from, space);
    }

    /// Where one card moves at a time, a run can be carried through the free cells and piles. That is no new move, but
    /// it finds wins sooner.
    int longest_carry(const State& state, bool to_space) const {
        if (rules_.refill != Refill::none || rules_.spaces == Spaces::waste_first ||
            rules_.resolved(rules_.runs_by) != rules_.build_by)
            return 1;
        const bool spaces_help = rules_.spaces == Spaces::any_card || rules_.spaces == Spaces::one_card;
        const int spaces = spaces_help ? std::popcount(state.spaces) - (to_space ? 1 : 0) : 0;
        return (free_cells_ + 1) << std::clamp(spaces, 0, 4);
    }

    bool ends_in_whole_suit(const Link* link) const {
        const int suit = suit_of(link->card);
        for (int step = 0; step < rules_.ranks; ++step, link = &links_[link->below]) {
            if (link->run == 0 || link->card % second_deck != suit * rank_count + step) return false;
        }
        return true;
    }

    void add_moves_from_pile(const State& state, int pile) {
        const Link& first = top(state, pile);
        if (holds(going_off_, first.card)) add(Play::pile, pile, Play::off);
        if (TheGoal == Goal::whole_suits && ends_in_whole_suit(&first)) add(Play::pile, pile, Play::off, rules_.ranks);
        if (free_cells_ > 0) add(Play::pile, pile, Play::to_cell);
        if ((first.cards & (wanted_ | for_spaces_)) == 0 || only_waste_builds_) return;

        const Movable movable = rules_.move;
        const bool is_whole = movable == Movable::whole_runs || movable == Movable::whole_piles;
        const bool is_carried = movable == Movable::one_card;
        const int most = movable == Movable::any_cards ? first.height
                         : is_carried && first.run > 1 ? std::min<int>(first.run, longest_carry(state, false))
                                                       : first.run;
        const int least = movable == Movable::whole_piles ? first.height : is_whole ? first.run : 1;
        const Link* link = &first;
        for (int count = 1; count <= most && link->run != 0; ++count, link = &links_[link->below]) {
            if (count < least) continue;
            const bool splits_run = link->run > 1;
            const bool is_null = techniques_.twins && splits_run && !holds(state.next, links_[link->below].card);
            if (holds(wanted_, link->card) && !is_null) {
                const Play move{techniques_.twins && splits_run ? Play::crossing : Play::pile,
                                static_cast<std::uint8_t>(pile), 0, static_cast<std::uint8_t>(count)};
                add_builds(state, move, link->card,
                           is_whole || (count > 1 && !is_carried) ? tables_->takes_run : tables_->takes, pile);
            }
            if (!holds(for_spaces_, link->card) || (link->height == 1 && are_alike_)) continue;
            if (count > 1 && (is_carried ? count > longest_carry(state, true) : rules_.spaces == Spaces::one_card))
                continue;
            for (const int space : each_of(spaces_)) add(Play::pile, pile, space, count);
        }
    }

    void add_moves_from_talon(const State& state) {
        const int cards = size_of(state.talon);
        const bool has_pass = rules_.passes == Rules::unlimited || state.pass < rules_.passes;
        if (!techniques_.stock_in_one_move) {
            const bool is_barred = !rules_.deals_over_spaces && state.spaces != 0;
            if ((state.waste < cards || has_pass) && !is_barred && is_free_) add(Play::draw, 0, 0);
            if (state.waste == 0) return;
            const int place = this->place_in_talon(state, state.waste - 1);
            return add_moves_of_card(state, Play::this_pass, place, talon_[place]);
        }
        const Cards playable = free_cells_ > 0 ? deck_ : going_off_ | wanted_ | for_spaces_;
        int waste = 0;
        for (const int place : each_of(state.talon)) {
            ++waste;
            if (!holds(playable, talon_[place])) continue;
            const bool comes_now = waste == cards || (waste >= state.waste && (waste - state.waste) % rules_.draw == 0);
            if (comes_now || (has_pass && waste % rules_.draw == 0))
                add_moves_of_card(state, comes_now ? Play::this_pass : Play::next_pass, place, talon_[place]);
        }
    }

    std::vector<Play> moves_;
    std::vector<std::uint64_t> walks_;

    // What `survey` found.
    bool is_free_ = true;  ///< Of the duty to build on one pile.
    bool are_alike_ = true;
    bool only_waste_builds_ = false;
    Cards wanted_ = 0;
    Cards for_spaces_ = 0;
    Cards going_off_ = 0;
    OneDeck spaces_ = 0;
    int free_cells_ = 0;
};

}  // namespace patience::described
