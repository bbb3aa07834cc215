#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "core/bytes.hpp"
#include "core/verdict.hpp"
#include "games/four_kings/rules/rules.hpp"

namespace patience::four_kings {

struct OrderingAnswers {
    struct Entry {
        Verdict verdict = Verdict::unknown;
        std::uint32_t witness = 0;  ///< Into `witnesses`, if won.
        std::uint64_t nodes = 0;    ///< None, if an earlier ordering settled this one.
    };

    std::vector<Entry> entries;
    std::vector<Bytes> witnesses;
};

/// Decides `count` orderings of the position's residue, given end to end. It searches only those that no earlier
/// pattern fits, so it is quickest when neighbours in the list are alike.
OrderingAnswers solve_orderings(const Position& position, std::span<const Rank> orderings, std::size_t count,
                                std::uint64_t nodes_each, std::stop_token stop = {});

}  // namespace patience::four_kings
