#include "games/described/text/notation.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "games/described/text/runs_and_ends.hpp"
#include "games/tabletop/move_text.hpp"

namespace patience::described {

namespace {

std::string place_name(Spot where) {
    constexpr std::string_view letters = "PCRWF";
    const char letter = letters[static_cast<std::size_t>(where.zone)];
    return where.zone == Zone::waste ? "W" : fmt::format("{}{}", letter, where.index + 1);
}

/// Every card, or cards from a pile, that there is to name; with nowhere to go yet.
std::vector<Move> sources_in(const Position& position) {
    std::vector<Move> sources;
    for (const Zone zone :
         {Zone::pile, Zone::cell, Zone::reserve, Zone::waste, Zone::foundation, Zone::place, Zone::stock_top}) {
        for (std::size_t index = 0; index < (zone == Zone::waste || zone == Zone::stock_top ? 1 : most_cards);
             ++index) {
            for (Move move{spot(zone, index), {}}; position.card_moved(move); ++move.count) sources.push_back(move);
        }
    }
    return sources;
}

std::string source_place(Move move) {
    return place_name(move.from) + (move.from.zone == Zone::pile ? fmt::format("/{}", move.count) : "");
}

bool is_card(std::string_view word) {
    return cards_seen_in(word) == 1 && std::string_view("cshd").find(word.front()) == std::string_view::npos;
}

std::vector<Move> sources_named(const Position& position, std::string_view word) {
    std::vector<Move> sources = sources_in(position);
    const std::optional<Card> card = is_card(word) ? std::optional(parse_card(word)) : std::nullopt;
    std::erase_if(sources, [&](Move move) {
        if (!card && move.from.zone > Zone::foundation) return true;
        // A bare pile stands for however many of its cards can make the move.
        return card ? position.card_moved(move) != card
                    : word != to_lower(source_place(move)) && word != to_lower(place_name(move.from));
    });
    if (sources.empty())
        throw InputError(card ? to_text(*card) + " is not where it can be played"
                              : "it names no card; write moves as in 7H-8S, 7H-F, 7H-cell, KD-P3 or draw");
    return sources;
}

std::vector<Spot> targets_named(const Position& position, std::string_view word) {
    const Spot off{position.rules->goal == Goal::hole ? Zone::hole : Zone::foundation};
    if (word == "f" || word == "foundation" || word == "h" || word == "hole") return {off};
    if (word == "c" || word == "cell")
        return {spot(Zone::cell,
                     std::find(position.cells.begin(), position.cells.end(), std::nullopt) - position.cells.begin())};
    if (word.size() < 4 && is_digits(word.substr(1)) && (word.front() == 'p' || word.front() == 'c'))
        return {spot(word.front() == 'p' ? Zone::pile : Zone::cell, std::stoul(std::string(word.substr(1))) - 1)};
    const Card card = parse_card(word);
    std::vector<Spot> targets;
    for (std::size_t pile = 0; pile < position.piles.size(); ++pile) {
        if (position.card_moved({spot(Zone::pile, pile), {}}) == card) targets.push_back(spot(Zone::pile, pile));
    }
    if (targets.empty()) throw InputError(to_text(card) + " is not on top of a pile");
    return targets;
}

/// A gap is named by the neighbour that lets the card go there, or at the end of a row by that row.
std::string gap_name(const Position& position, Card card, std::size_t gap) {
    const std::size_t ranks = position.rules->ranks;
    const auto lets_it = [&](std::size_t place, int rise) {
        const std::optional<Card> other = position.places[place];
        return other && value_of(other->rank()) + rise == value_of(card.rank()) &&
               suits_agree(position.rules->build_by, card, *other);
    };
    if (gap % ranks > 0 && lets_it(gap - 1, 1)) return to_text(position.places[gap - 1].value_or(card));
    if (gap % ranks < ranks - 1 && lets_it(gap + 1, -1)) return to_text(position.places[gap + 1].value_or(card));
    return fmt::format("R{}", gap / ranks + 1);
}

Move move_to_gap(const Position& position, Move source, std::string_view word) {
    const Card card = position.card_moved(source).value_or(Card());
    const std::size_t ranks = position.rules->ranks;
    if (word.size() == 2 && word.front() == 'r' && is_digits(word.substr(1)))
        return {source.from, spot(Zone::place, (word[1] - '1') * ranks + (card.rank() == Rank::two ? 0 : ranks - 1))};
    if (!is_card(word)) throw InputError("name a gap by the card beside it, as in 7H-6H, or by its row, as in 2H-R3");
    const std::size_t neighbour = sources_named(position, word).front().from.index;
    const bool goes_after = parse_card(word).rank() < card.rank();
    if (neighbour % ranks == (goes_after ? ranks - 1 : 0)) throw InputError("that card is at the end of its row");
    return {source.from, spot(Zone::place, goes_after ? neighbour + 1 : neighbour - 1)};
}

Move move_in_spread(const Position& position, Move source, std::string_view word) {
    if (position.rules->goal == Goal::sequences) return move_to_gap(position, source, word);
    if (word != "w" && !is_card(word)) return {source.from, targets_named(position, word).front()};
    const Move move{source.from, sources_named(position, word).front().from};
    return position.rules->goal == Goal::pairs ? pair_of(move.from, move.to) : move;
}

}  // namespace

std::string example_move_in(const Rules& rules) {
    constexpr std::array by_goal{"7H-8S", "7H-8S", "7H-hole", "7H-6S", "7H-F", "7H-6H", "7H-7S"};
    return by_goal[static_cast<std::size_t>(rules.goal)];
}

Move parse_move(const Position& position, const tabletop::TypedMove& typed, Runs runs) {
    std::vector<Move> readings;
    if (typed.from == "draw" || typed.from == "deal" || typed.from == "d") readings.push_back(Move::draw());
    if (typed.from == "redeal" || typed.from == "r") readings.push_back(Move::redeal());
    if (readings.empty()) {
        if (typed.to.empty()) throw InputError("write moves as in 7H-8S, 7H-F, 7H-cell, KD-P3 or draw");
        for (const Move source : sources_named(position, typed.from)) {
            if (position.rules->has_spread()) readings.push_back(move_in_spread(position, source, typed.to));
            for (const Spot target :
                 position.rules->has_spread() ? std::vector<Spot>() : targets_named(position, typed.to))
                readings.push_back({source.from, target, source.count});
        }
    }
    const Move first = readings.front();
    const auto is_legal = [&](Move move) { return position.obstacle(move) == nullptr; };
    // A bare pile could stand for a run too, but means its top card if that can move.
    const bool takes_runs = runs == Runs::in_one_go && std::ranges::none_of(readings, is_legal);
    std::erase_if(readings,
                  [&](Move move) { return takes_runs ? moves_that_make(position, move).empty() : !is_legal(move); });
    if (readings.empty()) throw InputError(takes_runs ? obstacle_to_run(position, first) : position.obstacle(first));
    if (readings.size() == 1) return readings.front();
    throw InputError(
        fmt::format("it could be {} or {}", to_text(readings[0], position), to_text(readings[1], position)));
}

std::string to_text(Move move, const Position& position) {
    const std::optional<Card> card = position.card_moved(move);
    if (!card) return move == Move::draw() ? "draw" : "redeal";
    const auto is_unique = [&](Card named) {
        return position.rules->copies() == 1 || std::ranges::count(sources_in(position), named, [&](Move source) {
                                                    return position.card_moved(source);
                                                }) == 1;
    };
    const std::string from = is_unique(*card) ? to_text(*card) : source_place(move);
    if (move.to.zone == Zone::foundation) return from + "-F";
    if (move.to.zone == Zone::hole) return from + "-hole";
    if (move.to.zone == Zone::cell)
        return from + (move.to == targets_named(position, "cell").front() ? "-cell" : '-' + place_name(move.to));
    if (position.rules->goal == Goal::sequences) return from + '-' + gap_name(position, *card, move.to.index);
    const std::optional<Card> under = position.card_moved({move.to, {}});
    return from + '-' + (under && is_unique(*under) ? to_text(*under) : place_name(move.to));
}

}  // namespace patience::described
