#pragma once

#include <limits>

#include "games/described/check/faces.hpp"
#include "games/described/check/key_list.hpp"

namespace patience::described::check {

/// Ends a search whose piles no longer have numbers of its width.
struct TooManyPiles {};

/// Gives each pile that is met a number, so that a position is a few numbers. The empty pile's is 0.
template <typename Id>
class PileStore {
public:
    struct Stack {
        Id under;
        Face face;
        std::uint8_t height;
        std::uint8_t run;  ///< The length of the run that ends at its top card; 0 if that is face down.
    };

    PileStore(const Deck& deck, Allowance& memory) : deck_(deck), keys_(1, 0, 3 * sizeof(Stack), memory) {}

    const Stack& operator[](Id pile) const { return stacks_[pile]; }

    Id with(Id pile, Face face) {
        const KeyList::Word key = KeyList::Word{pile} << 8 | face;
        const std::uint32_t number = keys_.find_or_add(&key) + 1;
        if (number < stacks_.size()) return number;
        if (number > std::numeric_limits<Id>::max()) throw TooManyPiles();
        if (number >> 24 != 0) throw OutOfRoom();
        const Stack under = stacks_[pile];
        const bool joins = under.run > 0 && holds(deck_.parents_in_run[number_on(face)], number_on(under.face));
        const int run = (face & face_down) != 0 ? 0 : joins ? under.run + 1 : 1;
        stacks_.push_back({pile, face, static_cast<std::uint8_t>(under.height + 1), static_cast<std::uint8_t>(run)});
        return number;
    }

    /// With the top `count` cards of another pile.
    Id with_top_of(Id pile, Id other, int count) {
        const Stack top = stacks_[other];
        return count == 0 ? pile : with(with_top_of(pile, top.under, count - 1), top.face);
    }

    Id turned_up(Id pile) {
        const Stack top = stacks_[pile];
        return pile == 0 || top.run > 0 ? pile : with(top.under, top.face ^ face_down);
    }

    /// From the buried card.
    void list(Id pile, std::vector<Face>& faces) const {
        faces.resize(faces.size() + stacks_[pile].height);
        for (auto place = faces.end(); pile != 0; pile = stacks_[pile].under) *--place = stacks_[pile].face;
    }

private:
    const Deck& deck_;
    KeyList keys_;
    std::vector<Stack> stacks_{{0, face_down | suitless, 0, 0}};
};

}  // namespace patience::described::check
