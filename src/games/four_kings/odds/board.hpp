#pragma once

// The compact position that the expectimax search copies at every move.

#include <array>
#include <bit>
#include <cstdint>

#include "core/hash.hpp"
#include "core/rank_counts.hpp"
#include "games/four_kings/rules/rules.hpp"

namespace patience::four_kings::odds {

/// A card that is not yet on a goal, or the floor of a pile. The residue is numbered first, by rank, and then each
/// pile from below. A card keeps its number throughout one search.
using CardId = std::uint8_t;

inline constexpr CardId first_floor = deck_size;
inline constexpr Rank no_rank{};
inline constexpr std::uint8_t any_goal = 0xF;

constexpr bool is_floor(CardId card) {
    return card >= first_floor;
}

class Board {
public:
    Fingerprint key;
    RankCounts residue;
    RankCounts piled;
    std::array<CardId, most_work_piles> top{};

    Board() {
        for (int goal = 0; goal < goal_count; ++goal) wanting_ |= wanting_bit(goal);
    }

    /// The rank that a goal takes next; `no_rank` once it is full.
    Rank wanted(int goal) const { return wanted_at[goal][height_[goal]]; }
    /// Bit g is set if goal g takes the rank next.
    unsigned goals_wanting(Rank rank) const { return wanting_ >> (goal_count * value_of(rank)) & any_goal; }

    /// Adds a card to a goal, and returns its height before.
    int raise(int goal) {
        wanting_ ^= wanting_bit(goal);
        const int before = height_[goal]++;
        wanting_ ^= wanting_bit(goal);
        return before;
    }

private:
    std::uint64_t wanting_bit(int goal) const {
        return std::uint64_t{1} << (goal_count * value_of(wanted(goal)) + goal);
    }

    std::array<std::uint8_t, goal_count> height_{};
    std::uint64_t wanting_ = 0;

    static constexpr auto wanted_at = [] {
        std::array<std::array<Rank, rank_count + 1>, goal_count> ranks{};
        for (const Goal goal : all_goals) {
            for (int cards = 0; cards < rank_count; ++cards) ranks[index_of(goal)][cards] = rank_wanted(goal, cards);
        }
        return ranks;
    }();
};

/// A card that has just been turned. It can be any of the holes of its rank, so a selection of plans that follows it
/// has a run of words for each of those.
struct Arrival {
    CardId first_copy;
    int copies;

    CardId card() const { return static_cast<CardId>(first_copy + copies - 1); }
    /// The hole that `card` stands for, if the turned card is the given copy: that one and the highest change places.
    CardId hole_for(CardId other, int copy) const {
        const auto taken = static_cast<CardId>(first_copy + copy);
        return other == card() ? taken : other == taken ? card() : other;
    }
};

/// What the boards of one search share: each card's rank and what it lies on. Piles are linked lists, so a board
/// needs only their tops. A board stays valid until one of its piled cards is turned again on another board.
///
/// Kings at the bottom of a pile are left out: nothing waits for them, and they can always go last.
class Layout {
public:
    explicit Layout(const Position& position);

    const Board& start() const { return start_; }
    int pile_count() const { return pile_count_; }
    bool holds_turned_card() const { return holds_turned_card_; }
    bool has_stipulated_pile(Rank rank) const { return std::popcount(piles_for(rank)) < pile_count_; }

    Rank rank(CardId card) const { return cards_[card].rank; }
    /// The `copy`th card of a rank in the residue. The highest copy is turned first.
    CardId residue_card(Rank rank, int copy) const { return static_cast<CardId>(first_copy_[value_of(rank)] + copy); }
    Arrival arrival(const Board& board, Rank rank) const { return {residue_card(rank, 0), board.residue[rank]}; }
    /// Bit p is set if a turned card of this rank may go on pile p.
    unsigned piles_for(Rank rank) const { return piles_for_[value_of(rank)]; }
    CardId below(CardId card) const { return cards_[card].below; }
    bool is_unrestricted(CardId card) const { return cards_[card].goals == any_goal; }

    /// Bit g is set if the pile's top card can go to goal g now.
    unsigned goals_ready(const Board& board, int pile) const {
        const Entry& card = cards_[board.top[pile]];
        return board.goals_wanting(card.rank) & card.goals;
    }

    /// Moves a pile's top card to a goal.
    [[gnu::always_inline]] void build(Board& board, int pile, int goal) const {
        const Entry& card = cards_[board.top[pile]];
        board.key = board.key - card.key + cards_[card.below].key + goal_key(goal, board.raise(goal));
        board.top[pile] = card.below;
        board.piled.remove(card.rank);
    }

    /// Moves a card of the residue straight to a goal.
    static void build_from_residue(Board& board, int goal) {
        const Rank rank = board.wanted(goal);
        board.key = board.key - residue_key(rank) + goal_key(goal, board.raise(goal));
        board.residue.remove(rank);
    }

    /// Turns a card onto a pile.
    [[gnu::always_inline]] void cover(Board& board, Rank rank, int pile) {
        board.residue.remove(rank);
        board.key = board.key - residue_key(rank);
        stack(board, pile, residue_card(rank, board.residue[rank]), any_goal);
    }

    /// Makes a board valid again on which `card` lies on `below`.
    void restore(CardId card, CardId below) { link(card, below, any_goal); }

    /// Calls `look` with a board on which the pile's top card may not go to `goal`.
    template <typename Look>
    auto with_goal_barred(Board board, int pile, int goal, Look&& look) {
        const CardId card = board.top[pile];
        const Entry original = cards_[card];
        link(card, original.below, original.goals & ~(1U << goal));
        board.key = board.key - original.key + cards_[card].key;
        const auto result = look(board);
        cards_[card] = original;
        return result;
    }

private:
    struct Entry {
        Fingerprint key;  ///< Of the pile from its floor up to this card.
        Rank rank = no_rank;
        CardId below = 0;
        std::uint8_t goals = 0;  ///< Bit g is set if it may go to goal g.
    };

    /// Saved progress names positions by these fingerprints, so they must never change.
    static constexpr Fingerprint scramble(Fingerprint key, std::uint64_t salt) {
        return {mix_bits(key.low + salt * 0x9E3779B97F4A7C15), mix_bits(key.high ^ salt * 0xD1B54A32D192ED03)};
    }
    static Fingerprint goal_key(int goal, int height) { return constant_keys[16 * goal + height]; }
    static Fingerprint residue_key(Rank rank) { return constant_keys[16 * goal_count + value_of(rank)]; }
    static const std::array<Fingerprint, 16 * (goal_count + 1)> constant_keys;

    void link(CardId card, CardId below, unsigned goals) {
        Entry& entry = cards_[card];
        entry.below = below;
        entry.goals = static_cast<std::uint8_t>(goals);
        entry.key = scramble(cards_[below].key, 16 * goals + value_of(entry.rank));
    }

    void stack(Board& board, int pile, CardId card, unsigned goals) {
        link(card, board.top[pile], goals);
        board.key = board.key - cards_[board.top[pile]].key + cards_[card].key;
        board.top[pile] = card;
        board.piled.add(cards_[card].rank);
    }

    std::array<Entry, deck_size + most_work_piles> cards_{};
    std::array<CardId, rank_count + 1> first_copy_{};
    std::array<std::uint16_t, rank_count + 1> piles_for_{};
    Board start_;
    int pile_count_;
    bool holds_turned_card_;
};

}  // namespace patience::four_kings::odds
