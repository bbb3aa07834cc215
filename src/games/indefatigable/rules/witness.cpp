#include "games/indefatigable/rules/witness.hpp"

#include <algorithm>

namespace patience::indefatigable {
namespace {

/// Takes one move from the front of `rest`; nothing if the bytes name no move in this position.
std::optional<Move> take_move(const Position& position, ByteView& rest) {
    const auto take_byte = [&rest] {
        const std::uint8_t byte = rest.front();
        rest = rest.subspan(1);
        return byte;
    };
    constexpr std::uint8_t first_pile_byte = pile_byte(pile_at(0));
    std::uint8_t byte = take_byte();
    if (byte == redeal_byte) return Move::redeal();
    std::optional<Pile> pile;
    if (byte >= first_pile_byte) {
        pile = pile_at(byte - first_pile_byte);
        if (index_of(*pile) >= position.width() || !position.cards(*pile).empty() || rest.empty()) return std::nullopt;
        byte = take_byte();
        if (byte >= first_pile_byte || Destination(byte % 4) != Destination::empty_pile) return std::nullopt;
    }
    const Card card = Card::at(byte / 4);
    const auto destination = static_cast<Destination>(byte % 4);
    if (destination == Destination::foundation) return Move::off(card);
    if (destination != Destination::empty_pile) {
        const int beneath = card.index() + (destination == Destination::higher_card ? 1 : -1);
        if (beneath < 0 || beneath >= deck_size || !position.is_top(Card::at(beneath))) return std::nullopt;
        pile = position.pile_of(Card::at(beneath));
    } else if (!pile) {
        pile = position.first_empty_pile();
    }
    return pile ? std::optional(Move::to(card, *pile)) : std::nullopt;
}

}  // namespace

std::optional<int> replay_witness(Position position, ByteView witness, std::vector<Move>* moves) {
    const auto redeals = static_cast<int>(std::ranges::count(witness, redeal_byte));
    for (int redeals_to_come = redeals;;) {
        if (redeals_to_come == 0) position.play_off_all(moves);
        if (witness.empty()) return position.is_won() ? std::optional(redeals) : std::nullopt;
        const std::optional<Move> move = take_move(position, witness);
        if (!move || !position.allows(*move)) return std::nullopt;
        position.play(*move);
        if (moves != nullptr) moves->push_back(*move);
        if (move->kind == Move::Kind::redeal) --redeals_to_come;
    }
}

}  // namespace patience::indefatigable
