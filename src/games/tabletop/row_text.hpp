#pragma once

#include <string>
#include <string_view>

#include "games/tabletop/table.hpp"

// One row of a table: its label, and its cards. The parsers throw an InputError with no place.

namespace patience::tabletop {

struct Label {
    enum class Kind {
        none,
        number,  ///< "3:" or "3.", which may count piles, deals or the lines of a screen.
        pile,    ///< "P3", "Pile 3:", or Freecell Solver's bare colon.
        place,   ///< "Stock:", and the other rows that have names.
        other,   ///< "Deal 3:", or the start of a title.
    };

    Kind kind = Kind::none;
    std::string word{};  ///< In lower case, and without its number. For a place, its usual name.
    std::optional<int> number{};
    bool is_run_together = false;  ///< As "Tableau3".
};

struct LabelledText {
    Label label;
    std::string_view rest;
};

/// Of "Deal 1: Stock: 7H", only the last label counts.
LabelledText split_label(std::string_view text);
const std::vector<std::string>& place_names();

/// The number of cards that the text spells; 0 if it is something else.
std::size_t cards_spelt(std::string_view text);
/// "-", "[]", "empty" or nothing at all.
bool says_empty(std::string_view text);
std::vector<Card> parse_pile(std::string_view text);
/// The same with its face-down cards in brackets: "(7H 2S) 9D", or Freecell Solver's "<7H> <2S> 9D".
Row parse_marked_pile(std::string_view text, const Place& place);
/// The same from its top card. Those that are face down may also have dashes, or suits in lower case.
Row parse_pile_from_top(std::string_view text, const Place& place);
/// Where the first dash is that follows a gap and clings to a card, as in "8D -9D"; or `npos`.
std::size_t dash_of_face_down(std::string_view text);
/// It has no brackets or dashes, and starts with a card that is named, with its suit in upper case.
bool could_be_from_top(std::string_view text);
/// 'l' for each suit that is a letter in lower case, and 'U' for each in upper case.
std::string cases_of_suits(std::string_view text);
/// Fills in the row that `name`, one of `place_names`, stands for.
void add_place(Table& table, const std::string& name, std::string_view text, const Place& place);

}  // namespace patience::tabletop
