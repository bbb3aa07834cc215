#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/cards.hpp"

namespace patience {

/// A sweep's seeds have 64 bits, but PySolFC's numbers have up to 20 digits.
using Seed = __uint128_t;

/// Ways to turn a seed into a deck, specified in docs/shuffles.md. Published results cite them by name and
/// seed, so a shuffle never changes: a better one gets a new name.
enum class Shuffle : std::uint8_t {
    politaire,    ///< Jan Wolter's, on David Bau's seedrandom 2.0 (RC4). Seeds such as 1, 11 and 111 give one deck.
    splitmix_v1,  ///< Counter-based, unbiased and fast: for new studies.
    solvitaire,   ///< Blake and Gent's.
    microsoft,    ///< Microsoft FreeCell's, with FreeCell Pro's numbers beyond 2^31.
    pysolfc,      ///< PySolFC's: Microsoft's generator below 32000, and Python's from there on.
};

/// In the order of the enum.
const std::vector<std::string>& shuffle_names();
std::string_view name_of(Shuffle shuffle);

/// Most deal the piles by rows; the others, one pile after another.
constexpr bool deals_by_rows(Shuffle shuffle) {
    return shuffle != Shuffle::politaire && shuffle != Shuffle::splitmix_v1;
}

/// Added to a seed of `Shuffle::pysolfc` that is written as "ms123", and so asks for Microsoft's generator.
inline constexpr Seed microsoft_prefix = Seed{1} << 127;

/// Without `microsoft_prefix`.
Seed last_seed_of(Shuffle shuffle);
/// A whole number, or one of PySolFC's as it shows them: "#1234-5678-9012-3456-7890" or "ms123".
Seed parse_seed(std::string_view text);
std::string seed_text(Seed seed);

/// Some packs with the ranks from the Ace up. In every shuffle, the last card is the first to be dealt.
std::vector<Card> shuffled_cards(Shuffle shuffle, Seed seed, int ranks, int packs);

/// What shuffles the redeals of a seed's game. PySolFC goes on with the generator of its deal.
struct RedealSeed {
    bool is_pysolfc = false;
    Seed seed = 0;
    int drawn = 0;  ///< The random numbers that have been used.

    /// Which of so many gathered cards is dealt first, second and so on. It uses one number fewer than there are cards.
    std::vector<int> shuffle(int cards);
    bool operator==(const RedealSeed&) const = default;
};

using Deck = std::array<Card, deck_size>;

Deck shuffled_deck(Shuffle shuffle, Seed seed);

/// One deck for each seed. Faster than one at a time, as the generators of several seeds run side by side.
std::vector<Deck> shuffled_decks(Shuffle shuffle, std::span<const std::uint64_t> seeds);

/// The first `count` random numbers that Politaire draws for a seed, each in [0, 1).
std::vector<double> politaire_numbers(std::uint64_t seed, std::size_t count);

}  // namespace patience
