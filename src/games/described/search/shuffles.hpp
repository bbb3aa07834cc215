#pragma once

#include <map>

#include "core/error.hpp"
#include "games/described/rules/position.hpp"

namespace patience::described {

/// The orders of a deal's shuffled redeals. One depends only on the number of cards, and on the shuffles before it.
class Shuffles {
public:
    void start(const Position& position) {
        if (position.lacks_redeal_seed()) throw Failure("a shuffled redeal cannot be searched without its seed");
        if (!position.redeal_seed || *position.redeal_seed == seed_) return;
        seed_ = *position.redeal_seed;
        known_.clear();
    }

    /// `numbers_drawn` counts from the start, and is moved on.
    const std::vector<int>& next(std::uint16_t& numbers_drawn, int cards) {
        const auto [entry, is_new] = known_.try_emplace({numbers_drawn, cards});
        if (is_new)
            entry->second = RedealSeed{seed_.is_pysolfc, seed_.seed, seed_.drawn + numbers_drawn}.shuffle(cards);
        numbers_drawn += std::max(cards - 1, 0);
        return entry->second;
    }

private:
    RedealSeed seed_;
    std::map<std::pair<int, int>, std::vector<int>> known_;
};

}  // namespace patience::described
