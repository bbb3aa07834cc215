#pragma once

#include <optional>
#include <string>
#include <vector>

namespace patience {

struct Token {
    std::string face;  ///< A card, as "7H" or just "7"; or "*" for a peg.
    bool is_face_down = false;
    bool is_moving = false;
};

/// A place on the table, or a hole of a board.
struct Stack {
    enum class Lie {
        down,    ///< Each card covers most of the one before.
        across,  ///< In a line of their own, as a stock's cards are when all are shown.
        hole,
    };

    std::string name;
    std::vector<Token> tokens{};
    Lie lie = Lie::down;
    /// In half widths, if its band has a fixed shape.
    std::optional<int> column{};
    bool is_target = false;

    void move_last(std::size_t count) {
        for (std::size_t at = tokens.size() - count; at < tokens.size(); ++at) tokens[at].is_moving = true;
    }
};

/// A position as it is drawn, with its next move marked.
struct Scene {
    using Band = std::vector<Stack>;

    std::vector<Band> bands;  ///< From the top of the page.
    bool do_bands_overlap = false;
    std::string facts{};  ///< What the cards do not show, as "Pass 2 of 3."
};

}  // namespace patience
