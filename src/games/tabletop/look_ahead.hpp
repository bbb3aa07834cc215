#pragma once

#include <algorithm>
#include <array>

#include "games/tabletop/formats.hpp"

// What a line means can depend on those after it.

namespace patience::tabletop {

/// Counts cards, to see where one deal ends and the next begins.
class CardsSeen {
public:
    explicit CardsSeen(int copies) : most_(copies) {}

    /// False if one of them is there too often.
    bool add(const std::vector<Card>& cards) {
        return std::ranges::all_of(cards,
                                   [&](Card card) { return !card.is_seen() || ++copies_[card.index()] <= most_; });
    }

private:
    int most_;
    std::array<int, deck_size> copies_{};
};

/// Where a deal has a pile on each line but too few of them, blank lines may make up the number in just one way.
/// This gives how many of those come before its first pile.
std::optional<std::size_t> empty_piles_before(Lines lines, std::size_t blanks_before, const TableShape& shape);

/// Whether the file gives a deal's foundations after its piles.
bool do_foundations_follow(Lines lines);

/// Those of a stock that goes on over indented lines; 0 if the first line starts no such stock.
std::size_t lines_of_stock(Lines lines, const TableShape& shape, bool follows_piles);

}  // namespace patience::tabletop
