#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "core/hash.hpp"
#include "games/peg/rules/board.hpp"

namespace patience::peg {

/// Numbers positions in the order in which they are first seen. Keys are exact; a position must have a peg.
class PositionIndex {
public:
    /// The most that it takes for each position, while it grows.
    static constexpr std::size_t bytes_per_position = 96;

    /// Forgets every position, and makes room for `expected` of them.
    void reset(std::size_t expected) {
        slots_.assign(std::bit_ceil(2 * expected + 2), {});
        size_ = 0;
    }

    /// The position's number, and whether it is new.
    std::pair<std::uint32_t, bool> insert(HoleSet pegs) {
        if (2 * std::size_t{size_} + 2 > slots_.size()) grow();
        Slot& slot = slots_[place_for(pegs)];
        if (slot.pegs != 0) return {slot.number, false};
        slot = {pegs, size_++};
        return {slot.number, true};
    }

    std::optional<std::uint32_t> find(HoleSet pegs) const {
        const Slot& slot = slots_[place_for(pegs)];
        return slot.pegs != 0 ? std::optional(slot.number) : std::nullopt;
    }

    void prefetch(HoleSet pegs) const { __builtin_prefetch(&slots_[first_place(pegs)]); }
    std::uint64_t bytes() const { return slots_.capacity() * sizeof(Slot); }

private:
    struct Slot {
        HoleSet pegs = 0;
        std::uint32_t number = 0;
    };

    /// Where the position is, or the free slot where it would go.
    std::size_t place_for(HoleSet pegs) const {
        std::size_t place = first_place(pegs);
        while (slots_[place].pegs != pegs && slots_[place].pegs != 0) place = (place + 1) & (slots_.size() - 1);
        return place;
    }

    /// The low bits of the hash choose a census's bucket, so they can be alike in one index.
    std::size_t first_place(HoleSet pegs) const { return mix_bits(pegs) >> 24 & (slots_.size() - 1); }

    void grow() {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
            if (slot.pegs != 0) slots_[place_for(slot.pegs)] = slot;
        }
    }

    std::vector<Slot> slots_ = std::vector<Slot>(2);
    std::uint32_t size_ = 0;
};

}  // namespace patience::peg
