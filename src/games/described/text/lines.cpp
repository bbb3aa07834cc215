#include "games/described/text/lines.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "games/described/text/runs_and_ends.hpp"
#include "games/described/text/standard_notation.hpp"
#include "games/tabletop/table_game.hpp"

namespace patience::described {
namespace {

using tabletop::Notation;

OpenGame::Moves play_plain_moves(Position& position, const std::vector<Move>& moves) {
    OpenGame::Moves texts = tabletop::move_texts(position, moves);
    for (const Move move : moves) position.play(move);
    return texts;
}

std::vector<GivenMove> play_by_cards(Position& position, std::string_view text) {
    return tabletop::play_typed_moves(text, [&](const tabletop::TypedMove& typed) {
        if (typed.from != tabletop::finish_word)
            return play_plain_moves(position, moves_that_make(position, parse_move(position, typed, Runs::in_one_go)));
        const std::optional<std::vector<Move>> moves = last_moves(position);
        if (!moves) throw InputError("the cards cannot all go straight to the foundations");
        return play_plain_moves(position, *moves);
    });
}

std::vector<GivenMove> play_standard(Position& position, const std::vector<std::string>& words,
                                     std::optional<Notation> notation) {
    std::vector<GivenMove> given;
    for (const std::vector<Move>& moves : read_standard_line(position, words, notation))
        given.push_back({given.size() + 1, words[given.size()], play_plain_moves(position, moves)});
    return given;
}

}  // namespace

std::vector<GivenMove> play_moves(Position& position, std::string_view text, std::optional<Notation> notation) {
    const std::vector<std::string> words = tabletop::words_of_moves(text);
    const bool has_joints = text.find_first_of("->+") != std::string_view::npos;
    if (!has_standard_notation(*position.rules) || has_joints || !looks_standard(words))
        return play_by_cards(position, text);

    // "2h 3c" could also be the Two of hearts onto the Three of clubs.
    const bool leans_to_cards = notation ? *notation <= Notation::brief : to_lower(text) != text;
    Position by_cards = position;
    std::optional<std::vector<GivenMove>> as_cards;
    std::string refusal;
    try {
        as_cards = play_by_cards(by_cards, text);
    } catch (const InputError& error) {
        refusal = error.what();
    }
    std::vector<GivenMove> given;
    try {
        if (!as_cards || !leans_to_cards) given = play_standard(position, words, notation);
    } catch (const InputError&) {
        const auto is_card = [](const std::string& word) { return cards_seen_in(word) == 1; };
        if (!as_cards && leans_to_cards && std::ranges::all_of(words, is_card)) throw InputError(refusal);
        if (!as_cards) throw;
    }
    if (as_cards && given.empty()) return position = by_cards, *as_cards;
    if (!as_cards || notation || position == by_cards) return given;
    throw InputError(
        "these could be pairs of cards, or moves in the standard notation. Join each pair with a hyphen, as in 2H-3C; "
        "or give --notation standard");
}

std::vector<WrittenMove> written_line(Position position, std::span<const Move> line, Notation notation) {
    if (notation >= Notation::standard) return standard_line(position, line, notation == Notation::standard_full);
    const bool is_brief = notation == Notation::brief;
    std::vector<WrittenMove> written;
    for (const Move move : is_brief ? with_runs_joined(position, line) : std::vector(line.begin(), line.end())) {
        if (const auto last = is_brief ? last_moves(position) : std::nullopt; last && last->size() > 1) {
            written.push_back({std::string(tabletop::finish_word), *last});
            break;
        }
        written.push_back({to_text(move, position), moves_that_make(position, move)});
        for (const Move plain : written.back().moves) position.play(plain);
    }
    return written;
}

}  // namespace patience::described
