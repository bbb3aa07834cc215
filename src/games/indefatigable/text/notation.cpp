#include "games/indefatigable/text/notation.hpp"

#include <fmt/format.h>

#include <charconv>
#include <optional>

#include "core/error.hpp"
#include "core/text.hpp"
#include "games/tabletop/move_text.hpp"
#include "games/tabletop/table_game.hpp"

namespace patience::indefatigable {
namespace {

/// "P3" or "3"; nothing if the word is not of that form.
std::optional<Pile> pile_named(std::string_view word, const Position& position) {
    const std::string_view digits = word.substr(word.starts_with('p') ? 1 : 0);
    if (!is_digits(digits)) return std::nullopt;
    int number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (number >= 1 && number <= position.width()) return pile_at(number - 1);
    throw InputError(fmt::format("{} is not a pile: they are P1 to P{}", in_quotes(word), position.width()));
}

Card top_card_named(std::string_view word, const Position& position) {
    if (const std::optional<Pile> pile = pile_named(word, position)) {
        if (position.cards(*pile).empty()) throw InputError(to_text(*pile) + " is empty");
        return position.cards(*pile).back();
    }
    const Card card = parse_card(word);
    const std::optional<Pile> pile = position.pile_of(card);
    if (!pile) throw InputError(to_text(card) + " is on its foundation");
    if (position.is_top(card)) return card;
    throw InputError(fmt::format("{} lies under {}", to_text(card), to_text(position.cards(*pile).back())));
}

Move move_named(std::string_view from, std::string_view to, const Position& position) {
    const Card card = top_card_named(from, position);
    if (to == "f" || to == "foundation") return Move::off(card);
    if (const std::optional<Pile> pile = pile_named(to, position)) return Move::to(card, *pile);
    if (parse_card(to) == position.foundation_top(card.suit())) return Move::off(card);
    return Move::to(card, position.pile_of(top_card_named(to, position)).value_or(Pile{}));
}

std::string why_illegal(Move move, const Position& position) {
    if (move.kind == Move::Kind::redeal) return "no redeal is left";
    if (move.kind == Move::Kind::to_foundation) {
        return fmt::format("{} cannot follow {} on the foundation", to_text(move.card),
                           to_text(position.foundation_top(move.card.suit())));
    }
    const Build build = position.rules().build;
    return fmt::format("{} cannot go on {}: piles build {} in suit, one rank at a time", to_text(move.card),
                       to_text(position.cards(move.pile).back()),
                       build == Build::both   ? "up or down"
                       : build == Build::down ? "down"
                                              : "up");
}

Move legal_move(const tabletop::TypedMove& typed, const Position& position) {
    const bool is_redeal = typed.from == "redeal" || typed.from == "r";
    if (!is_redeal && typed.to.empty()) throw InputError("write a move as 7H-8H, 2S-F, KD-P3 or redeal");
    const Move move = is_redeal ? Move::redeal() : move_named(typed.from, typed.to, position);
    if (!position.allows(move)) throw InputError(why_illegal(move, position));
    return move;
}

}  // namespace

std::string to_text(Pile pile) {
    return fmt::format("P{}", index_of(pile) + 1);
}

std::string to_text(Move move, const Position& position) {
    if (move.kind == Move::Kind::redeal) return "redeal";
    if (move.kind == Move::Kind::to_foundation) return to_text(move.card) + "-F";
    const auto cards = position.cards(move.pile);
    return to_text(move.card) + '-' + (cards.empty() ? to_text(move.pile) : to_text(cards.back()));
}

Move move_spelt(std::string_view text, const Position& position) {
    return legal_move(tabletop::TypedMove::of(text), position);
}

std::vector<GivenMove> play_moves(Position& position, std::string_view text,
                                  std::optional<tabletop::Notation> /*notation*/) {
    return tabletop::play_typed_moves(text, [&](const tabletop::TypedMove& typed) {
        const Position before = position;
        std::vector<Move> moves;
        if (typed.from == tabletop::finish_word) {
            position.play_off_all(&moves);
            if (!position.is_won()) throw InputError("the cards cannot all go straight to the foundations");
        } else {
            position.play(moves.emplace_back(legal_move(typed, position)));
        }
        return tabletop::move_texts(before, moves);
    });
}

}  // namespace patience::indefatigable
