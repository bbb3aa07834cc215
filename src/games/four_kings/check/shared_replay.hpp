#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "games/four_kings/check/witness.hpp"

namespace patience::four_kings {

/// Replays one witness for many orderings. Those that have turned the same cards often stand in the very same position,
/// so each card is played from each position only once. It assumes nothing of why they meet: it compares them.
class SharedReplay {
public:
    /// `witness` must last until the next call.
    void begin(const Witness& witness);
    /// As `Witness::wins`.
    bool wins(std::span<const Rank> stock);

private:
    using Index = std::uint16_t;
    static constexpr Index unplayed = 0xFFFF;
    static constexpr Index illegal = 0xFFFE;
    static constexpr std::size_t most_stages = 4096;

    Index after_turning(Index from, Rank rank);
    Index index_of_last();

    const Witness* witness_ = nullptr;
    std::vector<Witness::Stage> stages_;
    std::vector<std::array<Index, rank_count + 1>> next_;  ///< By stage, then by the card turned.
    /// The latest stage with each hash of its turned cards. An entry may be stale, as the comparison then shows.
    std::vector<Index> latest_ = std::vector<Index>(most_stages);
};

}  // namespace patience::four_kings
