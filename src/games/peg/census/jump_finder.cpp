#include "games/peg/census/jump_finder.hpp"

namespace patience::peg {
namespace {

std::vector<JumpFinder::Condition> conditions_on(const Board& board) {
    std::vector<JumpFinder::Condition> conditions;
    for (const Jump jump : board.jumps()) conditions.push_back({jump.touched(), jump.emptied()});
    return conditions;
}

}  // namespace

JumpFinder::JumpFinder(const Board& board) : JumpFinder(board, conditions_on(board)) {}

JumpFinder::JumpFinder(const Board& board, const std::vector<Condition>& jumps)
    : words_((jumps.size() + word_bits - 1) / word_bits), bytes_((board.size() + 7) / 8), allowed_(words_ * bytes_) {
    for (std::size_t index = 0; index < jumps.size(); ++index) {
        for (std::size_t byte = 0; byte < bytes_; ++byte) {
            const HoleSet touched = jumps[index].touched >> 8 * byte & 0xFF;
            const HoleSet emptied = jumps[index].pegs >> 8 * byte & 0xFF;
            auto& table = allowed_[index / word_bits * bytes_ + byte];
            for (HoleSet pegs = 0; pegs < table.size(); ++pegs) {
                table[pegs] |= Word{(pegs & touched) == emptied} << index % word_bits;
            }
        }
    }
}

}  // namespace patience::peg
