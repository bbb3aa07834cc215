#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "games/four_kings/rules/losing_pattern.hpp"

namespace patience::four_kings {

/// Some of a block's orderings, one bit each.
class Lanes {
public:
    static constexpr int count = 256;

    static Lanes first(int lanes) {
        Lanes set;
        for (int word = 0; word < lanes / 64; ++word) set.words_[word] = ~std::uint64_t{0};
        if (lanes % 64 != 0) set.words_[lanes / 64] = (std::uint64_t{1} << lanes % 64) - 1;
        return set;
    }

    /// The lanes in which one row of `count` numbers is below the other.
    static Lanes where_less(const std::int8_t* these, const std::int8_t* those);

    void insert(int lane) { words_[lane / 64] |= std::uint64_t{1} << lane % 64; }
    bool contains(int lane) const { return (words_[lane / 64] >> lane % 64 & 1) != 0; }
    bool is_empty() const { return (words_[0] | words_[1] | words_[2] | words_[3]) == 0; }

    bool operator==(const Lanes&) const = default;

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

/// Some pairs of tags, each "this one before that". In a long residue, two pairs may share a bit.
using Pairs = Lanes;

/// Up to 256 orderings of one residue, turned on their side: for each two cards, the orderings in which the one comes
/// before the other. A question about the order of some cards is then answered for all of them at once.
class OrderingBlock {
public:
    /// `residue` is in any order.
    explicit OrderingBlock(std::span<const Rank> residue);

    /// `orderings` holds `count` orderings, end to end.
    void load(std::span<const Rank> orderings, int count);

    const Lanes& before(Tag earlier, Tag later) const { return before_[earlier * length_ + later]; }
    int pair(Tag earlier, Tag later) const { return static_cast<int>((earlier * length_ + later) % Pairs::count); }
    /// Those that hold in some ordering of the block.
    const Pairs& possible() const { return possible_; }
    /// More of them, which stay the same from block to block for as long as the first few cards do.
    const Pairs& possible_for_a_while() const { return possible_for_a_while_; }

    /// The tag of each card of an ordering.
    std::vector<Tag> tags_of(std::span<const Rank> ordering) const;

private:
    std::size_t length_;
    std::array<Tag, rank_count + 1> first_tag_{};
    std::vector<Lanes> before_;
    Pairs possible_;
    Pairs possible_for_a_while_;
    std::vector<std::int8_t> places_;  ///< In the stock: by tag, then by lane.
};

}  // namespace patience::four_kings
