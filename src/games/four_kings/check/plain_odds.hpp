#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "core/budget.hpp"
#include "games/four_kings/rules/rules.hpp"

namespace patience::four_kings {

/// Expectimax by the plain rules, on whole positions, for those that follow from one position. It passes over a move
/// only once that is shown to be no better than another, or to leave a table that cannot be cleared.
class PlainOdds {
public:
    static constexpr std::uint64_t bytes_per_node = 160;

    explicit PlainOdds(Budget& budget) : budget_(budget) {}

    /// The orderings that best play loses, where a card may have been revealed; nothing if the budget runs out. The
    /// residue has at most 20 cards.
    std::optional<std::uint64_t> loss(const Position& position);

private:
    struct Known {
        std::uint64_t least = 0;
        bool is_exact = false;
    };

    /// These give the loss, or `cap` if that is less.
    std::uint64_t capped_loss(const Position& position, std::uint64_t cap);
    std::uint64_t capped_loss_on_turning(const Position& position, std::uint64_t cap);
    bool can_win_some_ordering(const Position& position);

    Budget& budget_;
    std::unordered_map<std::string, Known> losses_;
    std::unordered_map<std::string, bool> can_win_;
};

}  // namespace patience::four_kings
