#include "games/described/text/notation.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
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
    for (const Zone zone : {Zone::pile, Zone::cell, Zone::reserve, Zone::waste, Zone::foundation}) {
        for (std::size_t index = 0; index < (zone == Zone::waste ? 1 : most_cards); ++index) {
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

}  // namespace

Move parse_move(const Position& position, const tabletop::TypedMove& typed) {
    std::vector<Move> readings;
    if (typed.from == "draw" || typed.from == "deal" || typed.from == "d") readings.push_back(Move::draw());
    if (typed.from == "redeal" || typed.from == "r") readings.push_back(Move::redeal());
    if (readings.empty()) {
        if (typed.to.empty()) throw InputError("write moves as in 7H-8S, 7H-F, 7H-cell, KD-P3 or draw");
        for (const Move source : sources_named(position, typed.from)) {
            for (const Spot target : targets_named(position, typed.to))
                readings.push_back({source.from, target, source.count});
        }
    }
    const char* cause = position.obstacle(readings.front());
    std::erase_if(readings, [&](Move move) { return position.obstacle(move) != nullptr; });
    if (readings.empty()) throw InputError(cause);
    if (readings.size() == 1) return readings.front();
    throw InputError(
        fmt::format("it could be {} or {}", to_text(readings[0], position), to_text(readings[1], position)));
}

std::string to_text(Move move, const Position& position) {
    const std::optional<Card> card = position.card_moved(move);
    if (!card) return move == Move::draw() ? "draw" : "redeal";
    const auto is_unique = [&](Card named) {
        return position.rules->decks == 1 || std::ranges::count(sources_in(position), named, [&](Move source) {
                                                 return position.card_moved(source);
                                             }) == 1;
    };
    const std::string from = is_unique(*card) ? to_text(*card) : source_place(move);
    if (move.to.zone == Zone::foundation) return from + "-F";
    if (move.to.zone == Zone::hole) return from + "-hole";
    if (move.to.zone == Zone::cell)
        return from + (move.to == targets_named(position, "cell").front() ? "-cell" : '-' + place_name(move.to));
    const std::optional<Card> under = position.card_moved({move.to, {}});
    return from + '-' + (under && is_unique(*under) ? to_text(*under) : place_name(move.to));
}

std::vector<std::string> play_moves(Position& position, std::string_view text) {
    return tabletop::play_typed_moves(text, [&](const tabletop::TypedMove& typed) {
        const Move move = parse_move(position, typed);
        std::string spelling = to_text(move, position);
        position.play(move);
        return spelling;
    });
}

}  // namespace patience::described
