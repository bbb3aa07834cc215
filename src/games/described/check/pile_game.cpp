// The real game, with every card in its place. With no lemma, its moves are just those of the plain rules.

#include "games/described/check/blocking.hpp"
#include "games/described/check/games.hpp"
#include "games/described/check/pile_table.hpp"
#include "games/described/check/tangle.hpp"

namespace patience::described::check {
namespace {

template <typename Id>
class PileGame {
public:
    using State = typename PileTable<Id>::State;

    PileGame(const Deck& deck, const Position& position, const Proof& proof, Allowance& memory)
        : deck_(deck),
          rules_(deck.rules),
          table_(deck, position, proof, memory),
          stock_(rules_),
          seed_(position.redeal_seed),
          redealt_(rules_) {}

    std::size_t bytes() const { return offsetof(State, places) + (table_.place_count * sizeof(Id) + 3) / 4 * 4; }
    State start() const { return table_.start; }
    bool is_won(const State& state) const {
        return table_.asides[state.aside].places == 0 &&
               std::all_of(state.places.begin(), state.places.begin() + table_.place_count,
                           [](Id pile) { return pile == 0; });
    }
    bool leads_to(Turning one, Turning other) const {
        return one == other || (uses(Lemma::stock_in_one_move) && stock_.leads_to(one, other));
    }

    void add_children(const State& state, std::vector<State>& children) {
        if (is_dead_end(state)) return;
        survey(state);
        add_draws(state, children);
        if (!uses(Lemma::waiting_cards) && rules_.take_back) add_taking_back(state, children);
        for (const int place : each_of(table_.open_reserve(state))) {
            const bool waits = uses(Lemma::waiting_cards) && !rules_.reserve_is_stacked;
            add_moves_of(
                state, table_.asides.dealt[place], waits ? Source::hand : Source::other, nowhere,
                [&](State& next) { table_.take(next, place); }, children);
        }
        add_moves_from_talon(state, children);
        for (int place = 0; place < table_.place_count; ++place) {
            if (state.places[place] == 0) continue;
            const Face face = table_.top(state, place).face;
            const bool moves_alone = place >= rules_.piles || rules_.move == Movable::one_card;
            add_moves_of(
                state, face, moves_alone ? Source::other : Source::run, place,
                [&](State& next) { table_.lift(next, place); }, children);
            if (!moves_alone && !must_fill_space_) add_runs(state, place, children);
            if (rules_.goal == Goal::whole_suits && place < rules_.piles) add_whole_suit(state, place, children);
        }
        for (State& child : children) table_.settle(child);
    }

private:
    /// A card of the `hand` only goes off; one that may head a `run` goes off or to a cell.
    enum class Source { hand, run, waste, other };
    struct Laid {
        State state;
        int place;
    };
    static constexpr int nowhere = -1;

    bool uses(Lemma lemma) const { return table_.lemmas.has(lemma); }

    /// The test is dear, so it is made less often while it finds little. That can only add positions.
    bool is_dead_end(const State& state) {
        constexpr int cost_of_test = 4;
        constexpr int gain_of_dead_end = 60;
        if (!uses(Lemma::dead_ends) || rules_.goal == Goal::hole) return table_.asides[state.aside].is_dead_end;
        if (rules_.goal == Goal::whole_suits) return is_tangled(table_.in_sight(state));
        if (table_.has_deals_to_come(state) || ++credit_ < 0) return false;
        const bool is_dead = Outlook(deck_, table_.in_sight(state)).is_dead_end(table_.faces.never_wanted);
        credit_ = std::min(credit_ - cost_of_test * cost_of_test + (is_dead ? gain_of_dead_end : 0),
                           gain_of_dead_end * gain_of_dead_end);
        return is_dead;
    }

    bool space_takes(Face face) const {
        return rules_.spaces != Spaces::none && (rules_.spaces != Spaces::kings || holds(deck_.kings, number_on(face)));
    }

    /// Finds cards that may have somewhere to go, to pass quickly over the others.
    void survey(const State& state) {
        Cards holders = uses(Lemma::waiting_cards) && rules_.take_back ? table_.asides[state.aside].off : 0;
        for (const int place : each_of(uses(Lemma::waiting_cards) ? table_.open_reserve(state) : 0))
            holders |= only(number_on(table_.asides.dealt[place]));
        has_space_ = has_cell_ = false;
        for (int place = 0; place < table_.place_count; ++place) {
            if (state.places[place] == 0) (place < rules_.piles ? has_space_ : has_cell_) = true;
            if (state.places[place] != 0 && place < rules_.piles)
                holders |= only(number_on(table_.top(state, place).face));
        }
        holders_ = holders;
        must_fill_space_ = has_space_ && rules_.spaces == Spaces::waste_first;
    }

    /// Calls `visit` with each pile but `barred` that takes a card with those parents.
    void for_each_target(const State& state, Cards parents, bool may_fill_space, int barred, const auto& visit) {
        for (int pile = 0; pile < rules_.piles; ++pile) {
            const bool is_empty = state.places[pile] == 0;
            if (pile == barred ||
                !(is_empty ? may_fill_space : holds(parents, number_on(table_.top(state, pile).face))))
                continue;
            if (is_empty && table_.piles_are_alike(state)) may_fill_space = false;
            visit(pile);
        }
    }

    int free_cell(const State& state, int barred) const {
        for (int place = rules_.piles; place < table_.place_count; ++place) {
            if (state.places[place] == 0 && place != barred) return place;
        }
        return nowhere;
    }

    /// Of one card, which `remove` takes from where it is.
    void add_moves_of(const State& state, Face face, Source source, int from, const auto& remove,
                      std::vector<State>& children) {
        const bool goes_off = table_.is_among(table_.asides[state.aside].next, face);
        const bool to_cell = has_cell_ && source != Source::hand && from < rules_.piles;
        const bool to_pile = (source == Source::waste || (source == Source::other && !must_fill_space_)) &&
                             ((deck_.parents[number_on(face)] & holders_) != 0 || (has_space_ && space_takes(face)));
        if (!goes_off && !to_cell && !to_pile) return;
        State without = state;
        remove(without);
        if (to_cell) table_.put(children.emplace_back(without), free_cell(state, nowhere), face);
        if (to_pile) lay(without, face, from, [&](const State& next, int /*pile*/) { children.push_back(next); });
        if (goes_off) table_.send_off(children.emplace_back(without), face);
    }

    /// Puts a card on each pile that takes it. By the lemma "waiting cards", its parent may first come from the hand:
    /// an open reserve, or the foundations.
    void lay(const State& state, Face face, int barred, const auto& visit) {
        const Cards parents = deck_.parents[number_on(face)];
        const auto lay_on = [&](State next, int pile) {
            table_.put(next, pile, face);
            visit(next, pile);
        };
        for_each_target(state, parents, space_takes(face), barred, [&](int pile) { lay_on(state, pile); });
        if (!uses(Lemma::waiting_cards)) return;
        std::vector<Laid> ready;
        std::bitset<face_down> tried;
        for (const int place : each_of(rules_.reserve_is_stacked ? 0 : table_.reserve(state))) {
            const Face parent = table_.asides.dealt[place];
            if (!holds(parents, number_on(parent)) || tried[parent]) continue;
            tried[parent] = true;
            State without = state;
            lay_all(without, table_.take(without, place), barred, ready);
        }
        for (const int parent : each_of(rules_.take_back ? parents & table_.asides[state.aside].off : 0))
            take_back(state, parent, barred, false, ready);
        for (const auto& [next, pile] : ready) lay_on(next, pile);
    }

    void lay_all(const State& state, Face face, int barred, std::vector<Laid>& ways) {
        lay(state, face, barred, [&](const State& next, int pile) { ways.push_back({next, pile}); });
    }

    /// Each way to lay a card that is off, once those that lie on it there have gone to piles or cells.
    void take_back(const State& state, int card, int barred, bool may_use_cell, std::vector<Laid>& ways) {
        if (const Cards later = deck_.followers[card] & table_.asides[state.aside].off) {
            std::vector<Laid> cleared;
            take_back(state, first_of(later), barred, true, cleared);
            for (const Laid& way : cleared) take_back(way.state, card, barred, may_use_cell, ways);
            return;
        }
        State without = state;
        without.aside = table_.asides.changed(
            state.aside, [&](Aside& aside) { --aside.counts[static_cast<int>(deck_.cards[card].suit())]; });
        lay_all(without, table_.faces.of_card[card], barred, ways);
        if (const int cell = may_use_cell ? free_cell(state, barred) : nowhere; cell != nowhere)
            table_.put(ways.emplace_back(Laid{without, cell}).state, cell, table_.faces.of_card[card]);
    }

    void add_taking_back(const State& state, std::vector<State>& children) {
        for (int foundation = 0; foundation < rules_.decks * suit_count; ++foundation) {
            const int height = table_.asides[state.aside].counts[foundation];
            if (height == 0) continue;
            const Face face = table_.faces.of_card[first_of(deck_.belonging[foundation] & all_at(height - 1))];
            const auto remove = [&](State& next) {
                next.aside = table_.asides.changed(next.aside, [&](Aside& aside) { --aside.counts[foundation]; });
            };
            add_moves_of(state, face, Source::other, nowhere, remove, children);
        }
    }

    void add_runs(const State& state, int pile, std::vector<State>& children) {
        const auto top = table_.top(state, pile);
        const bool moves_whole = rules_.move == Movable::whole_runs || rules_.move == Movable::whole_piles;
        Id rest = state.places[pile];
        for (int count = 1; table_.piles[rest].run > 0 && (count <= top.run || rules_.move == Movable::any_cards);
             ++count) {
            const Face head = table_.piles[rest].face;
            rest = table_.piles[rest].under;
            const bool needs_whole_pile =
                rules_.move == Movable::whole_piles || (rules_.move == Movable::top_or_whole_pile && count > 1);
            if ((needs_whole_pile && rest != 0) || (rules_.move == Movable::whole_runs && count < top.run)) continue;
            const Cards parents = (moves_whole || count > 1 ? deck_.parents_of_run : deck_.parents)[number_on(head)];
            const bool fills_space =
                has_space_ && space_takes(head) && (count == 1 || rules_.spaces != Spaces::one_card);
            if ((parents & holders_) == 0 && !fills_space) continue;
            for_each_target(state, parents, fills_space, pile, [&](int target) {
                State& child = children.emplace_back(state);
                child.places[target] = table_.piles.with_top_of(state.places[target], state.places[pile], count);
                child.places[pile] = table_.piles.turned_up(rest);
            });
        }
    }

    void add_whole_suit(const State& state, int pile, std::vector<State>& children) {
        Id rest = state.places[pile];
        for (const int card : each_of(deck_.suit_of[number_on(table_.piles[rest].face)])) {
            if (table_.piles[rest].face != card) return;
            rest = table_.piles[rest].under;
        }
        children.emplace_back(state).places[pile] = table_.piles.turned_up(rest);
    }

    void add_moves_from_talon(const State& state, std::vector<State>& children) {
        const int size = size_of(table_.talon(state));
        int count = 0;
        for (const int place : each_of(rules_.deals_to == DealsTo::waste ? table_.talon(state) : 0)) {
            std::optional<Turning> turning;
            if (++count == state.turning.drawn) turning = {static_cast<std::uint16_t>(count - 1), state.turning.pass};
            if (uses(Lemma::stock_in_one_move)) turning = stock_.after_playing(state.turning, count, size);
            if (!turning) continue;
            const auto remove = [&, left = *turning](State& next) { table_.take(next, place), next.turning = left; };
            add_moves_of(state, table_.asides.dealt[place], Source::waste, nowhere, remove, children);
        }
    }

    void add_draws(const State& state, std::vector<State>& children) {
        if (table_.asides[state.aside].redeals > 0) redeal(children.emplace_back(state));
        const int size = size_of(table_.talon(state));
        if (size == 0 || uses(Lemma::stock_in_one_move) || (has_space_ && !rules_.deals_over_spaces)) return;
        State next = state;
        if (rules_.deals_to == DealsTo::hole) {
            table_.send_off(next, table_.take_from_waste(next));
        } else if (rules_.deals_to == DealsTo::piles) {
            for (int pile = 0; pile < std::min(rules_.piles, size); ++pile)
                table_.put(next, pile, table_.take_from_waste(next));
        } else if (state.turning.drawn < size) {
            next.turning.drawn = std::min(state.turning.drawn + rules_.draw, size);
        } else if (rules_.passes == Rules::unlimited || state.turning.pass < rules_.passes) {
            next.turning = {
                0, static_cast<std::uint16_t>(state.turning.pass + (rules_.passes == Rules::unlimited ? 0 : 1))};
        }
        children.push_back(next);
    }

    /// The plain rules make it, with each face as a card.
    void redeal(State& state) {
        for (int pile = 0; pile < rules_.piles; ++pile) {
            faces_.clear();
            table_.piles.list(std::exchange(state.places[pile], 0), faces_);
            redealt_.piles[pile].cards.clear();
            std::ranges::transform(faces_, std::back_inserter(redealt_.piles[pile].cards), Card::at);
        }
        const Aside before = table_.asides[state.aside];
        redealt_.redeals_left = before.redeals;
        redealt_.redeal_seed = seed_;
        if (redealt_.redeal_seed) redealt_.redeal_seed->drawn += static_cast<int>(before.numbers_drawn);
        redealt_.play(Move::redeal());
        for (int pile = 0; pile < rules_.piles; ++pile) {
            for (const Card card : redealt_.piles[pile].cards) table_.put(state, pile, card.index());
        }
        state.aside = table_.asides.changed(state.aside, [&](Aside& aside) {
            aside.redeals = redealt_.redeals_left;
            aside.numbers_drawn = redealt_.redeal_seed && seed_ ? redealt_.redeal_seed->drawn - seed_->drawn : 0;
        });
    }

    const Deck& deck_;
    const Rules& rules_;
    PileTable<Id> table_;
    Stock stock_;
    std::optional<RedealSeed> seed_;
    Position redealt_;  ///< It has nothing but piles.
    std::vector<Face> faces_;
    int credit_ = 0;

    // What `survey` found.
    Cards holders_ = 0;
    bool has_space_ = false;
    bool has_cell_ = false;
    bool must_fill_space_ = false;
};

}  // namespace

void exhaust_pile_game(const Deck& deck, const Position& position, const Proof& proof, Effort& effort) {
    const Effort at_start = effort;
    try {
        PileGame<std::uint16_t> game(deck, position, proof, effort.memory);
        exhaust(game, effort);
    } catch (const TooManyPiles&) {
        effort = at_start;
        PileGame<std::uint32_t> game(deck, position, proof, effort.memory);
        exhaust(game, effort);
    }
}

}  // namespace patience::described::check
