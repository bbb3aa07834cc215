#include "games/described/engines/runs/games.hpp"

#include <algorithm>

namespace patience::described::runs {
namespace {

// What makes a move look promising.
constexpr int of_pile = 100;
constexpr int of_each_card_beneath = 4;
constexpr int of_reserve = 130;
constexpr int of_built_card = 30;
constexpr int of_each_card_brought = -40;
constexpr int of_each_card_passed = 1;
constexpr int of_each_card_passed_for_good = -1;
constexpr int of_using_a_pass = -120;
constexpr int of_each_card_taken_back = -10;

}  // namespace

Mover::Mover(const Position& position, int passes, bool is_blind)
    : rules_(position.rules), passes_(passes), room_(*rules_), table_(position, room_, is_blind) {
    for (int level = 1; level < rules_->ranks; ++level) {
        for_each_in(lowest_cards << level, [&](int card) {
            const Cards children = room_.kinds().children_of(only(card));
            descendants_[card] = children | descendants_[std::countr_zero(children)];
        });
    }
}

Game Mover::game(int stock_in_order, bool heights_are_free) const {
    Game game{stock_in_order, heights_are_free, table_.open_reserve()};
    for (const int card : std::span(table_.talon()).subspan(stock_in_order)) game.hand |= only(card);
    return game;
}

/// Whatever could be built on it is off, or could go off in place of that, which a card with a load cannot.
bool Mover::is_safe(int card, const State& state) const {
    const Cards next = rules_->move == Movable::any_cards ? 0 : next_after(state.off);
    return (descendants_[card] & ~(state.off | (next & ~state.moved))) == 0;
}

bool Mover::can_go_off_unaided(const State& state, Cards off, int card) {
    return !room_.ways({state.moved, state.tops, only(card), off, 0, state.spaces, false}).empty();
}

void Mover::settle(const Game& game, State& state, std::vector<int>* sent_off) {
    state.talon &= only(game.stock_in_order) - 1;
    const int stock = std::popcount(state.talon);
    state.waste = std::min<int>(state.waste, stock);
    // With no limit on passes, a waste of whole packets leads to the same cards as an empty one.
    if (passes_ == Rules::unlimited && (state.waste == stock || state.waste % rules_->draw == 0)) state.waste = 0;
    if (passes_ == Rules::unlimited || stock == 0) state.pass = 1;
    for (Cards before = ~state.off; state.off != before;) {
        while (const Cards free =
                   (table_.movable(state) | table_.reserve_top(state) | (game.hand & ~state.moved)) & game.need_no_room)
            table_.move(state, std::countr_zero(free));
        const Cards covered = table_.covered(state);
        if (game.heights_are_free) state.off = unbroken(state.moved & ~covered);
        before = state.off;
        for_each_in(
            next_after(state.off) & ~covered & (state.tops | table_.reserve_top(state) | state.moved | game.hand),
            [&](int card) {
                // Where it can be taken back, a built card goes off so that a position has fewer keys.
                const bool can_be_undone =
                    rules_->take_back && !game.heights_are_free && (state.moved & only(card)) != 0;
                if (!is_safe(card, state) && !(can_be_undone && can_go_off_unaided(state, state.off, card))) return;
                // Only one card is turned at a time.
                if (table_.is_turning(state) && ((state.moved | game.hand) & only(card)) == 0) return;
                table_.move(state, card);
                state.off |= only(card);
                if (sent_off != nullptr) sent_off->push_back(card);
            });
    }
}

std::vector<int> Mover::safe_moves_between(const Game& game, State before, const State& after) {
    before.off = after.off_before;
    std::vector<State> children;
    add_moves(game, before, children);
    State& unsettled = *std::ranges::find_if(children, [&](const State& child) {
        return child.card == after.card && child.went_off == after.went_off && child.brought == after.brought;
    });
    std::vector<int> cards;
    settle(game, unsettled, &cards);
    return cards;
}

std::span<const Mover::Shift> Mover::shifts_of(const State& state) {
    shifts_.assign(1, {state.off, 0});
    for (std::size_t from = 0; from < shifts_.size() && rules_->take_back; ++from) {
        const Cards off = shifts_[from].off;
        const Cards last_off = next_after(off) >> 1 & off;
        for_each_in((next_after(off) & state.moved) | last_off, [&](int card) {
            // A safe card that is taken back is of no use.
            if ((descendants_[card] & ~state.off) == 0 ||
                std::ranges::count(shifts_, off ^ only(card), &Shift::off) > 0)
                return;
            if (can_go_off_unaided(state, off & ~only(card), card)) shifts_.push_back({off ^ only(card), from});
        });
    }
    return shifts_;
}

void Mover::add_children(const Game& game, const State& state, std::vector<State>& children) {
    const std::size_t first = children.size();
    if (game.heights_are_free || !rules_->take_back) {
        add_moves(game, state, children);
    } else {
        State shifted = state;
        for (const Shift& shift : shifts_of(state)) {
            shifted.off = shift.off;
            const std::size_t earlier = children.size();
            add_moves(game, shifted, children);
            for (State& child : std::span(children).subspan(earlier))
                child.promise += of_each_card_taken_back * std::popcount(shift.off ^ state.off);
        }
    }
    for (State& child : std::span(children).subspan(first)) settle(game, child);
}

void Mover::add_moves(const Game& game, const State& state, std::vector<State>& children) {
    // With no card to bring and no height to change, these are all that could move.
    const Cards standing = (state.moved & ~state.off) | state.tops;
    const bool is_plain = !game.heights_are_free && game.hand == 0 && game.need_no_room == 0 && rules_->cells == 0;
    const Cards hopeful = !is_plain ? all_cards
                                    : next_after(state.off) | kinds().children_of(standing) |
                                          (state.spaces > 0 ? room_.space_takers() : 0);
    State after = state;
    after.off_before = state.off;
    for_each_in((table_.movable(state) | table_.reserve_top(state)) & hopeful, [&](int card) {
        after.promise = (table_.reserve_top(state) & only(card)) == 0
                            ? of_pile + of_each_card_beneath * table_.height_of(card)
                            : of_reserve;
        add_moves_of(game, state, after, card, children);
    });
    if (!game.heights_are_free) {
        const Cards wanted = next_after(unbroken(state.off | (game.hand & ~state.moved)));
        const Cards last_off = rules_->take_back && game.hand != 0 ? next_after(state.off) >> 1 & state.off : 0;
        after.promise = of_built_card;
        for_each_in((wanted & state.moved) | last_off,
                    [&](int card) { add_moves_of(game, state, after, card, children); });
    }
    const int stock = std::popcount(state.talon);
    const bool has_pass = passes_ == Rules::unlimited || state.pass < passes_;

    int waste = 0;
    int until_packet = rules_->draw;
    int next_now = state.waste > 0 ? state.waste : rules_->draw;
    for_each_in(state.talon, [&](int place) {
        const bool ends_packet = --until_packet == 0;
        const bool comes_now = ++waste == next_now || waste == stock;
        until_packet = ends_packet ? rules_->draw : until_packet;
        next_now += waste == next_now ? rules_->draw : 0;
        if (!comes_now && !(has_pass && ends_packet)) return;
        const int card = table_.talon()[place];
        if ((hopeful & only(card)) == 0) return;
        after.talon = state.talon ^ only(place);
        after.waste = waste - 1;
        after.pass = state.pass + (comes_now ? 0 : 1);
        after.promise = passes_ == Rules::unlimited
                            ? of_each_card_passed * waste
                            : of_each_card_passed_for_good * waste + (comes_now ? 0 : of_using_a_pass);
        add_moves_of(game, state, after, card, children);
    });
}

/// `after` has the stock as the move leaves it.
void Mover::add_moves_of(const Game& game, const State& state, State after, int card, std::vector<State>& children) {
    const Cards own = only(card);
    after.card = card;
    Room::Question question{.moved = state.moved | own,
                            .tops = state.tops & ~own,
                            // Only a dealt run carries its children with it.
                            .bare = (state.tops & own) != 0 && rules_->move != Movable::one_card ? 0 : own,
                            .may_be_off = state.off & ~own,
                            .hand = game.hand,
                            .spaces = state.spaces,
                            .heights_are_free = game.heights_are_free,
                            .need_no_room = game.need_no_room,
                            .may_put_off_bringing = game.heights_are_free || (!game.is_real && !rules_->take_back)};
    const auto add_each_way = [&](Cards off) {
        for (const Cards brought : room_.ways(question)) {
            const bool is_shift = rules_->take_back && (question.moved | brought | own) == state.moved;
            if (is_shift) continue;
            State& child = children.emplace_back(after);
            child.moved |= brought | (off & ~own);
            table_.move(child, card);
            child.off = off;
            child.brought = brought;
            child.promise += of_each_card_brought * std::popcount(brought);
        }
    };
    if (game.heights_are_free) {
        const Cards end = table_.end_of_load(state, card);
        const Cards covered = table_.covered(state) | (end != own ? own : 0);
        const Cards parents = (state.tops | state.moved | game.hand) & ~covered & ~end;
        // A card cannot go onto one that it carries.
        if (end != own && !room_.fills_spaces(card) && (kinds().parents_of(own) & parents) == 0) return;
        question.bare |= covered;
        question.may_be_off = unbroken(all_cards & ~covered) & (~from_here_up(card) | own);
        return add_each_way(state.off);
    }
    after.went_off = false;
    if ((state.moved & ~state.off & own) == 0) add_each_way(state.off & ~own);

    // To go off, it must be bare where it stands, and the cards that its foundation lacks must be in the hand.
    const Cards before_it = suit_of(card) & ~from_here_up(card);
    if ((own & state.off) != 0 || (before_it & ~state.off & (state.moved | ~game.hand)) != 0) return;
    after.went_off = true;
    question.moved = state.moved | before_it;
    question.tops = state.tops;
    question.bare = own;
    question.may_be_off = state.off | before_it;
    add_each_way(state.off | before_it | own);
}

}  // namespace patience::described::runs
