#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/cards.hpp"

namespace patience::four_kings {

/// Some of a block's orderings, one bit each.
class Lanes {
public:
    static constexpr int count = 256;

    static Lanes first(int lanes) {
        Lanes set;
        for (int lane = 0; lane < lanes; ++lane) set.insert(lane);
        return set;
    }

    void insert(int lane) { words_[lane / 64] |= std::uint64_t{1} << lane % 64; }
    bool contains(int lane) const { return (words_[lane / 64] >> lane % 64 & 1) != 0; }
    bool is_empty() const { return (words_[0] | words_[1] | words_[2] | words_[3]) == 0; }

    int size() const {
        int lanes = 0;
        for (const std::uint64_t word : words_) lanes += std::popcount(word);
        return lanes;
    }

    /// The set must not be empty.
    int lowest() const {
        int word = 0;
        while (words_[word] == 0) ++word;
        return 64 * word + std::countr_zero(words_[word]);
    }

    void for_each(const auto& visit) const {
        for (int word = 0; word < word_count; ++word) {
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1)
                visit(64 * word + std::countr_zero(bits));
        }
    }

    Lanes operator|(const Lanes& other) const {
        return combined(other, [](auto a, auto b) { return a | b; });
    }
    Lanes operator&(const Lanes& other) const {
        return combined(other, [](auto a, auto b) { return a & b; });
    }
    Lanes operator-(const Lanes& other) const {
        return combined(other, [](auto a, auto b) { return a & ~b; });
    }

private:
    static constexpr int word_count = count / 64;

    Lanes combined(const Lanes& other, auto operation) const {
        Lanes result;
        for (int word = 0; word < word_count; ++word) result.words_[word] = operation(words_[word], other.words_[word]);
        return result;
    }

    alignas(16) std::array<std::uint64_t, word_count> words_{};
};

/// A card of the residue that can be followed from one ordering to another, such as "the second Queen to be turned".
/// The tags of a residue count from 0, by rank and then by turn.
using Tag = std::uint8_t;

/// Up to 256 orderings of one residue, turned on their side: for each two cards, the orderings in which the one comes
/// before the other. A question about the order of some cards is then answered for all of them at once.
class OrderingBlock {
public:
    /// `residue` is in any order.
    explicit OrderingBlock(std::span<const Rank> residue);

    /// `orderings` holds `count` orderings, end to end.
    void load(std::span<const Rank> orderings, int count);

    const Lanes& before(Tag earlier, Tag later) const { return before_[earlier * length_ + later]; }
    /// The tag of each card of an ordering.
    std::vector<Tag> tags_of(std::span<const Rank> ordering) const;

private:
    std::size_t length_;
    std::array<Tag, rank_count + 1> first_tag_{};
    std::vector<Lanes> before_;
    std::vector<Lanes> placed_;  ///< By place in the stock, then by tag.
    std::vector<Lanes> seen_;
};

}  // namespace patience::four_kings
