#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/cards.hpp"

namespace patience {

/// Ways to turn a 64-bit seed into a deck, specified in docs/shuffles.md. Published results cite them by name and
/// seed, so a shuffle never changes: a better one gets a new name.
enum class Shuffle : std::uint8_t {
    politaire,    ///< Jan Wolter's, on David Bau's seedrandom 2.0 (RC4). Seeds such as 1, 11 and 111 give one deck.
    splitmix_v1,  ///< Counter-based, unbiased and fast: for new studies.
    solvitaire,   ///< Blake and Gent's.
    microsoft,    ///< Microsoft FreeCell's, with FreeCell Pro's numbers beyond 2^31.
};

/// In the order of the enum.
const std::vector<std::string>& shuffle_names();
std::string_view name_of(Shuffle shuffle);

/// Solvitaire and Microsoft deal the piles by rows; the others, one pile after another.
constexpr bool deals_by_rows(Shuffle shuffle) {
    return shuffle == Shuffle::solvitaire || shuffle == Shuffle::microsoft;
}

std::uint64_t last_seed_of(Shuffle shuffle);

/// Some packs with the ranks from the Ace up. In every shuffle, the last card is the first to be dealt.
std::vector<Card> shuffled_cards(Shuffle shuffle, std::uint64_t seed, int ranks, int packs);

using Deck = std::array<Card, deck_size>;

Deck shuffled_deck(Shuffle shuffle, std::uint64_t seed);

/// One deck for each seed. Faster than one at a time, as the generators of several seeds run side by side.
std::vector<Deck> shuffled_decks(Shuffle shuffle, std::span<const std::uint64_t> seeds);

/// The first `count` random numbers that Politaire draws for a seed, each in [0, 1).
std::vector<double> politaire_numbers(std::uint64_t seed, std::size_t count);

}  // namespace patience
