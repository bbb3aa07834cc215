// With pairs, a position is the cards that are left and the turning of the stock.

#include "games/described/check/games.hpp"

namespace patience::described::check {
namespace {

class PairGame {
public:
#pragma pack(push, 4)
    struct State {
        Turning turning;
        Cards left;
    };
#pragma pack(pop)

    PairGame(const Deck& deck, const Position& position, Lemmas lemmas)
        : rules_(deck.rules), stock_(rules_), covers_(deck.covers_in(position)) {
        const Cards all = deck.set_of(position.cards_in_play());
        for (const Card card : talon_of(position)) talon_.push_back(deck.number_of(card));
        shape_ = all & ~deck.set_of(talon_of(position));
        must_go_ = rules_.allows_leftovers ? shape_ : all;
        for (const int card : each_of(all)) lone_ |= rules_.match.goes_alone(deck.cards[card]) ? only(card) : 0;
        for (const int card : each_of(all & ~lone_)) {
            for (const int other : each_of(all & ~lone_ & ~only(card))) {
                if (rules_.match.holds(deck.cards[card], deck.cards[other]) && !lies_under(card, other) &&
                    !lies_under(other, card))
                    partners_[card] |= only(other);
            }
        }
        if (lemmas.has(Lemma::dead_ends)) find_groups();
        safe_ = lemmas.has(Lemma::safe_moves) ? lone_ : 0;
        start_ = {{static_cast<std::uint16_t>(position.waste.size()), static_cast<std::uint16_t>(position.pass)},
                  all & ~(rules_.draw == 1 ? safe_ & deck.set_of(position.stock) : 0)};
    }

    static std::size_t bytes() {
        return sizeof(State);
    }
    State start() const {
        return start_;
    }
    bool is_won(const State& state) const {
        return (state.left & must_go_) == 0;
    }
    bool leads_to(Turning one, Turning other) const {
        return stock_.leads_to(one, other);
    }

    void add_children(const State& state, std::vector<State>& children) const {
        if (!std::ranges::all_of(groups_, [&](Cards group) { return can_pair_off(group & state.left); })) return;
        Cards free = 0;
        for (const int card : each_of(shape_ & state.left)) free |= (covers_[card] & state.left) == 0 ? only(card) : 0;
        if ((free & safe_) != 0) return children.push_back({state.turning, state.left ^ (free & safe_)});
        const auto take_with = [&](int card, Cards others, Turning turning) {
            if (holds(lone_, card)) children.push_back({turning, state.left ^ only(card)});
            for (const int other : each_of(partners_[card] & others))
                children.push_back({turning, state.left ^ only(card) ^ only(other)});
        };
        for (const int card : each_of(free)) take_with(card, free & (only(card) - 1), state.turning);
        const int size = size_of(state.left & ~shape_);
        int before = 0;
        int previous = 0;
        for (const int card : talon_) {
            if (!holds(state.left, card)) continue;
            if (const auto turning =
                    rules_.stock_top_plays ? turning_with(before, state.turning, size) : std::nullopt) {
                take_with(card, free, *turning);
                if (before > 0 && holds(partners_[card], previous))
                    children.push_back({{static_cast<std::uint16_t>(before - 1), turning->pass},
                                        state.left ^ only(card) ^ only(previous)});
            }
            if (const auto turning = turning_with(before + 1, state.turning, size))
                take_with(card, free, {static_cast<std::uint16_t>(before), turning->pass});
            previous = card;
            ++before;
        }
        // The last is tried first, and fewer draws then have less to do again.
        std::ranges::reverse(children);
    }

private:
    bool lies_under(int card, int other) const {
        Cards above = covers_[card];
        for (Cards known = 0; known != above;) {
            known = above;
            for (const int cover : each_of(known)) above |= covers_[cover];
        }
        return holds(above, other);
    }

    /// The first that drawing leads to in which the waste has so many cards.
    std::optional<Turning> turning_with(int drawn, Turning now, int size) const {
        for (int pass = now.pass; pass <= std::max<int>(std::min(now.pass + 1, rules_.passes), now.pass); ++pass) {
            const Turning turning{static_cast<std::uint16_t>(drawn), static_cast<std::uint16_t>(pass)};
            if (drawn == size || stock_.leads_to(now, turning)) return turning;
        }
        return std::nullopt;
    }

    /// Cards that have partners only among themselves, and are few enough to try in every way.
    void find_groups() {
        constexpr int largest_group = 8;
        for (const int card : each_of(must_go_ & ~lone_)) {
            Cards group = only(card);
            for (Cards known = 0; known != group;) {
                known = group;
                for (const int member : each_of(known)) group |= partners_[member];
            }
            if (size_of(group) <= largest_group && std::ranges::count(groups_, group) == 0) groups_.push_back(group);
        }
    }

    bool can_pair_off(Cards cards) const {
        const Cards waiting = cards & must_go_;
        for (const int partner : each_of(waiting == 0 ? 0 : partners_[first_of(waiting)] & cards)) {
            if (can_pair_off(cards ^ only(first_of(waiting)) ^ only(partner))) return true;
        }
        return waiting == 0;
    }

    const Rules& rules_;
    Stock stock_;
    ByCard covers_;
    ByCard partners_{};  ///< They match, and could be free at the same time.
    std::vector<int> talon_;
    std::vector<Cards> groups_;
    Cards shape_ = 0;
    Cards must_go_ = 0;
    Cards lone_ = 0;
    Cards safe_ = 0;
    State start_{};
};

}  // namespace

void exhaust_pair_game(const Deck& deck, const Position& position, const Proof& proof, Effort& effort) {
    PairGame game(deck, position, proof.lemmas);
    exhaust(game, effort);
}

}  // namespace patience::described::check
