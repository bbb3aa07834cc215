#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.hpp"
#include "core/cards.hpp"

namespace patience::described {

/// The ways in which the prover may shorten its work. docs/proofs.md has the argument for each.
enum class Lemma {
    pile_order,
    alike_cards,
    suitless_cards,
    stock_in_one_move,
    safe_moves,
    waiting_cards,
    dead_ends,
    loose_cards
};

class Lemmas {
public:
    static constexpr int count = 8;

    explicit Lemmas(unsigned bits = 0) : bits_(bits) {}

    bool has(Lemma lemma) const { return (bits_ >> static_cast<int>(lemma) & 1) != 0; }
    Lemmas& add(Lemma lemma, bool is_wanted = true) {
        bits_ |= (is_wanted ? 1U : 0U) << static_cast<int>(lemma);
        return *this;
    }
    unsigned bits() const { return bits_; }
    std::vector<std::string> names() const;
    bool operator==(const Lemmas&) const = default;

private:
    unsigned bits_;
};

/// Why a position is lost: the few choices from which the prover can make the whole argument again.
struct Proof {
    enum class Kind : std::uint8_t { blocking_set, easier_game, real_game };

    Kind kind = Kind::real_game;
    /// Each is a permission, which the prover takes up only if it finds that the lemma's conditions hold.
    Lemmas lemmas{};

    /// A blocking set's: cards that never leave their places.
    std::vector<Card> stuck{};

    // An easier game's.
    int stock_in_order = 0;
    bool heights_are_free = false;
    std::bitset<deck_size> need_no_room{};  ///< By `Card::index`.

    /// With `Lemma::suitless_cards`: by suit, the number of cards from the foundation's first that keep their suit.
    std::array<int, suit_count> suited{};

    bool operator==(const Proof&) const = default;
};

/// In the order of `Proof::Kind`.
const std::vector<std::string>& proof_kind_names();

/// docs/proofs.md gives the bytes.
Bytes encode_proof(const Proof& proof);
/// They may be any bytes. It throws a Failure that says what is wrong with them.
Proof decode_proof(ByteView bytes);

}  // namespace patience::described
