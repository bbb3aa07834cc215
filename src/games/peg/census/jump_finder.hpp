#pragma once

#include <array>
#include <vector>

#include "games/peg/census/bitmap.hpp"
#include "games/peg/rules/board.hpp"

namespace patience::peg {

/// Finds the jumps that a position allows, with one look-up for each eight holes.
class JumpFinder {
public:
    /// Of the holes `touched`, just `pegs` must have one.
    struct Condition {
        HoleSet touched;
        HoleSet pegs;
    };

    /// For the board's jumps.
    explicit JumpFinder(const Board& board);
    JumpFinder(const Board& board, const std::vector<Condition>& jumps);

    /// Calls `visit` with the index of each jump that fits.
    template <typename Visit>
    void for_each(HoleSet pegs, Visit&& visit) const {
        for (std::size_t word = 0; word < words_; ++word) {
            Word fitting = ~Word{0};
            for (std::size_t byte = 0; byte < bytes_; ++byte)
                fitting &= allowed_[word * bytes_ + byte][pegs >> 8 * byte & 0xFF];
            for (; fitting != 0; fitting &= fitting - 1) visit(word * word_bits + std::countr_zero(fitting));
        }
    }

private:
    std::size_t words_;
    std::size_t bytes_;
    /// For 64 jumps and 8 holes: the jumps that each state of those holes does not rule out.
    std::vector<std::array<Word, 256>> allowed_;
};

}  // namespace patience::peg
