// Lemma "loose cards". A card is *fixed* while it lies where it was dealt, and *loose* from then on, or as soon as it
// lies just as if it had been built there. This game forgets where the loose cards lie, and allows a move whenever they
// then have `Room`. So each real move is one of its moves, or none.
//
// A card of the *hand* is brought only when a move needs it: having brought fewer is never worse.

#include "games/described/check/games.hpp"
#include "games/described/check/room.hpp"

namespace patience::described::check {
namespace {

class LooseGame {
public:
#pragma pack(push, 4)
    struct State {
        Turning turning;
        Cards loose;
        Cards off;  ///< Where heights are free it is 0, and not kept.
    };
#pragma pack(pop)

    LooseGame(const Deck& deck, const Position& position, const Proof& proof)
        : deck_(deck), rules_(deck.rules), proof_(proof), stock_(rules_), talon_(numbers_of(talon_of(position))) {
        const bool is_open = rules_.draw == 1 && rules_.passes == Rules::unlimited;
        const int in_order = is_open ? 0 : proof.kind == Proof::Kind::easier_game ? proof.stock_in_order : deck_size;
        for (; std::ssize(talon_) > in_order; talon_.pop_back()) hand_ |= only(talon_.back());
        if (rules_.reserve_is_stacked) reserve_ = numbers_of({position.reserve.rbegin(), position.reserve.rend()});
        if (!rules_.reserve_is_stacked) hand_ |= deck.set_of(position.reserve);
        for (const int card : each_of(deck.all))
            need_no_room_ |= proof.need_no_room[deck.cards[card].index()] ? only(card) : 0;
        for (const Pile& pile : position.piles) survey(pile);

        start_.loose = deck.all & ~in_piles_ & ~deck.set_of(position.reserve) & ~deck.set_of(talon_of(position));
        start_.off = start_.loose;
        for (const std::optional<Card>& cell : position.cells) start_.off ^= cell ? only(deck.number_of(*cell)) : 0;
        start_.turning = {static_cast<std::uint16_t>(std::min(position.waste.size(), talon_.size())),
                          static_cast<std::uint16_t>(position.pass)};
    }

    std::size_t bytes() const {
        return sizeof(State) - (proof_.heights_are_free ? sizeof(Cards) : 0);
    }
    State start() const {
        return settled(start_);
    }
    bool is_won(const State& state) const {
        return (state.loose | hand_) == deck_.all;
    }
    bool leads_to(Turning one, Turning other) const {
        return stock_.leads_to(one, other);
    }

    void add_children(const State& state, std::vector<State>& children) {
        const Table table = table_of(state.loose);
        // A loose card goes off, perhaps after some from the hand; or one comes back.
        for (const int card :
             each_of(proof_.heights_are_free ? 0 : deck_.all & state.loose & ~table.covered & next_off(state)))
            add_going_off(state, table, card, children);
        for (const Cards suit : deck_.suits) {
            if (rules_.take_back && (state.off & suit) != 0)
                add_standing(state, table, std::bit_width(state.off & suit) - 1, children);
        }
        const auto add_moves_of = [&](const State& turned, int card) {
            add_standing(turned, table, card, children);
            if (!proof_.heights_are_free && holds(next_off(state), card) && (over_[card] & ~state.loose) == 0)
                add_going_off(turned, table, card, children);
        };
        const int size =
            static_cast<int>(std::ranges::count_if(talon_, [&](int card) { return !holds(state.loose, card); }));
        int place = 0;
        for (const int card : talon_) {
            if (holds(state.loose, card)) continue;
            if (const auto turning = stock_.after_playing(state.turning, ++place, size))
                add_moves_of({*turning, state.loose, state.off}, card);
        }
        for (const int card : each_of(table.movable)) add_moves_of(state, card);
    }

private:
    /// All this follows from which cards are loose.
    struct Table {
        Cards tops;     ///< The fixed cards of the piles with no fixed card on them.
        Cards movable;  ///< The fixed cards that can be picked up, those of a stacked reserve too.
        Cards covered;  ///< The loose cards that a fixed one lies on, having carried it.
        int spaces;     ///< The piles with no fixed card at the bottom.
        bool will_refill;
    };

    std::vector<int> numbers_of(const std::vector<Card>& cards) const {
        std::vector<int> numbers;
        numbers.reserve(cards.size());
        for (const Card card : cards) numbers.push_back(deck_.number_of(card));
        return numbers;
    }

    void survey(const Pile& pile) {
        const std::vector<int> cards = numbers_of(pile.cards);
        for (int height = 0; height < pile.size(); ++height) {
            const int card = cards[height];
            in_piles_ |= only(card);
            at_bottom_ |= height == 0 ? only(card) : 0;
            under_[card] = height == 0 ? 0 : only(cards[height - 1]);
            over_[card] = height + 1 == pile.size() ? 0 : only(cards[height + 1]);
            as_if_built_ |= height > pile.hidden && (deck_.parents[card] & under_[card]) != 0 ? only(card) : 0;
            carriers_ |= height >= pile.hidden && rules_.move == Movable::any_cards ? only(card) : 0;
        }
    }

    Table table_of(Cards loose) const {
        Cards lain_on = 0;
        for (const int card : each_of(in_piles_ & ~loose)) lain_on |= under_[card];
        Table table{in_piles_ & ~loose & ~lain_on, carriers_ & ~loose, loose & lain_on,
                    rules_.piles - std::popcount(at_bottom_ & ~loose), false};
        for (const int card : reserve_) {
            if (holds(loose, card)) continue;
            table.movable |= only(card);
            table.will_refill = rules_.refill == Refill::reserve && table.spaces == 0;
            if (rules_.refill == Refill::none || table.will_refill) break;
            table.tops |= only(card);
            --table.spaces;
        }
        table.movable |= table.tops;
        return table;
    }

    /// The first card of each suit that is neither off nor in the hand.
    Cards next_off(const State& state) const {
        return deck_.next_after(state.off | (hand_ & ~state.loose));
    }

    /// Loosens the cards that cost no room, and makes the safe moves.
    State settled(State state) const {
        while (true) {
            const Table table = table_of(state.loose);
            const Cards to_be_had = table.movable | (hand_ & ~state.loose);
            const Cards in_spaces =
                table.will_refill ? 0 : (at_bottom_ | (table.tops & ~in_piles_)) & room_.for_spaces();
            const Cards costing_nothing = to_be_had & (as_if_built_ | in_spaces | need_no_room_);
            if (proof_.heights_are_free) state.off = deck_.unbroken(state.loose & ~table.covered);
            const Cards safe = costing_nothing != 0 ? 0 : safe_among((to_be_had | state.loose) & ~table.covered, state);
            if ((costing_nothing | safe) == 0)
                return {state.turning, state.loose, proof_.heights_are_free ? 0 : state.off};
            state.loose |= costing_nothing | safe;
            state.off |= safe;
        }
    }

    /// Lemma "safe moves": whatever could come to lie on it is off, or is not loose and could go off in place of that.
    Cards safe_among(Cards cards, const State& state) const {
        const Cards next = deck_.next_after(state.off);
        const Cards spent = state.off | (rules_.move == Movable::any_cards ? 0 : next & ~state.loose);
        Cards safe = 0;
        for (const int card : each_of(proof_.lemmas.has(Lemma::safe_moves) ? cards & next : 0))
            safe |= (deck_.descendants[card] & ~spent) == 0 && (over_[card] & ~state.loose) == 0 ? only(card) : 0;
        return safe;
    }

    /// The card goes to a pile or a cell; or, where heights are free, off.
    void add_standing(const State& state, const Table& table, int card, std::vector<State>& children) {
        Cards end_of_load = 0;
        for (Cards next = over_[card]; (next & ~state.loose) != 0; next = over_[std::countr_zero(next)])
            end_of_load = next;
        const Cards covered = table.covered | (end_of_load != 0 ? only(card) : 0);
        const Cards holders = (table.tops | state.loose | hand_) & ~covered & ~end_of_load;
        const bool has_other_place =
            holds(room_.for_spaces() | need_no_room_, card) || (rules_.cells > 0 && end_of_load == 0);
        const Cards later = deck_.from_here_up(card) ^ only(card);
        const Cards may_be_off = proof_.heights_are_free ? deck_.all & ~covered & ~later : state.off & ~only(card);
        if (!has_other_place && (deck_.parents[card] & holders) == 0 &&
            !holds(deck_.unbroken((state.loose | hand_ | only(card)) & may_be_off), card))
            return;
        const bool takes_its_run = holds(table.tops, card) && rules_.move != Movable::one_card;
        const Cards loose = state.loose | only(card);
        for (const Cards brought :
             room_.ways({loose, table.tops & ~only(card), covered | (takes_its_run ? 0 : only(card)), may_be_off,
                         table.spaces, hand_, need_no_room_}))
            children.push_back(settled({state.turning, loose | brought, state.off & ~only(card)}));
    }

    /// It must have nothing on it where it lies.
    void add_going_off(const State& state, const Table& table, int card, std::vector<State>& children) {
        const Cards off = state.off | (deck_.suit_of[card] & ~deck_.from_here_up(card));
        for (const Cards brought : room_.ways(
                 {state.loose | off, table.tops, table.covered | only(card), off, table.spaces, hand_, need_no_room_}))
            children.push_back(settled({state.turning, state.loose | off | brought | only(card), off | only(card)}));
    }

    const Deck& deck_;
    const Rules& rules_;
    const Proof& proof_;
    Stock stock_;
    std::vector<int> talon_;    ///< Those that keep their order.
    std::vector<int> reserve_;  ///< A stacked one, from its top.
    Cards hand_ = 0;
    Cards need_no_room_ = 0;
    ByCard under_{};
    ByCard over_{};
    Cards in_piles_ = 0;
    Cards at_bottom_ = 0;
    Cards as_if_built_ = 0;
    Cards carriers_ = 0;
    State start_{};
    Room room_{deck_, proof_.heights_are_free};
};

}  // namespace

void exhaust_loose_game(const Deck& deck, const Position& position, const Proof& proof, Effort& effort) {
    LooseGame game(deck, position, proof);
    exhaust(game, effort);
}

}  // namespace patience::described::check
