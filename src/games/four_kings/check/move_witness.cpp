#include "games/four_kings/check/move_witness.hpp"

namespace patience::four_kings {

namespace {

constexpr int to_pile = codes_per_copy;
constexpr int to_goal = to_pile + most_work_piles;

}  // namespace

Bytes encode_moves(std::span<const Move> moves) {
    Bytes bytes;
    for (const Move move : moves) {
        bytes.push_back(move.kind == Move::Kind::turn_to_pile ? to_pile + index_of(move.pile)
                        : move.kind == Move::Kind::turn_to_goal
                            ? to_goal + index_of(move.goal)
                            : index_of(move.goal) + goal_count * index_of(move.pile));
    }
    return bytes;
}

std::optional<std::vector<Move>> winning_moves(const Position& position, std::span<const Rank> stock,
                                               ByteView witness) {
    std::vector<Move> moves;
    auto card = stock.begin();
    for (const int code : witness) {
        if (code >= to_goal + goal_count || (code >= to_pile && card == stock.end())) return std::nullopt;
        moves.push_back(code >= to_goal   ? Move::turn(*card++, goal_at(code - to_goal))
                        : code >= to_pile ? Move::turn(*card++, pile_at(code - to_pile))
                                          : Move::build(pile_at(code / goal_count), goal_at(code % goal_count)));
    }
    return wins(position, stock, moves) ? std::optional(moves) : std::nullopt;
}

}  // namespace patience::four_kings
