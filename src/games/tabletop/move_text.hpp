#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "work/open_game.hpp"

namespace patience::tabletop {

/// A move's two ends, in lower case: "7h" and "8s". A move of one word, such as "redeal", has no second.
struct TypedMove {
    std::string from;
    std::string to;

    /// Of one move, as it is printed.
    static TypedMove of(std::string_view spelling);
};

/// The word for all the last moves, which only take cards off.
inline constexpr std::string_view finish_word = "finish";

/// The cards, places and words of the moves, without what joins or numbers them.
std::vector<std::string> words_of_moves(std::string_view text);

/// Gives each move of the text to `play`, which returns the plain moves that it stands for or throws an InputError.
/// That is thrown on with the move's number. A hyphen, an arrow, "to", "on" or just a space may join a move's ends.
std::vector<GivenMove> play_typed_moves(std::string_view text,
                                        const std::function<OpenGame::Moves(const TypedMove&)>& play);

/// "move 3, '7a', cannot be made: ..."
InputError refusal_of_move(std::size_t number, std::string_view typed, std::string_view cause);

struct PrintedMove {
    std::string text;
    bool ends_line = false;
    std::string diagram{};  ///< Whole lines to show after it.
};

/// Indented lines.
std::string wrapped_moves(std::span<const PrintedMove> moves);

}  // namespace patience::tabletop
