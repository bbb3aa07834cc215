#pragma once

#include "games/tabletop/keys.hpp"
#include "work/open_game.hpp"

// For a game that has `play_moves(position, text, notation)`, `to_text(move, position)`, `move_spelt(text, position)`
// and `scene_of(position, next)`.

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

inline std::vector<Token> tokens_of(std::span<const Card> cards, std::size_t face_down = 0) {
    std::vector<Token> tokens;
    for (const Card card : cards) tokens.push_back({to_text(card), tokens.size() < face_down});
    return tokens;
}

/// Makes the moves of the key, if the job has it.
template <typename Position>
std::vector<GivenMove> play_moves_of(const KeyEntry& key, const Job& job, Position& position) {
    const Field* moves = key.field(job);
    if (moves == nullptr) return {};
    return moves->blame([&] { return play_moves(position, moves->text(), keys().notation.read(job)); });
}

/// Makes those of `position.play` and then those of --play.
template <typename Position>
std::vector<GivenMove> play_given_moves(const Job& job, Position& position) {
    std::vector<GivenMove> given = play_moves_of(keys().play, job, position);
    for (const GivenMove& move : play_moves_of(common_keys().play, job, position))
        given.push_back({given.size() + 1, move.text, move.plain});
    return given;
}

/// Where `play` starts: after the job's `position.play`.
template <typename Position>
Position start_of_sitting(Position dealt, const Job& job) {
    play_moves_of(keys().play, job, dealt);
    return dealt;
}

template <typename Position>
class TableGame : public PlayableGame {
public:
    TableGame(Position start, const Job& job) : start_(std::move(start)), notation_(keys().notation.read(job)) {}

    Moves read_moves(const Moves& played, std::string_view typed) const override {
        Position position = position_after(played);
        return plain_moves(play_moves(position, typed, notation_));
    }

    std::vector<Scene> scenes(const Moves& line) const override {
        std::vector<Scene> all;
        Position position = start_;
        for (const std::string& text : line) {
            const auto move = move_spelt(text, position);
            all.push_back(scene_of(position, &move));
            position.play(move);
        }
        all.push_back(scene_of(position, nullptr));
        return all;
    }

protected:
    Position position_after(const Moves& played) const {
        Position position = start_;
        for (const std::string& text : played) position.play(move_spelt(text, position));
        return position;
    }

private:
    Position start_;
    std::optional<Notation> notation_;
};

}  // namespace patience::tabletop
