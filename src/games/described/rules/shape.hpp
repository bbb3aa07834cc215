#pragma once

#include <cstdint>
#include <cstdlib>
#include <vector>

namespace patience::described {

/// Places for cards that overlap, as in a pyramid. A card is two columns wide, and is covered by those of the next row
/// that it touches.
class Shape {
public:
    struct Place {
        int row;
        int column;
        std::uint64_t covered_by = 0;  ///< A bit for each place.

        bool operator==(const Place&) const = default;
    };

    /// In the order of reading, which is that of dealing. There is room for 64.
    void add(int row, int column) {
        for (Place& earlier : places_) {
            if (earlier.row == row - 1 && std::abs(earlier.column - column) <= 1)
                earlier.covered_by |= std::uint64_t{1} << places_.size();
        }
        places_.push_back({row, column});
    }

    const std::vector<Place>& places() const { return places_; }
    int size() const { return static_cast<int>(places_.size()); }
    bool operator==(const Shape&) const = default;

private:
    std::vector<Place> places_;
};

}  // namespace patience::described
