#include "core/shuffle.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <iterator>
#include <numeric>
#include <random>
#include <utility>

#include <fmt/format.h>

#include "core/hash.hpp"
#include "core/numbers.hpp"
#include "core/random.hpp"
#include "core/text.hpp"

namespace patience {
namespace {

/// For each position from 1 up, swaps it with the one that `pick(position + 1)` gives.
template <typename Cards, typename Pick>
Cards fisher_yates(Cards cards, Pick&& pick) {
    for (int index = 1; index < std::ssize(cards); ++index) std::swap(cards[index], cards[pick(index + 1)]);
    return cards;
}

constexpr Deck new_deck = [] {
    Deck deck;
    for (int index = 0; index < deck_size; ++index) deck[index] = Card::at(index);
    return deck;
}();

/// By rank, and within a rank in the order of `suits`.
std::vector<Card> packs_by_rank(int ranks, int packs, const std::array<Suit, suit_count>& suits) {
    std::vector<Card> cards;
    cards.reserve(packs * ranks * suit_count);
    for (int index = 0; index < packs * ranks * suit_count; ++index)
        cards.emplace_back(rank_of_value(index / suit_count % ranks + 1), suits[index % suit_count]);
    return cards;
}

std::vector<Card> solvitaire_cards(std::uint64_t seed, int ranks, int packs) {
    std::vector<Card> cards = packs_by_rank(ranks, packs, {Suit::clubs, Suit::hearts, Suit::spades, Suit::diamonds});
    std::mt19937 generator(static_cast<std::uint32_t>(seed));
    for (std::size_t last = cards.size() - 1; last > 0; --last) {
        const std::uint64_t bucket = (std::uint64_t{1} << 32) / (last + 1);
        std::uint64_t pick = generator() / bucket;
        while (pick > last) pick = generator() / bucket;
        std::swap(cards[last], cards[pick]);
    }
    return cards;
}

constexpr std::array microsoft_suits{Suit::clubs, Suit::diamonds, Suit::hearts, Suit::spades};

template <typename Cards>
Cards microsoft_shuffled(Cards cards, std::uint64_t seed, int skipped = 0) {
    auto state = static_cast<std::uint32_t>(seed);
    const auto step = [&] { state = state * 214013 + 2531011; };
    for (; skipped > 0; --skipped) step();
    for (std::size_t left = cards.size(); left > 0; --left) {
        step();
        const std::uint32_t drawn = seed >> 32 != 0   ? (state >> 16) + 1
                                    : seed >> 31 != 0 ? state >> 16 | 0x8000
                                                      : state >> 16 & 0x7FFF;
        std::swap(cards[drawn % left], cards[left - 1]);
    }
    return cards;
}

/// Fills MT19937's state as Python's `random.seed` does for a whole number: by the authors' `init_by_array`.
struct PythonSeeding {
    using result_type = std::uint32_t;

    Seed seed;

    void generate(std::uint32_t* state, const std::uint32_t* end) const {
        const auto size = static_cast<std::uint32_t>(end - state);
        std::uint32_t words = 1;
        while (words < 4 && seed >> 32 * words != 0) ++words;
        const auto spread = [&](std::uint32_t at) { return state[at - 1] ^ state[at - 1] >> 30; };
        state[0] = 19'650'218;
        for (std::uint32_t at = 1; at < size; ++at) state[at] = 1'812'433'253 * spread(at) + at;
        for (std::uint32_t round = 0, at = 1; round < 2 * size - 1; ++round) {
            const std::uint32_t word = round % words;
            state[at] = round < size ? (state[at] ^ spread(at) * 1'664'525) +
                                           static_cast<std::uint32_t>(seed >> 32 * word) + word
                                     : (state[at] ^ spread(at) * 1'566'083'941) - at;
            if (++at < size) continue;
            state[0] = state[size - 1];
            at = 1;
        }
        state[0] = 0x8000'0000;
    }
};

bool is_microsofts(Seed of_pysolfc) {
    constexpr Seed first_of_python = 32'000;
    return of_pysolfc < first_of_python || of_pysolfc >= microsoft_prefix;
}

template <typename Cards>
Cards pysolfc_shuffled(Cards cards, Seed seed, int skipped = 0) {
    if (is_microsofts(seed)) return microsoft_shuffled(std::move(cards), static_cast<std::uint64_t>(seed), skipped);
    PythonSeeding seeding{seed};
    std::mt19937 generator(seeding);
    generator.discard(2ULL * skipped);
    for (std::size_t left = cards.size(); left > 1; --left) {
        const std::uint64_t high = generator() >> 5;
        const double share = static_cast<double>(high << 26 | generator() >> 6) * 0x1p-53;
        std::swap(cards[left - 1], cards[static_cast<std::size_t>(share * static_cast<double>(left))]);
    }
    return cards;
}

std::vector<Card> pysolfc_cards(Seed seed, int ranks, int packs) {
    std::vector<Card> cards;
    for (int index = 0; index < packs * suit_count * ranks; ++index) {
        constexpr std::array suits{Suit::clubs, Suit::spades, Suit::hearts, Suit::diamonds};
        cards.emplace_back(rank_of_value(index % ranks + 1), suits[index / ranks % suit_count]);
    }
    if (is_microsofts(seed) && cards.size() == deck_size) cards = packs_by_rank(ranks, packs, microsoft_suits);
    return pysolfc_shuffled(std::move(cards), seed);
}

template <typename Cards>
Cards splitmix_shuffled(Cards cards, std::uint64_t seed) {
    constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15;
    std::uint64_t counter = mix_bits(seed);
    return fisher_yates(std::move(cards), [&](std::uint32_t choices) {
        // Lemire's method: rejecting 2^32 mod `choices` of the draws leaves each choice equally many.
        for (;;) {
            counter += golden_gamma;
            const std::uint64_t product = (mix_bits(counter) >> 32) * choices;
            const auto low = static_cast<std::uint32_t>(product);
            if (low >= choices || low >= (0U - choices) % choices) return product >> 32;
        }
    });
}

/// seedrandom 2.0 for several seeds at once. Each step of RC4 waits for the one before it, so a single stream leaves
/// the processor mostly idle; the lanes fill those gaps.
template <std::size_t Lanes>
class SeedRandom {
public:
    explicit SeedRandom(std::span<const std::uint64_t, Lanes> seeds) {
        // A lane's buffer holds its key until the key is used up.
        for (std::size_t lane = 0; lane < Lanes; ++lane) {
            std::iota(state_[lane].begin(), state_[lane].end(), 0U);
            repeat_key(seeds[lane], buffer_[lane]);
        }
        std::array<std::uint8_t, Lanes> j{};
        for (std::size_t i = 0; i < state_size; ++i) {
#pragma GCC unroll 8
            for (std::size_t lane = 0; lane < Lanes; ++lane) exchange(state_[lane], i, j[lane], buffer_[lane][i]);
        }
        j = {};
        for (std::size_t step = 1; step <= dropped; ++step) {
#pragma GCC unroll 8
            for (std::size_t lane = 0; lane < Lanes; ++lane) exchange(state_[lane], step % state_size, j[lane]);
        }
        for (std::size_t step = 1; step <= buffered; ++step) {
#pragma GCC unroll 8
            for (std::size_t lane = 0; lane < Lanes; ++lane) {
                buffer_[lane][step - 1] = state_[lane][exchange(state_[lane], step % state_size, j[lane])];
            }
        }
        j_ = j;
    }

    /// Takes seven bytes, and more until they hold 53 significant bits; those bits are the number. seedrandom does
    /// the same in doubles, where each step is exact.
    double next(std::size_t lane) {
        constexpr int significant_bits = 53;
        std::uint64_t bits = next_seven_bytes(lane);
        double unit = 0x1p-56;
        for (; bits >> (significant_bits - 1) == 0; unit *= 0x1p-8) bits = bits << 8 | next_byte(lane);
        const int excess = static_cast<int>(std::bit_width(bits)) - significant_bits;
        return static_cast<double>(static_cast<std::int64_t>(bits >> excess << excess)) * unit;
    }

    template <typename Cards>
    Cards shuffled(Cards cards, std::size_t lane) {
        return fisher_yates(std::move(cards), [&](int choices) { return static_cast<int>(choices * next(lane)); });
    }

private:
    static constexpr std::size_t state_size = 256;
    static constexpr std::size_t dropped = 256;
    /// What most decks need. A lane makes any further bytes alone.
    static constexpr std::size_t buffered = 7 * (deck_size - 1) + 5;
    using State = std::array<std::uint32_t, state_size>;
    using Buffer = std::array<std::uint8_t, buffered>;

    static void repeat_key(std::uint64_t seed, Buffer& key) {
        char* const digits = reinterpret_cast<char*>(key.data());
        std::size_t length = std::to_chars(digits, digits + state_size, seed).ptr - digits;
        for (; length < state_size; length *= 2) {
            std::memcpy(digits + length, digits, std::min(length, state_size - length));
        }
    }

    /// One step of RC4. Returns the place of the step's output.
    static std::uint8_t exchange(State& state, std::size_t i, std::uint8_t& j, std::uint8_t key = 0) {
        const std::uint32_t at_i = state[i];
        j += at_i + key;
        const std::uint32_t at_j = state[j];
        state[i] = at_j;
        state[j] = at_i;
        return at_i + at_j;
    }

    std::uint8_t next_byte(std::size_t lane) {
        const std::size_t step = ++taken_[lane];
        if (step <= buffered) return buffer_[lane][step - 1];
        return state_[lane][exchange(state_[lane], step % state_size, j_[lane])];
    }

    std::uint64_t next_seven_bytes(std::size_t lane) {
        std::uint64_t bits = 0;
        if (taken_[lane] + sizeof bits <= buffered) {
            std::memcpy(&bits, &buffer_[lane][taken_[lane]], sizeof bits);
            taken_[lane] += 7;
            return __builtin_bswap64(bits) >> 8;
        }
        for (int byte = 0; byte < 7; ++byte) bits = bits << 8 | next_byte(lane);
        return bits;
    }

    std::array<State, Lanes> state_;
    std::array<Buffer, Lanes> buffer_;
    std::array<std::uint8_t, Lanes> j_;
    std::array<std::size_t, Lanes> taken_{};
};

}  // namespace

const std::vector<std::string>& shuffle_names() {
    static const std::vector<std::string> names{"politaire", "splitmix-v1", "solvitaire", "microsoft", "pysolfc"};
    return names;
}

std::string_view name_of(Shuffle shuffle) {
    return shuffle_names()[static_cast<std::size_t>(shuffle)];
}

Seed last_seed_of(Shuffle shuffle) {
    if (shuffle == Shuffle::pysolfc) return Seed{10'000'000'000} * 10'000'000'000;
    const int bits = shuffle == Shuffle::solvitaire ? 31 : shuffle == Shuffle::microsoft ? 33 : 64;
    return ~std::uint64_t{0} >> (64 - bits);
}

Seed parse_seed(std::string_view text) {
    const std::string plain = to_lower(trim(text).substr(trim(text).starts_with('#') ? 1 : 0));
    if (plain.starts_with("ms")) return microsoft_prefix + parse_count(plain.substr(2));
    std::string digits = plain;
    std::erase_if(digits, [](char letter) { return letter == '-' || letter == '_'; });
    // A shorter number with one dash in it is more likely a range.
    const bool is_grouped = std::ranges::count(plain, '-') > 1 && !plain.starts_with('-');
    constexpr std::size_t longest = 30;
    const bool is_long = digits.size() >= 20 && plain.find('-') == std::string::npos;
    if (!is_digits(digits) || digits.size() > longest || !(is_grouped || is_long)) return parse_count(plain);
    Seed seed = 0;
    for (const char digit : digits) seed = 10 * seed + (digit - '0');
    return seed;
}

std::string seed_text(Seed seed) {
    return fmt::format("{}{}", seed >= microsoft_prefix ? "ms" : "", seed % microsoft_prefix);
}

std::vector<Card> shuffled_cards(Shuffle shuffle, Seed whole_seed, int ranks, int packs) {
    const auto seed = static_cast<std::uint64_t>(whole_seed);
    if (shuffle == Shuffle::pysolfc) return pysolfc_cards(whole_seed, ranks, packs);
    if (shuffle == Shuffle::solvitaire) return solvitaire_cards(seed, ranks, packs);
    if (shuffle == Shuffle::microsoft) return microsoft_shuffled(packs_by_rank(ranks, packs, microsoft_suits), seed);
    std::vector<Card> cards;
    for (int pack = 0; pack < packs; ++pack)
        std::ranges::copy_if(new_deck, std::back_inserter(cards),
                             [&](Card card) { return value_of(card.rank()) <= ranks; });
    return shuffle == Shuffle::politaire ? SeedRandom<1>(std::array{seed}).shuffled(cards, 0)
                                         : splitmix_shuffled(cards, seed);
}

std::vector<int> RedealSeed::shuffle(int cards) {
    std::vector<int> order(cards);
    std::iota(order.begin(), order.end(), 0);
    if (is_pysolfc) {
        order = pysolfc_shuffled(std::move(order), seed, drawn);
    } else {
        Random random(~static_cast<std::uint64_t>(seed));
        random.skip(drawn);
        random.shuffle(order);
    }
    drawn += std::max(cards - 1, 0);
    std::ranges::reverse(order);
    return order;
}

Deck shuffled_deck(Shuffle shuffle, Seed seed) {
    if (shuffle == Shuffle::splitmix_v1) return splitmix_shuffled(new_deck, static_cast<std::uint64_t>(seed));
    Deck deck;
    std::ranges::copy(shuffled_cards(shuffle, seed, rank_count, 1), deck.begin());
    return deck;
}

std::vector<Deck> shuffled_decks(Shuffle shuffle, std::span<const std::uint64_t> seeds) {
    constexpr std::size_t lanes = 4;
    std::vector<Deck> decks;
    decks.reserve(seeds.size());
    for (; shuffle == Shuffle::politaire && seeds.size() >= lanes; seeds = seeds.subspan(lanes)) {
        SeedRandom<lanes> random(seeds.first<lanes>());
        for (std::size_t lane = 0; lane < lanes; ++lane) decks.push_back(random.shuffled(new_deck, lane));
    }
    for (const std::uint64_t seed : seeds) decks.push_back(shuffled_deck(shuffle, seed));
    return decks;
}

std::vector<double> politaire_numbers(std::uint64_t seed, std::size_t count) {
    SeedRandom<1> random(std::array{seed});
    std::vector<double> numbers(count);
    for (double& number : numbers) number = random.next(0);
    return numbers;
}

}  // namespace patience
