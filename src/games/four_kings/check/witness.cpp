#include "games/four_kings/check/witness.hpp"

namespace patience::four_kings {

Witness::Witness(const Position& position, ByteView bytes) : position_(&position) {
    std::array<int, goal_count> built{};
    builds_.reserve(deck_size);
    for (const std::uint8_t code : bytes) {
        const Move move = Move::build(pile_at(code % codes_per_copy / goal_count), goal_at(code % goal_count));
        const auto copy = static_cast<std::uint8_t>(code / codes_per_copy);
        const int height = position.height(move.goal) + built[index_of(move.goal)]++;
        is_well_formed_ = copy <= suit_count && height < rank_count;
        if (!is_well_formed_) return;
        const Rank rank = rank_wanted(move.goal, height);
        builds_.push_back({move, rank, copy});
        pile_for_[value_of(rank)][copy] = move.pile;
    }
}

template <typename OnMove>
bool Witness::replay(std::span<const Rank> stock, OnMove&& on_move) const {
    if (!is_well_formed_) return false;
    Position position = *position_;
    const auto play = [&](Move move) {
        if (!position.allows(move)) return false;
        position.play(move);
        on_move(move);
        return true;
    };
    std::array<std::uint8_t, rank_count + 1> turned{};
    auto next = stock.begin();
    for (const Build& build : builds_) {
        while (turned[value_of(build.rank)] < build.copy) {
            if (next == stock.end()) return false;
            const Rank rank = *next++;
            if (!play(Move::turn(rank, pile_for_[value_of(rank)][++turned[value_of(rank)]]))) return false;
        }
        if (!play(Move::build(build.move.pile, build.move.goal))) return false;
    }
    return position.is_won();
}

bool Witness::wins(std::span<const Rank> stock) const {
    return replay(stock, [](Move) {});
}

std::optional<std::vector<Move>> Witness::moves(std::span<const Rank> stock) const {
    std::vector<Move> line;
    const auto record = [&](Move move) {
        const bool passes_through = !move.turns_card() && !line.empty() &&
                                    line.back().kind == Move::Kind::turn_to_pile && line.back().pile == move.pile;
        if (passes_through) {
            line.back() = Move::turn(line.back().rank, move.goal);
        } else {
            line.push_back(move);
        }
    };
    if (!replay(stock, record)) return std::nullopt;
    return line;
}

}  // namespace patience::four_kings
