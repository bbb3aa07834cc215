#pragma once

// Expectimax by brute force over the plain rules, with no pruning at all.

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "games/four_kings/random_position.hpp"
#include "games/four_kings/rules/rules.hpp"

namespace patience::four_kings::sample {

inline std::vector<Rank> distinct_residue(const Position& position) {
    std::vector<Rank> ranks = position.residue();
    ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
    return ranks;
}

/// Serves the positions that follow from one position.
class OddsOracle {
public:
    /// The orderings lost by best play from here, where a card may have been revealed.
    std::uint64_t loss(const Position& position) {
        const auto [known, is_new] = losses_.try_emplace(key_of(position));
        if (!is_new) return known->second;
        std::uint64_t least = position.turned() ? ~std::uint64_t{0} : loss_on_turning(position);
        for (const Move move : moves_of(position)) {
            Position after = position;
            after.play(move);
            if (least > 0) least = std::min(least, loss(after));
        }
        return known->second = least;
    }

    std::uint64_t loss_on_turning(const Position& position) {
        if (position.residue_size() == 0) return position.is_won() ? 0 : 1;
        std::uint64_t sum = 0;
        for (const Rank card : distinct_residue(position)) {
            Position shown = position;
            shown.reveal(card);
            sum += loss(shown);
        }
        return sum;
    }

    /// The fewest moves to goals with which best play can reach the next turn of a card.
    int fewest_goal_moves(const Position& position) {
        const std::uint64_t least = loss(position);
        if (!position.turned() && loss_on_turning(position) == least) return 0;
        const auto [known, is_new] = fewest_.try_emplace(key_of(position), deck_size);
        for (const Move move : is_new ? moves_of(position) : std::vector<Move>()) {
            Position after = position;
            after.play(move);
            if (loss(after) > least) continue;
            known->second =
                std::min(known->second, fewest_goal_moves(after) + (move.kind == Move::Kind::turn_to_pile ? 0 : 1));
        }
        return known->second;
    }

private:
    static std::vector<Move> moves_of(const Position& position) {
        std::vector<Move> moves = position.goal_moves();
        if (const auto card = position.turned())
            std::ranges::copy(position.placements(*card), std::back_inserter(moves));
        return moves;
    }

    static std::string key_of(const Position& position) {
        return static_cast<char>(position.turned().value_or(Rank{})) + sample::table_key(position);
    }

    std::map<std::string, std::uint64_t> losses_;
    std::map<std::string, int> fewest_;
};

}  // namespace patience::four_kings::sample
