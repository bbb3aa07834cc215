#include "games/described/text/runs_and_ends.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"

namespace patience::described {
namespace {

/// The places in which the cards of a run can wait.
struct Room {
    Room(const Position& position, Spot target) {
        for (std::size_t cell = 0; cell < position.cells.size(); ++cell) {
            if (!position.cells[cell]) cells.push_back(spot(Zone::cell, cell));
        }
        const Spaces rule = position.rules->spaces;
        for (std::size_t pile = 0; pile < position.piles.size(); ++pile) {
            if (position.piles[pile].cards.empty() && pile != target.index &&
                (rule == Spaces::any_card || rule == Spaces::one_card))
                spaces.push_back(spot(Zone::pile, pile));
        }
    }

    /// Each space doubles it.
    int longest_run(std::size_t with_spaces) const {
        return static_cast<int>(cells.size() + 1) << std::min<std::size_t>(with_spaces, 8);
    }

    void carry(Move run, std::size_t with_spaces, std::vector<Move>& moves) const {
        if (with_spaces == 0) {
            for (int card = 0; card + 1 < run.count; ++card) moves.push_back({run.from, cells[card]});
            moves.push_back({run.from, run.to});
            for (int card = run.count - 2; card >= 0; --card) moves.push_back({cells[card], run.to});
            return;
        }
        const int waiting = run.count - longest_run(with_spaces - 1);
        if (waiting <= 0) return carry(run, with_spaces - 1, moves);
        const Spot space = spaces[with_spaces - 1];
        carry({run.from, space, static_cast<std::uint8_t>(waiting)}, with_spaces - 1, moves);
        carry({run.from, run.to, static_cast<std::uint8_t>(run.count - waiting)}, with_spaces - 1, moves);
        carry({space, run.to, static_cast<std::uint8_t>(waiting)}, with_spaces - 1, moves);
    }

    std::vector<Spot> cells, spaces;
};

/// Why the move would be illegal if runs moved whole; or why it is, if it is not one of a run.
const char* obstacle_with_room(const Position& position, Move move) {
    if (position.rules->move != Movable::one_card || move.count == 1 || move.to.zone != Zone::pile)
        return position.obstacle(move);
    Rules with_runs = *position.rules;
    with_runs.move = Movable::runs;
    if (with_runs.spaces == Spaces::one_card) with_runs.spaces = Spaces::any_card;
    Position easier = position;
    easier.rules = &with_runs;
    return easier.obstacle(move);
}

/// Nothing if one of them is illegal.
std::optional<Position> after_moves(Position position, std::span<const Move> moves) {
    for (const Move move : moves) {
        if (position.obstacle(move) != nullptr) return std::nullopt;
        position.play(move);
    }
    return position;
}

}  // namespace

std::vector<Move> moves_that_make(const Position& position, Move move) {
    if (position.obstacle(move) == nullptr) return {move};
    // A pile that is refilled as the run leaves it would be in the way.
    if (move.count == 1 || position.rules->refill != Refill::none || obstacle_with_room(position, move) != nullptr)
        return {};
    const Room room(position, move.to);
    std::vector<Move> moves;
    if (move.count <= room.longest_run(room.spaces.size())) room.carry(move, room.spaces.size(), moves);
    return after_moves(position, moves) ? moves : std::vector<Move>();
}

std::string obstacle_to_run(const Position& position, Move move) {
    if (const char* cause = obstacle_with_room(position, move)) return cause;
    const Room room(position, move.to);
    const int longest = room.longest_run(room.spaces.size());
    return fmt::format("only one card moves at a time{}",
                       longest < move.count
                           ? fmt::format(", and the free cells and spaces let {} go, not {}", longest, move.count)
                           : "");
}

std::optional<std::vector<Move>> last_moves(Position position) {
    const auto goes_off = [](Move move) { return move.to.zone == Zone::foundation; };
    std::vector<Move> moves;
    for (std::size_t idle_draws = 0; position.rules->has_foundations() && !position.is_won();) {
        const std::vector<Move> legal = position.legal_moves();
        const auto next = std::ranges::find_if(legal, goes_off);
        idle_draws = next == legal.end() ? idle_draws + 1 : 0;
        // Two passes show all that the stock will ever show.
        const bool can_draw = position.rules->has_waste() && position.obstacle(Move::draw()) == nullptr &&
                              idle_draws <= 2 * (position.stock.size() + position.waste.size() + 1);
        if (next == legal.end() && !can_draw) break;
        position.play(moves.emplace_back(next == legal.end() ? Move::draw() : *next));
    }
    return position.is_won() ? std::optional(moves) : std::nullopt;
}

std::vector<Move> with_runs_joined(Position position, std::span<const Move> line) {
    std::vector<Move> joined;
    while (!line.empty()) {
        const Spot from = line.front().from;
        Move longest = line.front();
        std::size_t length = 1;
        Position later = position;
        const auto stays_on_table = [](Move move) {
            return move.from.zone <= Zone::cell && move.to.zone <= Zone::cell;
        };
        for (std::size_t at = 0; from.zone == Zone::pile && at < line.size() && stays_on_table(line[at]); ++at) {
            later.play(line[at]);
            const int count = position.piles[from.index].size() - later.piles[from.index].size();
            if (count < 2 || line[at].to.zone != Zone::pile || later.cells != position.cells) continue;
            const Move run{from, line[at].to, static_cast<std::uint8_t>(count)};
            if (after_moves(position, moves_that_make(position, run)) == later) longest = run, length = at + 1;
        }
        for (const Move move : line.first(length)) position.play(move);
        joined.push_back(longest);
        line = line.subspan(length);
    }
    return joined;
}

}  // namespace patience::described
