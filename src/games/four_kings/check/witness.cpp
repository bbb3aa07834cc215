#include "games/four_kings/check/witness.hpp"

#include <algorithm>

namespace patience::four_kings {
namespace {

constexpr auto unrecorded = [](Move) {};

bool play(Position& position, Move move, auto&& on_move) {
    if (!position.allows(move)) return false;
    position.play(move);
    on_move(move);
    return true;
}

}  // namespace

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
bool Witness::build(Stage& stage, OnMove&& on_move) const {
    for (; stage.built < builds_.size(); ++stage.built) {
        const auto& [move, rank, copy] = builds_[stage.built];
        if (stage.turned[rank] < copy) break;
        if (!play(stage.position, Move::build(move.pile, move.goal), on_move)) return false;
    }
    return is_well_formed_;
}

template <typename OnMove>
bool Witness::turn(Stage& stage, Rank rank, OnMove&& on_move) const {
    stage.turned.add(rank);
    return play(stage.position, Move::turn(rank, pile_for_[value_of(rank)][stage.turned[rank]]), on_move) &&
           build(stage, on_move);
}

template <typename OnMove>
bool Witness::replay(std::span<const Rank> stock, OnMove&& on_move) const {
    Stage stage{*position_};
    return build(stage, on_move) && std::ranges::all_of(stock, [&](Rank rank) { return turn(stage, rank, on_move); }) &&
           stage.position.is_won();
}

std::optional<Witness::Stage> Witness::first_stage() const {
    Stage stage{*position_};
    return build(stage, unrecorded) ? std::optional(stage) : std::nullopt;
}

bool Witness::turn(Stage& stage, Rank rank) const {
    return turn(stage, rank, unrecorded);
}

bool Witness::wins(std::span<const Rank> stock) const {
    return replay(stock, unrecorded);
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
