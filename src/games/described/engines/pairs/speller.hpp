#pragma once

#include "games/described/rules/position.hpp"

namespace patience::described::pairs {

/// Turns the cards that a search took off into plain moves, with the draws between them.
class Speller {
public:
    /// Each of `at_once` goes as soon as it can.
    Speller(Position start, std::vector<Card> at_once) : position_(std::move(start)), at_once_(std::move(at_once)) {}

    /// A pair or a lone card, after the fewest draws that show it.
    void remove(const std::vector<Card>& cards);
    std::vector<Move> finish();

private:
    std::optional<Spot> showing(Card card) const;
    bool try_to_remove(const std::vector<Card>& cards);
    void remove_lone_cards();
    void draw();

    Position position_;
    std::vector<Card> at_once_;
    std::vector<Move> line_;
};

}  // namespace patience::described::pairs
