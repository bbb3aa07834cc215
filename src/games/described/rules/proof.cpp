#include "games/described/rules/proof.hpp"

#include <algorithm>

namespace patience::described {
namespace {

constexpr std::size_t bytes_of_card_set = 7;

void require_of_proof(bool holds, const char* cause) {
    if (!holds) throw Failure(cause);
}

}  // namespace

std::vector<std::string> Lemmas::names() const {
    constexpr std::array<const char*, count> all{"pile order", "alike cards",   "suitless cards", "stock in one move",
                                                 "safe moves", "waiting cards", "dead ends",      "loose cards"};
    std::vector<std::string> names;
    for (int lemma = 0; lemma < count; ++lemma) {
        if (has(static_cast<Lemma>(lemma))) names.emplace_back(all[lemma]);
    }
    return names;
}

const std::vector<std::string>& proof_kind_names() {
    static const std::vector<std::string> names{"blocking set", "easier game", "real game"};
    return names;
}

Bytes encode_proof(const Proof& proof) {
    ByteWriter writer;
    writer.put(proof.kind);
    if (proof.kind == Proof::Kind::blocking_set) {
        for (const Card card : proof.stuck) writer.put<std::uint8_t>(card.index());
        return writer.take();
    }
    writer.put<std::uint16_t>(proof.lemmas.bits());
    if (proof.kind == Proof::Kind::easier_game) {
        writer.put<std::uint8_t>(proof.stock_in_order).put<std::uint8_t>(proof.heights_are_free ? 1 : 0);
        for (std::size_t byte = 0; byte < bytes_of_card_set && proof.need_no_room.any(); ++byte)
            writer.put<std::uint8_t>(proof.need_no_room.to_ullong() >> 8 * byte);
    } else if (proof.lemmas.has(Lemma::suitless_cards)) {
        for (const int cards : proof.suited) writer.put<std::uint8_t>(cards);
    }
    return writer.take();
}

Proof decode_proof(ByteView bytes) {
    ByteReader reader(bytes);
    const auto next = [&](int most, const char* cause) {
        require_of_proof(!reader.at_end(), "it ends too soon");
        const int byte = reader.get<std::uint8_t>();
        require_of_proof(byte <= most, cause);
        return byte;
    };
    Proof proof{static_cast<Proof::Kind>(next(static_cast<int>(Proof::Kind::real_game), "it is of no known kind"))};
    if (proof.kind == Proof::Kind::blocking_set) {
        do {
            const Card card = Card::at(next(deck_size - 1, "it names a card that does not exist"));
            require_of_proof(std::ranges::count(proof.stuck, card) == 0, "it names a card twice");
            proof.stuck.push_back(card);
        } while (!reader.at_end());
        return proof;
    }
    proof.lemmas = Lemmas(next(0xFF, ""));
    next(0, "it names a lemma that this version does not know");
    if (proof.kind == Proof::Kind::easier_game) {
        proof.stock_in_order = next(deck_size, "its stock is larger than the deck");
        proof.heights_are_free = next(1, "its byte for free heights is neither 0 nor 1") == 1;
        std::uint64_t cards = 0;
        for (std::size_t byte = 0, size = reader.at_end() ? 0 : bytes_of_card_set; byte < size; ++byte)
            cards |= static_cast<std::uint64_t>(next(0xFF, "")) << 8 * byte;
        require_of_proof(cards >> deck_size == 0, "it names a card that does not exist");
        proof.need_no_room = cards;
    } else if (proof.lemmas.has(Lemma::suitless_cards)) {
        for (int& cards : proof.suited) cards = next(rank_count, "it gives a suit more than 13 cards");
    }
    require_of_proof(reader.at_end(), "it has bytes left over");
    return proof;
}

}  // namespace patience::described
