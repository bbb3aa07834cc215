// A position is the cards that are left, and how far the stock has been turned. Turning changes nothing else, so it
// waits until a card is needed, and a position is as good as any that turning leads to.

#include "games/described/engines/pairs/engine.hpp"

#include "games/described/engines/pairs/slots.hpp"
#include "games/described/engines/pairs/speller.hpp"
#include "games/described/search/descent.hpp"

namespace patience::described::pairs {
namespace {

class PairEngine {
public:
    struct State {
        Cards left;
        Cards free;   ///< In the shape.
        Cards moved;  ///< The pair, or the one card, that led here.
        std::uint8_t drawn;
        std::uint8_t pass;
        int promise;
    };
    static constexpr int drawn_shift = deck_size;
    static constexpr int pass_shift = drawn_shift + 6;
    static constexpr std::uint64_t key_of_cards = (std::uint64_t{1} << drawn_shift) - 1;

    PairEngine(const Rules& rules, const Techniques& techniques)
        : rules_(rules), techniques_(techniques), start_(rules) {}

    State start(const Position& position) {
        start_ = position;
        slots_.lay_out(position);
        at_once_ = techniques_.lone_cards ? slots_.lone & (slots_.shape | (rules_.draw == 1 ? slots_.talon : 0)) : 0;
        State state{slots_.shape | slots_.talon,
                    0,
                    0,
                    static_cast<std::uint8_t>(position.waste.size()),
                    static_cast<std::uint8_t>(position.pass),
                    0};
        state.left &= ~(slots_.stock & at_once_);
        for (const int card : each_of(slots_.shape)) state.free |= Cards{slots_.over[card] == 0} << card;
        settle(state);
        return state;
    }

    static int games() { return 1; }
    static bool ends_in_real_game() { return true; }
    static void see_in(int /*game*/, State& /*state*/) {}
    bool is_won(int /*game*/, const State& state) const { return (state.left & slots_.must_go) == 0; }
    int cards_off(const State& state) const { return rules_.cards() - size_of(state.left); }
    bool is_dead(const State& state) { return techniques_.dead_ends && !slots_.could_all_go(state.left); }

    static std::uint64_t key(int /*game*/, const State& state) {
        return state.left | std::uint64_t{state.drawn} << drawn_shift | std::uint64_t{state.pass} << pass_shift;
    }

    bool is_as_good(std::uint64_t key, std::uint64_t other) const {
        if (rules_.draw == 1) return key <= other;
        const auto drawn_of = [](std::uint64_t of) { return static_cast<int>(of >> drawn_shift & 63); };
        const int more = drawn_of(other) - drawn_of(key);
        const bool has_pass_in_hand = key >> pass_shift < other >> pass_shift;
        return (key >> pass_shift <= other >> pass_shift && more >= 0 && more % rules_.draw == 0) ||
               ((has_pass_in_hand || is_endless()) && drawn_of(other) % rules_.draw == 0);
    }

    Proof proof(int /*game*/) const {
        return {.lemmas = Lemmas()
                              .add(Lemma::stock_in_one_move)
                              .add(Lemma::safe_moves, techniques_.lone_cards)
                              .add(Lemma::dead_ends, techniques_.dead_ends)};
    }

    void add_children(int /*game*/, const State& state, std::vector<State>& children) const {
        const auto add = [&](Cards moved, int drawn, int pass) {
            State& child = children.emplace_back(State{state.left, state.free, moved, static_cast<std::uint8_t>(drawn),
                                                       static_cast<std::uint8_t>(pass), 0});
            take(child, moved);
            child.promise =
                promise_of_shape * size_of(moved & slots_.shape) - cost_of_draw * (drawn + rules_.stock * pass);
            settle(child);
        };
        for (const int card : each_of(state.free)) {
            if (holds(slots_.lone, card)) add(only(card), state.drawn, state.pass);
            for (const int other : each_of(slots_.partners[card] & state.free & (only(card) - 1)))
                add(only(card) | only(other), state.drawn, state.pass);
        }
        const int size = size_of(state.left & slots_.talon);
        const bool has_pass = is_endless() || state.pass < rules_.passes;
        // The pass in which the waste next has so many cards; 0 if it never has.
        const auto pass_for = [&](int drawn) {
            if (drawn == size || (drawn >= state.drawn && is_whole_packets(drawn - state.drawn)))
                return int{state.pass};
            return has_pass && is_whole_packets(drawn) ? state.pass + (is_endless() ? 0 : 1) : 0;
        };
        int before = 0;
        Cards previous = 0;
        int pass_as_next = rules_.stock_top_plays ? pass_for(0) : 0;
        for (const int card : each_of(state.left & slots_.talon)) {
            const int pass_as_waste = pass_for(before + 1);
            if (pass_as_next != 0 && (slots_.partners[card] & previous) != 0)
                add(previous | only(card), before - 1, pass_as_next);
            const int pass = pass_as_next == 0 || (pass_as_waste != 0 && pass_as_waste < pass_as_next) ? pass_as_waste
                                                                                                       : pass_as_next;
            if (pass != 0 && holds(slots_.lone, card)) add(only(card), before, pass);
            for (const int other : each_of(pass != 0 ? slots_.partners[card] & state.free : 0))
                add(only(card) | only(other), before, pass);
            pass_as_next = rules_.stock_top_plays ? pass_as_waste : 0;
            previous = only(card);
            ++before;
        }
    }

    std::vector<Move> spell(const std::vector<State>& line) const {
        Speller speller(start_, slots_.cards_among(at_once_));
        for (const State& state : std::span(line).subspan(1)) speller.remove(slots_.cards_among(state.moved));
        return speller.finish();
    }

private:
    static constexpr int promise_of_shape = 60;
    static constexpr int cost_of_draw = 10;

    bool is_endless() const { return rules_.passes == Rules::unlimited; }
    bool is_whole_packets(int cards) const { return rules_.draw == 1 || cards % rules_.draw == 0; }

    void take(State& state, Cards cards) const {
        state.left ^= cards;
        state.free &= ~cards;
        for (const int card : each_of(cards & slots_.shape)) {
            for (const int under : each_of(slots_.under[card]))
                state.free |= Cards{(slots_.over[under] & state.left) == 0} << under;
        }
    }

    void settle(State& state) const {
        while ((state.free & at_once_) != 0) take(state, state.free & at_once_);
        const int size = size_of(state.left & slots_.talon);
        if (is_endless() && (state.drawn == size || is_whole_packets(state.drawn))) state.drawn = 0;
    }

    const Rules& rules_;
    Techniques techniques_;
    Position start_;
    Slots slots_;
    Cards at_once_ = 0;  ///< The lone cards that go without being asked.
};

}  // namespace

std::unique_ptr<Search> make_search(const Rules& rules, const Techniques& techniques) {
    return std::make_unique<Descent<PairEngine>>(rules, techniques);
}

}  // namespace patience::described::pairs
