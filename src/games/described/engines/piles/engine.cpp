#include "games/described/engines/piles/engine.hpp"

#include "games/described/engines/hole/walk.hpp"
#include "games/described/engines/piles/blockage.hpp"
#include "games/described/engines/piles/likeness.hpp"
#include "games/described/engines/piles/move_lister.hpp"
#include "games/described/engines/piles/safe_moves.hpp"
#include "games/described/engines/piles/tangles.hpp"
#include "games/described/search/best_first.hpp"
#include "games/described/search/depth_first.hpp"
#include "games/described/search/variation.hpp"

namespace patience::described::piles {
namespace {

/// It is compiled for the number of decks and the goal.
template <typename Cards, Goal TheGoal>
class PileEngine {
public:
    using State = piles::State<Cards>;
    using Move = Play;

    PileEngine(const Rules& rules, const Options& options)
        : options_(options), start_(rules), context_{in_four_suits(rules), CardTables(in_four_suits(rules), start_)} {
        context_.deck = rules.decks == 1 ? context_.tables.deck : in_each_deck<Cards>(context_.tables.deck);
    }

    State start(const Position& position, const Plan& plan) {
        const Rules& rules = context_.rules;
        if (position.base != start_.base || position.suits != start_.suits)
            context_.tables = CardTables(rules, position);
        start_ = position;
        context_.shortcuts = plan.shortcuts;
        context_.weights = varied(options_.weights.value_or(weights_for(rules)), plan.variation);
        Techniques& techniques = context_.techniques;
        techniques = options_.techniques.allowed_by(
            options_.traits.value_or(Traits::of(*position.rules, position.redeals_left)));
        if (plan.shortcuts.is_eager) techniques.foundations_wait = false;
        if (plan.cost_of_move) {
            context_.weights[move_made] = *plan.cost_of_move;
            // These two make moves that a player would not need.
            techniques.twins = techniques.foundations_wait = false;
        }
        is_foreseeable_ =
            rules.refill == Refill::none && rules.spaces != Spaces::waste_first && TheGoal != Goal::whole_suits;
        stages_ = plan.stages;
        suits_ = plan.suits == Suits::as_needed && !techniques.suitless_cards ? Suits::all : plan.suits;
        reached_ = suits_ == Suits::all ? context_.deck : 0;
        return start_with_more_suits();
    }

    bool needs_more_suits() const { return (reached_ & ~context_.suited) != 0; }

    State start_with_more_suits() {
        context_.suited = reached_;
        find_likenesses(context_, suits_ == Suits::none);
        State state = dealt_ = board_.set_out(start_);
        safe_moves_.settle(state);
        note_suits(state);
        return needs_more_suits() && suits_ == Suits::as_needed ? start_with_more_suits() : state;
    }

    std::span<const Child<Play>> children(const State& state, int effort) {
        const std::span<const Play> moves = lister_.moves_of(state);
        if (children_.size() < moves.size()) children_.resize(moves.size());
        const bool can_foresee = state.duty == nowhere && is_foreseeable_ && context_.piles_are_alike(state);
        const Child<Play> parent = can_foresee ? child_at(state) : Child<Play>{};
        for (std::size_t at = 0; at < moves.size(); ++at) {
            Child<Play>& child = children_[at];
            if (can_foresee && changes_nothing_else(state, moves[at])) {
                child = parent;
                foresee(state, moves[at], child);
            } else {
                made_ = state;
                play(made_, moves[at]);
                note_suits(made_);
                child = child_at(made_);
            }
            child.move = moves[at];
            child.effort = effort + effort_of(moves[at]);
            child.score += context_.weights[move_made] * child.effort / 4;
        }
        return {children_.data(), moves.size()};
    }

    /// Makes the move and all that is forced or safe after it.
    void play(State& state, Play move) {
        state.duty = nowhere;
        state.may_prepare = false;
        const bool is_parking = context_.shortcuts.is_focused && only_uncovers(state, move);
        const Cards off = state.off;
        board_.make(state, move);
        safe_moves_.settle(state);
        state.focus = is_parking && state.off == off && state.piles[move.from].cards != 0 ? move.from : nowhere;
    }

    [[gnu::always_inline]] Key key(const State& state) const { return key_of<TheGoal>(state, context_); }
    int cards_off(const State& state) const { return size_of(state.off); }

    bool is_dead(const State& state) {
        if (!context_.techniques.dead_ends) return false;
        if constexpr (TheGoal == Goal::hole) return has_no_walk(state);
        if constexpr (TheGoal == Goal::whole_suits && std::is_same_v<Cards, OneDeck>)
            return is_tangled(state, context_);
        if constexpr (TheGoal == Goal::foundations && std::is_same_v<Cards, OneDeck>)
            return (state.talon == 0 || !context_.rules.deals_to_piles()) &&
                   is_blocked(state, context_, suits_ == Suits::as_needed ? context_.suited : context_.deck);
        return false;
    }

    Proof proof() const {
        const Techniques& used = context_.techniques;
        Proof proof;
        proof.lemmas.add(Lemma::pile_order, used.symmetry)
            .add(Lemma::alike_cards, used.alike_cards)
            .add(Lemma::suitless_cards, context_.suited != context_.deck)
            .add(Lemma::stock_in_one_move, used.stock_in_one_move)
            .add(Lemma::safe_moves, used.safe_moves)
            .add(Lemma::waiting_cards, used.foundations_wait || (used.reserve_waits && !start_.reserve.empty()))
            .add(Lemma::dead_ends, used.dead_ends)
            .add(Lemma::loose_cards, used.twins);
        for (const int card : each_of(proof.lemmas.has(Lemma::suitless_cards) ? context_.suited : 0))
            proof.suited[suit_of(card)] = std::max(proof.suited[suit_of(card)], level_of(card) + 1);
        return proof;
    }

    /// The cards that must leave their piles, and those that must come to one.
    int distance(const State& state, const State& target) const {
        Cards in_target = 0;
        for (int pile = 0; pile < context_.rules.piles; ++pile) in_target |= target.piles[pile].cards;
        int moves = size_of(in_target);
        for (int pile = 0; pile < context_.rules.piles; ++pile) {
            int in_place = 0;
            for (Stack stack = state.top(pile); stack.cards != 0; stack = state.beneath(stack)) {
                const bool has_same_seat =
                    holds(in_target, stack.card) && state.seats[stack.card].under == target.seats[stack.card].under;
                in_place = has_same_seat ? in_place + 1 : 0;
            }
            moves += state.top(pile).height() - 2 * in_place;
        }
        return moves;
    }

    std::vector<described::Move> spell(std::span<const Play> moves) {
        std::vector<Shorthand> line;
        board_.record_in(&line);
        State state = dealt_;
        safe_moves_.settle(state);
        for (const Play move : moves) play(state, move);
        board_.record_in(nullptr);
        return plain_line(start_, line);
    }

private:
    void note_suits(const State& state) {
        const Cards wanted = state.off | (state.next & context_.deck);
        reached_ |= in_each_deck<Cards>(
            static_cast<OneDeck>(wanted | wanted >> (sizeof(Cards) > sizeof(OneDeck) ? second_deck : 0)));
    }

    [[gnu::always_inline]] Child<Play> child_at(const State& state) const {
        const int stage = stages_ == Stages::one         ? 0
                          : stages_ == Stages::cards_off ? cards_off(state)
                                                         : stock_seen(state);
        return {key(state),
                {},
                0,
                static_cast<std::uint8_t>(cards_off(state)),
                static_cast<std::uint8_t>(stage),
                score_of<TheGoal>(state, context_)};
    }

    /// Whether one card moves between piles and cells, and neither turns another up nor lets one go off.
    static bool changes_nothing_else(const State& state, Play move) {
        if (move.count != 1 || move.to == Play::off) return false;
        if (move.source == Play::cell) return !holds(state.next, move.from);
        if (move.source != Play::pile) return false;
        const Stack top = state.top(move.from);
        const Stack under = state.beneath(top);
        return !holds(state.next, top.card) && (under.cards == 0 || (under.run != 0 && !holds(state.next, under.card)));
    }

    /// Turns a copy of the parent into the child, without making its state. Most children have been seen before.
    [[gnu::always_inline]] void foresee(const State& state, Play move, Child<Play>& child) const {
        const bool is_from_pile = move.source == Play::pile;
        const int card = is_from_pile ? state.tops[move.from].card : move.from;
        const auto lifted =
            is_from_pile ? board_.change_by_lifting(state, move.from) : board_.change_by_leaving_cell(card);
        const auto put = board_.change_by_putting(state, card, move.to);
        child.key.fingerprint = child.key.fingerprint + lifted.sum + put.sum;
        const int cells = size_of(state.cells);
        PileSet spaces = state.spaces & ~(PileSet{1} << move.to);
        if (is_from_pile && state.piles[move.from].cards == only<Cards>(card)) spaces = 1;
        child.score +=
            lifted.cost + put.cost - cost_of_room(cells, state.spaces, context_) +
            cost_of_room(cells + (move.to == Play::to_cell ? 1 : 0) - (is_from_pile ? 0 : 1), spaces, context_);
    }

    /// A move that takes a card off counts for nothing, as every line has those.
    int effort_of(Play move) const {
        return move.to == Play::off ? 0 : context_.rules.move == Movable::one_card ? 2 * move.count - 1 : 1;
    }

    /// Passes and redeals beyond the first few count as those.
    int stock_seen(const State& state) const {
        const Rules& rules = context_.rules;
        const int rounds = std::min(state.pass - 1 + rules.redeals - state.redeals, 3);
        const int unseen = size_of(state.talon) - (rules.passes == Rules::unlimited ? 0 : state.waste);
        return 32 * rounds + 31 * (rules.stock - unseen) / std::max(rules.stock, 1);
    }

    /// Whether cards go to a cell or a space, or leave a card that they fit for another.
    static bool only_uncovers(const State& state, Play move) {
        if (move.source != Play::pile || move.to == Play::off) return false;
        return move.to == Play::to_cell || state.piles[move.to].cards == 0 || state.tops[move.from].run > move.count;
    }

    bool has_no_walk(const State& state) {
        hole::RankTally left{};
        hole::RankTally dealt{};
        for (const int card : each_of(context_.deck & ~state.off)) ++left[level_of(card)];
        for (const int place : each_of(context_.rules.deals_to == DealsTo::hole ? state.talon : 0)) {
            ++dealt[level_of(context_.talon[place])];
            --left[level_of(context_.talon[place])];
        }
        return !hole::could_all_reach_hole(left, dealt, level_of(state.hole), context_.rules.ranks,
                                           context_.rules.hole_wraps);
    }

    State dealt_{};  ///< The start, before any safe move.
    Options options_;
    Position start_;
    Context<Cards> context_;
    Board<Cards, TheGoal> board_{context_};
    SafeMoves<Cards, TheGoal> safe_moves_{context_, board_};
    MoveLister<Cards, TheGoal> lister_{context_};
    Stages stages_ = Stages::one;
    Suits suits_ = Suits::all;
    Cards reached_ = 0;  ///< The cards that have been off, or wanted there, in any state.
    bool is_foreseeable_ = false;
    State made_{};

    std::vector<Child<Play>> children_;
};

template <typename TheEngine>
Searches searches_over(const Rules& rules, const Options& options) {
    return {std::make_unique<BestFirst<TheEngine>>(rules, options),
            std::make_unique<DepthFirst<TheEngine>>(rules, options)};
}

template <typename Cards>
Searches searches_with(const Rules& rules, const Options& options) {
    if (rules.goal == Goal::hole) return searches_over<PileEngine<Cards, Goal::hole>>(rules, options);
    if (rules.goal == Goal::whole_suits) return searches_over<PileEngine<Cards, Goal::whole_suits>>(rules, options);
    return searches_over<PileEngine<Cards, Goal::foundations>>(rules, options);
}

}  // namespace

Searches make_searches(const Rules& rules, const Options& options) {
    return rules.decks == 1 ? searches_with<OneDeck>(rules, options) : searches_with<TwoDecks>(rules, options);
}

}  // namespace patience::described::piles
