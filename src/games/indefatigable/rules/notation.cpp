#include "games/indefatigable/rules/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "core/error.hpp"
#include "core/text.hpp"

namespace patience::indefatigable {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, to_lower(word)) != words.end();
}

/// The cards and places of a line of moves, without what joins or numbers them.
std::vector<std::string> words_of_moves(std::string_view text) {
    std::string plain(text);
    for (const std::string_view joint : {"→", "–"}) {
        for (auto at = plain.find(joint); at != std::string::npos; at = plain.find(joint, at)) {
            plain.replace(at, joint.size(), joint.size(), ' ');
        }
    }
    std::vector<std::string> words;
    for (const std::string_view word : split_words(plain, " \t\r\n,;->\"'[]")) {
        const bool is_numbering =
            word.ends_with('.') && word.find_first_not_of("0123456789.") == std::string_view::npos;
        if (!is_numbering && !is_one_of(word, {"to", "on", "onto"})) words.emplace_back(word);
    }
    return words;
}

/// "P3" or "3"; nothing if the word is not of that form.
std::optional<Pile> pile_named(std::string_view word, const Position& position) {
    const std::string_view digits = word.substr(word.starts_with('P') || word.starts_with('p') ? 1 : 0);
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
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
    if (is_one_of(to, {"f", "foundation"})) return Move::off(card);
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

}  // namespace

std::string to_text(Pile pile) {
    return fmt::format("P{}", index_of(pile) + 1);
}

std::string to_text(const Position& position) {
    std::string text;
    for (int index = 0; index < position.width(); ++index) {
        const auto cards = position.cards(pile_at(index));
        text += index == 0 ? "" : " / ";
        text += cards.empty() ? "-" : to_text(cards);
    }
    return text;
}

std::string to_text(Move move, const Position& position) {
    if (move.kind == Move::Kind::redeal) return "redeal";
    if (move.kind == Move::Kind::to_foundation) return to_text(move.card) + "-F";
    const auto cards = position.cards(move.pile);
    return to_text(move.card) + '-' + (cards.empty() ? to_text(move.pile) : to_text(cards.back()));
}

std::string diagram(const Position& position) {
    std::string text = "Foundations:";
    for (int suit = 0; suit < suit_count; ++suit)
        text += ' ' + to_text(position.foundation_top(static_cast<Suit>(suit)));
    text += fmt::format("    Redeals left: {}\n", position.rules().redeals);
    const auto add_row = [&](const auto& cell_of) {
        std::string row;
        for (int index = 0; index < position.width(); ++index) row += fmt::format("{:<4}", cell_of(pile_at(index)));
        row.erase(row.find_last_not_of(' ') + 1);
        if (!row.empty()) text += row + '\n';
    };
    add_row([](Pile pile) { return to_text(pile); });
    for (std::size_t depth = 0; depth < cards_in_play; ++depth) {
        add_row([&](Pile pile) {
            const auto cards = position.cards(pile);
            return depth < cards.size() ? to_text(cards[depth]) : depth == 0 ? "-" : "";
        });
    }
    return text;
}

bool says_empty(std::string_view text) {
    return is_one_of(trim(text), {"empty", "(empty)", "none", "_", "."});
}

std::vector<Card> parse_pile(std::string_view text) {
    return says_empty(text) ? std::vector<Card>() : parse_cards(text);
}

std::vector<std::string> play_moves(Position& position, std::string_view text) {
    std::vector<std::string> made;
    const std::vector<std::string> words = words_of_moves(text);
    for (std::size_t at = 0, number = 1; at < words.size(); ++number) {
        const std::string& from = words[at++];
        const bool is_redeal = is_one_of(from, {"redeal", "r"});
        const std::string to = is_redeal || at == words.size() ? "" : words[at++];
        try {
            if (!is_redeal && to.empty()) throw InputError("write a move as 7H-8H, 2S-F, KD-P3 or redeal");
            const Move move = is_redeal ? Move::redeal() : move_named(from, to, position);
            if (!position.allows(move)) throw InputError(why_illegal(move, position));
            made.push_back(to_text(move, position));
            position.play(move);
        } catch (const InputError& error) {
            throw InputError(fmt::format("move {}, {}: {}", number,
                                         in_quotes(to.empty() ? from : fmt::format("{}-{}", from, to)), error.what()));
        }
    }
    return made;
}

}  // namespace patience::indefatigable
