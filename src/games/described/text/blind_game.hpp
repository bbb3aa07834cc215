#pragma once

#include <string>

#include "games/described/rules/view.hpp"

namespace patience::described {

/// A game that a person plays without foresight. Moves are read and written from the view, so a message tells no card
/// that the moves before it have not turned.
class BlindGame {
public:
    /// With no `??`, it hides what the rules hide. If the view is whole, the program then turns the cards. Otherwise
    /// each card that is turned must be named, by a move such as `=9D`.
    explicit BlindGame(const View& written);

    View view() const { return is_dealt_ ? View::of(table_) : View(table_, unseen_); }
    bool is_dealt() const { return is_dealt_; }
    /// Where the next card to be named lies, as "on P3"; empty if there is none.
    std::string awaited() const;

    /// These return the moves as they are spelt, and throw an InputError with no place.
    std::vector<std::string> play(std::string_view typed);
    std::string play(Move move);
    std::string name(Card card);

private:
    Position table_;
    std::vector<Card> unseen_;
    bool is_dealt_;
    int shown_in_waste_ = 1;
};

}  // namespace patience::described
