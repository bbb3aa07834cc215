#include "games/described/engines/piles/blockage.hpp"

namespace patience::described::piles {
namespace {

/// Nothing is ever covered again in the easier game, so there is no choice to search. Its sets of cards only grow.
class EasierGame {
public:
    EasierGame(const State<OneDeck>& state, const Context<OneDeck>& context, bool spaces_take_any, OneDeck suited)
        : state_(state),
          context_(context),
          rules_(context.rules),
          tables_(context.tables),
          spaces_take_any_(spaces_take_any),
          suited_(suited),
          off_(state.off),
          stacked_(state.stacked) {
        for (int pile = 0; pile < rules_.piles; ++pile) survey(state.top(pile));
        in_hand_ = context.deck & ~in_piles_ & (rules_.take_back ? context.deck : ~state.off);
        for (int place = 0; place + 1 < stacked_; ++place) in_hand_ ^= only(context.reserve[place]);
        if (state.spaces != 0) open_a_space();
    }

    /// The `late` cards go off only after every card that their foundations could take before them.
    bool is_lost(OneDeck late) {
        for (OneDeck newly_free = state_.exposed;;) {
            set_free(newly_free);
            while (const OneDeck next = next_of(off_) & (free_ | in_hand_) & ~still_waiting(late)) off_ |= next;
            if (((off_ | next_of(off_)) & context_.deck & ~suited_) != 0) return false;
            if (off_ == context_.deck || (stacked_ <= 1 && (in_piles_ & ~free_) == 0)) return false;

            bool has_grown = dig_into_reserve();
            newly_free = in_hand_ & placeable_;
            for (const int card : each_of(in_piles_ & ~gone_ & (off_ | (movable_ & placeable_)))) {
                if (!holds(off_ | into_spaces_, card) && !has_room_for(card)) continue;
                const bool empties_pile = with_beneath_[card] == only(card);
                if (empties_pile && (spaces_take_any_ || rules_.refill != Refill::none)) return false;
                if (empties_pile) open_a_space();
                gone_ |= only(card);
                newly_free |= empties_pile ? 0 : only(state_.seats[card].under.card);
                has_grown = true;
            }
            newly_free &= ~free_;
            if (newly_free == 0 && !has_grown) return true;
        }
    }

private:
    /// Where the foundations change suit, any number of cards can follow one.
    OneDeck next_of(OneDeck off) const {
        if (rules_.foundations_by == Suiting::same_suit) return next_cards(off);
        OneDeck next = lowest_cards;
        for (const int card : each_of(context_.deck & ~off))
            next |= (tables_.follows_off[card] & off) != 0 ? only(card) : 0;
        return next & ~off;
    }

    OneDeck still_waiting(OneDeck late) const {
        OneDeck waiting = 0;
        for (const int card : each_of(late)) {
            OneDeck earlier = tables_.follows_off[card];
            while (earlier != 0 && (earlier & ~off_) == 0) earlier = tables_.follows_off[first_of(earlier)];
            waiting |= earlier != 0 ? only(card) : 0;
        }
        return waiting;
    }

    void survey(const Stack<OneDeck>& top) {
        in_piles_ |= top.cards;
        for (Stack stack = top; stack.cards != 0;) {
            const Stack under = state_.beneath(stack);
            with_beneath_[stack.card] = stack.cards;
            above_[stack.card] = top.cards ^ stack.cards;
            run_[stack.card] = stack.run;
            const OneDeck parent = tables_.parents[stack.card] & under.cards & only(under.card);
            built_on_ |= parent;
            built_ |= parent != 0 ? only(stack.card) : 0;
            if (rules_.move == Movable::any_cards && stack.run != 0) movable_ |= only(stack.card);
            stack = under;
        }
    }

    void open_a_space() {
        into_spaces_ = rules_.spaces == Spaces::kings ? tables_.kings : 0;
        placeable_ |= into_spaces_;
    }

    /// They can be built on, and can move with the runs that they end.
    void set_free(OneDeck cards) {
        free_ |= cards;
        for (const int card : each_of(cards)) placeable_ |= tables_.takes[card] | tables_.takes_run[card];
        movable_ |= cards & in_piles_;
        for (int card : each_of(rules_.move == Movable::one_card ? 0 : cards & in_piles_)) {
            for (int left = run_[card]; left > 1; --left) movable_ |= only(card = state_.seats[card].under.card);
        }
    }

    /// Returns whether that brought any card to hand.
    bool dig_into_reserve() {
        const int before = stacked_;
        while (stacked_ > 1 && holds(off_ | placeable_, context_.reserve[stacked_ - 1]))
            in_hand_ |= only(context_.reserve[--stacked_ - 1]);
        return stacked_ < before;
    }

    /// A card takes only one other. So a card needs more parents than it has rivals that cannot go off: those that are
    /// built already, and those that must have left its own pile before it.
    bool has_room_for(int card) const {
        if (rules_.build == Build::both || rules_.resolved(rules_.runs_land_by) != rules_.build_by) return true;
        const OneDeck parents = tables_.parents[card];
        const OneDeck before = built_ | (rules_.move == Movable::any_cards ? 0 : above_[card]);
        return size_of(parents & (free_ | built_on_)) > size_of(tables_.takes[first_of(parents)] & before & ~off_);
    }

    const State<OneDeck>& state_;
    const Context<OneDeck>& context_;
    const Rules& rules_;
    const CardTables& tables_;
    bool spaces_take_any_;
    OneDeck suited_;

    // How the cards lie at the start.
    OneDeck in_piles_ = 0;
    OneDeck built_ = 0;     ///< Those that lie on a card that they fit,
    OneDeck built_on_ = 0;  ///< and those cards.
    CardTables::ByCard with_beneath_;
    CardTables::ByCard above_;
    std::array<std::uint8_t, deck_size> run_;

    // What has become possible.
    OneDeck off_;
    int stacked_;              ///< The cards of a stacked reserve that are not yet known to leave it.
    OneDeck in_hand_ = 0;      ///< Outside the piles, and to be had.
    OneDeck free_ = 0;         ///< On top of a pile.
    OneDeck movable_ = 0;      ///< In a pile, and able to leave it if they have a place to go.
    OneDeck placeable_ = 0;    ///< They have such a place.
    OneDeck into_spaces_ = 0;  ///< That place is an empty pile.
    OneDeck gone_ = 0;         ///< They have left the card that they lay on.
};

}  // namespace

bool is_blocked(const State<OneDeck>& state, const Context<OneDeck>& context, OneDeck suited) {
    // One space that takes any card lets every card out, as it stays free.
    const bool spaces_take_any = context.rules.spaces != Spaces::none && context.rules.spaces != Spaces::kings;
    if (spaces_take_any && state.spaces != 0) return false;
    const auto is_lost = [&](OneDeck late) {
        return EasierGame(state, context, spaces_take_any, suited).is_lost(late);
    };
    const Rules& rules = context.rules;
    if (rules.foundations_by == Suiting::same_suit || rules.take_back) return is_lost(0);
    // Of the foundations that take the same cards, one is finished last. Each card that could end it is tried.
    const OneDeck ends = lowest_cards << (rules.ranks - 1) & ~state.off;
    for (const int one : each_of(ends)) {
        const OneDeck others = ends & ~context.tables.rivals_off[one];
        for (const int other : each_of(others != 0 ? others : only(one))) {
            if (other >= one && !is_lost(only(one) | only(other))) return false;
        }
    }
    return ends != 0;
}

}  // namespace patience::described::piles
