#pragma once

#include "games/tabletop/keys.hpp"
#include "work/guided_sitting.hpp"

// For a game that has `play_moves(position, text)` and `to_text(move, position)`.

namespace patience::tabletop {

template <typename Position, typename Moves>
std::vector<std::string> move_texts(Position position, const Moves& moves) {
    std::vector<std::string> texts;
    for (const auto move : moves) {
        texts.push_back(to_text(move, position));
        position.play(move);
    }
    return texts;
}

/// Makes the moves of the key, and returns whether the job has it.
template <typename Position>
bool play_moves_of(const KeyEntry& key, const Job& job, Position& position) {
    const Field* moves = key.field(job);
    if (moves != nullptr) moves->blame([&] { play_moves(position, moves->text()); });
    return moves != nullptr;
}

/// Makes those of `position.play` and then those of --play, and returns whether there are any.
template <typename Position>
bool play_given_moves(const Job& job, Position& position) {
    const bool has_earlier = play_moves_of(keys().play, job, position);
    return play_moves_of(common_keys().play, job, position) || has_earlier;
}

template <typename Position>
class TableGame : public OpenGame {
public:
    /// It starts after the job's `position.play`.
    TableGame(Position dealt, const Job& job) : start_(std::move(dealt)) { play_moves_of(keys().play, job, start_); }

    Moves read_moves(const Moves& played, std::string_view typed) const override {
        Position position = position_after(played);
        return play_moves(position, typed);
    }

protected:
    Position position_after(const Moves& played) const {
        Position position = start_;
        for (const std::string& move : played) play_moves(position, move);
        return position;
    }

private:
    Position start_;
};

}  // namespace patience::tabletop
