#include "games/described/text/standard_notation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/described/text/runs_and_ends.hpp"

namespace patience::described {
namespace {

constexpr std::string_view pile_signs = "1234567890";
constexpr std::string_view cell_signs = "abcdefgi";

/// Which cards a program sends home by itself. With `microsoft` or `strict`, they are those on which no card could
/// still be built; `microsoft` does not count an Ace. With `eager`, such a card could go home itself.
enum class Autoplay { none, microsoft, strict, eager };

bool is_automatic(const Position& position, Card card, Autoplay autoplay) {
    const auto home_in = [&](Suit suit) { return position.foundations[static_cast<int>(suit)]; };
    const int value = value_of(card.rank());
    if (autoplay == Autoplay::none || home_in(card.suit()) != value - 1) return false;
    if (value == 1 || (value == 2 && autoplay != Autoplay::strict)) return true;
    bool are_home = true;
    bool could_go_home = autoplay == Autoplay::eager;
    for (const Suit suit : position.suits) {
        const bool fits = position.fits({rank_of_value(value - 1), suit}, card, position.rules->build_by);
        are_home &= !fits || home_in(suit) >= value - 1;
        could_go_home &= home_in(suit) >= value - (fits ? 2 : 3);
    }
    return are_home || could_go_home;
}

/// Makes the automatic moves, and adds them to `moves`.
void send_home(Position& position, Autoplay autoplay, std::vector<Move>& moves) {
    for (std::size_t before = SIZE_MAX; std::exchange(before, moves.size()) != moves.size();) {
        for (const Zone zone : {Zone::pile, Zone::cell}) {
            for (std::size_t index = 0; index < pile_signs.size(); ++index) {
                const Move move{spot(zone, index), {Zone::foundation}};
                const std::optional<Card> card = position.card_moved(move);
                if (card && is_automatic(position, *card, autoplay)) position.play(moves.emplace_back(move));
            }
        }
    }
}

Spot spot_of_sign(char sign) {
    if (const std::size_t pile = pile_signs.find(sign); pile != std::string_view::npos) return spot(Zone::pile, pile);
    return sign == 'h' ? Spot{Zone::foundation} : spot(Zone::cell, cell_signs.find(sign));
}

char sign_of(Spot where) {
    return where.zone == Zone::foundation ? 'h' : (where.zone == Zone::pile ? pile_signs : cell_signs)[where.index];
}

/// The moves between two places that can be made, from the one with the most cards.
std::vector<Move> moves_between(const Position& position, Spot from, Spot to) {
    const bool may_be_run = from.zone == Zone::pile && to.zone == Zone::pile && from.index < position.piles.size();
    std::vector<Move> moves;
    for (int count = may_be_run ? position.run_length(position.piles[from.index]) : 1; count > 0; --count) {
        const Move move{from, to, static_cast<std::uint8_t>(count)};
        if (!moves_that_make(position, move).empty()) moves.push_back(move);
    }
    return moves;
}

/// Of the move that was most likely meant: that of the part of the run which fits.
std::string obstacle_between(const Position& position, Move move) {
    const std::optional<Card> under = move.to.zone == Zone::pile ? position.card_moved({move.to, {}}) : std::nullopt;
    for (Move run = move; under && position.card_moved(run); ++run.count) {
        if (position.fits(position.card_moved(run).value_or(Card()), *under, position.rules->build_by))
            return obstacle_to_run(position, run);
    }
    return obstacle_to_run(position, move);
}

/// One way of taking a line, as far as it has gone.
struct Reading {
    Position position;
    std::vector<std::vector<Move>> moves{};
};

/// How the program that wrote a line behaves.
struct Habits {
    Autoplay autoplay;
    bool plays_at_the_start = false;
    bool moves_any_part_of_run = false;
};

class LineReader {
public:
    LineReader(const Position& start, const std::vector<std::string>& words) : start_(start), words_(words) {}

    /// Those in which every move is legal.
    std::vector<Reading> readings(const Habits& habits) {
        constexpr std::size_t most_readings = 64;
        std::vector<Reading> all{{start_}};
        for (std::size_t word = 0; word < words_.size() && !all.empty(); ++word) {
            for (const Reading& reading : std::exchange(all, {})) go_on(reading, to_lower(words_[word]), habits, all);
            if (all.size() > most_readings) all.erase(all.begin() + most_readings, all.end());
        }
        return all;
    }

    /// Of the reading that went furthest.
    InputError refusal() const { return tabletop::refusal_of_move(furthest_, words_[furthest_ - 1], cause_); }

private:
    void go_on(Reading reading, const std::string& word, const Habits& habits, std::vector<Reading>& all) {
        reading.moves.emplace_back();
        if (habits.plays_at_the_start) send_home(reading.position, habits.autoplay, reading.moves.back());
        const bool has_count = word.size() > 2;
        const Move typed{spot_of_sign(word[0]), spot_of_sign(word[1]),
                         static_cast<std::uint8_t>(has_count ? std::stoi(word.substr(3), nullptr, 16) : 1)};
        std::vector<Move> moves = moves_between(reading.position, typed.from, typed.to);
        if (has_count) std::erase_if(moves, [&](Move move) { return move != typed; });
        if (moves.empty() && reading.moves.size() > furthest_) {
            furthest_ = reading.moves.size();
            cause_ = has_count ? obstacle_to_run(reading.position, typed) : obstacle_between(reading.position, typed);
        }
        for (const Move move : std::span(moves).first(
                 habits.moves_any_part_of_run ? moves.size() : std::min<std::size_t>(moves.size(), 1))) {
            Reading next = reading;
            for (const Move plain : moves_that_make(reading.position, move))
                next.position.play(next.moves.back().emplace_back(plain));
            send_home(next.position, habits.autoplay, next.moves.back());
            if (std::ranges::count(all, next.position, &Reading::position) == 0) all.push_back(std::move(next));
        }
    }

    const Position& start_;
    const std::vector<std::string>& words_;
    std::size_t furthest_ = 0;
    std::string cause_;
};

Position settled(Position position) {
    std::vector<Move> moves;
    send_home(position, Autoplay::microsoft, moves);
    return position;
}

/// The move of that card, and of those on it, from wherever it is; nothing if it has gone home.
std::optional<Move> move_of_card(const Position& position, Card card, Move was) {
    if (was.from.zone == Zone::cell) return position.card_moved(was) == card ? std::optional(was) : std::nullopt;
    for (was.count = 1; position.card_moved(was); ++was.count) {
        if (position.card_moved(was) == card) return was;
    }
    return std::nullopt;
}

}  // namespace

bool has_standard_notation(const Rules& rules) {
    const bool builds_down = rules.build == Build::down && rules.build_step == 1 && !rules.build_wraps &&
                             (rules.move == Movable::one_card ||
                              (rules.move == Movable::runs && rules.resolved(rules.runs_land_by) == rules.build_by));
    const bool has_plain_homes = rules.goal == Goal::foundations && rules.base == Rank::ace &&
                                 !rules.foundations_go_down && rules.foundations_by == Suiting::same_suit &&
                                 rules.foundations_step == 1;
    return builds_down && has_plain_homes && rules.decks == 1 && rules.stock == 0 && rules.reserve == 0 &&
           rules.redeals == 0 && rules.spaces != Spaces::waste_first && rules.piles <= std::ssize(pile_signs) &&
           rules.cells <= std::ssize(cell_signs);
}

bool looks_standard(const std::vector<std::string>& words) {
    const std::string places = fmt::format("{}{}", pile_signs, cell_signs);
    return !words.empty() && std::ranges::all_of(words, [&](const std::string& typed) {
        const std::string word = to_lower(typed);
        const bool has_count = word.size() == 4 && word[2] == 'v' && is_made_of(word.substr(3), "123456789abcd");
        return (word.size() == 2 || has_count) && is_made_of(word.substr(0, 1), places) &&
               is_made_of(word.substr(1, 1), places + 'h');
    });
}

std::vector<std::vector<Move>> read_standard_line(const Position& position, const std::vector<std::string>& words,
                                                  std::optional<tabletop::Notation> notation) {
    LineReader reader(position, words);
    const std::vector<Reading> full = reader.readings({Autoplay::none});
    const std::vector<Reading> usual = reader.readings({Autoplay::microsoft});
    if (!full.empty() && !usual.empty()) {
        if (notation == tabletop::Notation::standard_full || full.front().position.is_won()) return full.front().moves;
        if (notation == tabletop::Notation::standard || usual.front().position.is_won()) return usual.front().moves;
        if (settled(full.front().position) == usual.front().position) return full.front().moves;
        throw InputError(
            "these moves are legal whether or not cards go home automatically, but end differently. If they do, as in "
            "Microsoft's FreeCell, give --notation standard; if every move is written, --notation standard-full");
    }
    if (!full.empty() || !usual.empty()) return (full.empty() ? usual : full).front().moves;

    // Other programs have other habits. Only a win shows which were meant.
    const InputError refusal = reader.refusal();
    for (const Autoplay autoplay : {Autoplay::none, Autoplay::microsoft, Autoplay::strict, Autoplay::eager}) {
        for (const bool plays_at_the_start : {false, true}) {
            for (const Reading& reading : reader.readings({autoplay, plays_at_the_start, true})) {
                if (reading.position.is_won()) return reading.moves;
            }
        }
    }
    throw InputError(refusal);
}

std::vector<WrittenMove> standard_line(Position position, std::span<const Move> line, bool is_full) {
    // A card that has gone home early is never missed: none is left to go on it, and it leaves only more room.
    Position of_line = position;
    std::vector<WrittenMove> written;
    const auto write = [&](Move move) {
        const std::vector<Move> choices = moves_between(position, move.from, move.to);
        if (std::ranges::count(choices, move) == 0)
            throw Failure("the winning line does not replay in the standard notation");
        written.push_back({fmt::format("{}{}{}", sign_of(move.from), sign_of(move.to),
                                       choices.front() == move ? "" : fmt::format("v{:x}", move.count)),
                           moves_that_make(position, move)});
        for (const Move plain : written.back().moves) position.play(plain);
        send_home(position, is_full ? Autoplay::none : Autoplay::microsoft, written.back().moves);
    };
    for (const Move joined : with_runs_joined(position, line)) {
        const Card card = of_line.card_moved(joined).value_or(Card());
        for (const Move plain : moves_that_make(of_line, joined)) of_line.play(plain);
        std::optional<Move> move = move_of_card(position, card, joined);
        const auto free_cell = std::find(position.cells.begin(), position.cells.end(), std::nullopt);
        // Published lines take the top card of a run into a space by way of a cell.
        if (move && move->count == 1 && free_cell != position.cells.end() &&
            moves_between(position, move->from, move->to).size() > 1) {
            const Spot cell = spot(Zone::cell, free_cell - position.cells.begin());
            write({move->from, cell});
            move = move_of_card(position, card, {cell, move->to});
        }
        if (move) write(*move);
    }
    return written;
}

}  // namespace patience::described
