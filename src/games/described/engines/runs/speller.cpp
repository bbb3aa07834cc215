#include "games/described/engines/runs/speller.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace patience::described::runs {
namespace {

class Speller {
public:
    Speller(Position position, Mover& mover) : position_(std::move(position)), mover_(mover) {}

    void follow(const State& before, const State& after) {
        const std::span<const Mover::Shift> shifts = mover_.shifts_of(before);
        shift_to(shifts, std::ranges::find(shifts, after.off_before, &Mover::Shift::off) - shifts.begin());
        if (after.went_off)
            for_each_in(suit_of(after.card) & ~from_here_up(after.card) & ~off(), [&](int card) { send_off(card); });
        // Each needs its parent first.
        for (int level = lane - 1; level >= 0; --level)
            for_each_in(after.brought & lowest_cards << level, [&](int card) { build(card); });
        after.went_off ? send_off(after.card) : build(after.card);
    }

    void send_off(int card) {
        Run run = find(card);
        if (run.count > 1) {
            const Pile& pile = position_.piles[run.from.index];
            build(mover_.table().number_of(pile.cards[pile.size() - run.count + 1]));
            run = find(card);
        }
        play({run.from, {Zone::foundation}, static_cast<std::uint8_t>(run.count)});
    }

    Cards off() const {
        Cards cards = 0;
        for (int suit = 0; suit < suit_count; ++suit) cards |= (only(position_.foundations[suit]) - 1) << lane * suit;
        return cards;
    }

    const std::vector<Move>& line() const { return line_; }

private:
    /// The cards from one card to the top of its place.
    struct Run {
        Spot from;
        int count;
    };

    [[noreturn]] static void refuse(const std::string& cause) {
        throw Failure("the solver's line does not replay: " + cause);
    }

    void play(Move move) {
        if (const char* cause = position_.obstacle(move)) refuse(cause);
        position_.play(line_.emplace_back(move));
    }

    void shift_to(std::span<const Mover::Shift> shifts, std::size_t index) {
        if (index == 0) return;
        shift_to(shifts, shifts[index].from);
        const Cards changed = shifts[index].off ^ off();
        (changed & off()) == 0 ? send_off(std::countr_zero(changed)) : build(std::countr_zero(changed));
    }

    /// It turns the stock to the card, if that is where it is.
    Run find(int card) {
        const auto is_it = [&](Card other) { return mover_.table().number_of(other) == card; };
        if ((off() & only(card)) != 0) return {spot(Zone::foundation, card / lane), 1};
        for (std::size_t pile = 0; pile < position_.piles.size(); ++pile) {
            const std::vector<Card>& cards = position_.piles[pile].cards;
            if (const auto found = std::ranges::find_if(cards, is_it); found != cards.end())
                return {spot(Zone::pile, pile), static_cast<int>(cards.end() - found)};
        }
        if (const auto found = std::ranges::find_if(position_.reserve, is_it); found != position_.reserve.end())
            return {spot(Zone::reserve, found - position_.reserve.begin()), 1};
        for (int turn = 0; turn < 3 * deck_size && (position_.waste.empty() || !is_it(position_.waste.back())); ++turn)
            play(Move::draw());
        return {{Zone::waste}, 1};
    }

    bool tries(Run run, bool to_space) {
        for (std::size_t pile = 0; pile < position_.piles.size(); ++pile) {
            const Move move{run.from, spot(Zone::pile, pile), static_cast<std::uint8_t>(run.count)};
            if (position_.piles[pile].cards.empty() != to_space || position_.obstacle(move) != nullptr) continue;
            play(move);
            return true;
        }
        return false;
    }

    /// Empties a pile onto a parent that is free.
    bool makes_space() {
        for (std::size_t pile = 0; pile < position_.piles.size(); ++pile) {
            if (tries({spot(Zone::pile, pile), position_.piles[pile].size()}, false)) return true;
        }
        return false;
    }

    void build(int card) {
        for (Run run = find(card); !tries(run, false) && !tries(run, true); run = find(card)) {
            if (!makes_space()) refuse("a card has no room");
        }
    }

    Position position_;
    Mover& mover_;
    std::vector<Move> line_;
};

}  // namespace

std::vector<Move> plain_line(const Position& start, Mover& mover, const Game& game, const std::vector<State>& line) {
    Speller speller(start, mover);
    State dealt = mover.table().start();
    std::vector<int> safe;
    mover.settle(game, dealt, &safe);
    for (const int card : safe) speller.send_off(card);
    for (std::size_t step = 1; step < line.size(); ++step) {
        speller.follow(line[step - 1], line[step]);
        for (const int card : mover.safe_moves_between(game, line[step - 1], line[step])) speller.send_off(card);
    }
    if (mover.table().is_turning(line.back())) return speller.line();
    for (int level = 0; level < start.rules->ranks; ++level)
        for_each_in(lowest_cards << level & ~speller.off(), [&](int card) { speller.send_off(card); });
    return speller.line();
}

}  // namespace patience::described::runs
