#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/rank_counts.hpp"
#include "games/four_kings/rules/losing_pattern.hpp"

namespace patience::four_kings {

/// Some of a block's orderings, one bit each.
class Lanes {
public:
    static constexpr int count = 256;

    static Lanes first(int lanes) {
        Lanes set;
        for (int word = 0; word < lanes / 64; ++word) set.insert(word, ~std::uint64_t{0});
        if (lanes % 64 != 0) set.insert(lanes / 64, (std::uint64_t{1} << lanes % 64) - 1);
        return set;
    }

    /// The lanes in which one row of `count` numbers is below the other.
    static Lanes where_less(const std::int8_t* these, const std::int8_t* those);

    void insert(int lane) { insert(lane / 64, std::uint64_t{1} << lane % 64); }
    bool contains(int lane) const { return (bits_of(lane / 64) >> lane % 64 & 1) != 0; }
    bool is_empty() const {
        const Half either = halves_[0] | halves_[1];
        return (either[0] | either[1]) == 0;
    }

    bool operator==(const Lanes& other) const { return ((*this - other) | (other - *this)).is_empty(); }

    int size() const {
        int lanes = 0;
        for (int word = 0; word < word_count; ++word) lanes += std::popcount(bits_of(word));
        return lanes;
    }

    /// The set must not be empty.
    int lowest() const {
        int word = 0;
        while (bits_of(word) == 0) ++word;
        return 64 * word + std::countr_zero(bits_of(word));
    }

    void for_each(const auto& visit) const {
        for (int word = 0; word < word_count; ++word) {
            for (std::uint64_t bits = bits_of(word); bits != 0; bits &= bits - 1)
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
    /// Given plain words, the compiler works on one at a time.
    using Half = std::uint64_t __attribute__((vector_size(16)));
    static constexpr int word_count = count / 64;

    std::uint64_t bits_of(int word) const { return halves_[word / 2][word % 2]; }
    void insert(int word, std::uint64_t bits) { halves_[word / 2][word % 2] |= bits; }

    Lanes combined(const Lanes& other, auto operation) const {
        Lanes result;
        result.halves_ = {operation(halves_[0], other.halves_[0]), operation(halves_[1], other.halves_[1])};
        return result;
    }

    std::array<Half, 2> halves_{};
};

/// Some pairs of tags, each "this one before that". In a long residue, two pairs may share a bit.
using Pairs = Lanes;

/// Up to 256 orderings of one residue, turned on their side: for each two cards, the orderings in which the one comes
/// before the other. A question about the order of some cards is then answered for all of them at once.
class OrderingBlock {
public:
    /// `residue` is in any order.
    explicit OrderingBlock(std::span<const Rank> residue);

    /// `orderings` holds `count` orderings, in ascending order and end to end.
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
    Tag next_tag(Rank rank, RankCounts& seen) const {
        seen.add(rank);
        return first_tag_[value_of(rank)] + seen[rank] - 1;
    }

    std::size_t length_;
    std::array<Tag, rank_count + 1> first_tag_{};
    std::vector<Lanes> before_;
    Pairs possible_;
    Pairs possible_for_a_while_;
    std::vector<std::int8_t> places_;  ///< In the stock: by tag, then by lane.
};

}  // namespace patience::four_kings
