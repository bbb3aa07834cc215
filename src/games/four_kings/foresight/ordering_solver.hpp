#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "core/bytes.hpp"
#include "core/verdict.hpp"
#include "games/four_kings/foresight/known_losses.hpp"

namespace patience::four_kings {

struct OrderingAnswers {
    struct Entry {
        Verdict verdict = Verdict::unknown;
        std::uint32_t witness = 0;  ///< Into `witnesses`, if won.
        std::uint64_t nodes = 0;    ///< None for a loss, or if an earlier ordering settled this one.

        bool operator==(const Entry&) const = default;
    };

    std::vector<Entry> entries;
    std::vector<Bytes> witnesses;
};

/// Decides orderings of a position's residue. It searches only those that no earlier pattern fits, so it is quickest
/// when neighbours in the list are alike.
class OrderingSolver {
public:
    /// All the orderings that it is given should begin with the same `fixed` cards.
    OrderingSolver(const Position& position, std::size_t fixed, std::uint64_t nodes_each, std::stop_token stop = {},
                   std::uint64_t nodes_before_splitting = KnownLosses::usual_nodes_before_splitting);

    /// `orderings` holds `count` of them, ascending and end to end. Earlier calls change only its speed.
    OrderingAnswers solve(std::span<const Rank> orderings, std::size_t count);

private:
    Position position_;
    std::size_t fixed_;
    std::uint64_t nodes_each_;
    std::uint64_t nodes_before_splitting_;
    std::stop_token stop_;
    std::optional<KnownLosses> losses_;
};

}  // namespace patience::four_kings
