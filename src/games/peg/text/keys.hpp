#pragma once

#include "games/peg/text/legend.hpp"
#include "job/keys.hpp"

namespace patience::peg {

/// Whether it names a file, not holes.
bool names_diagram(const Field& finish, const Job& job);

struct Keys : KeyTable {
    Keys() : KeyTable{&common_keys()} {}

    Key<Json> board{this, "position.board", in_context(),
                    with_flag("--board", "english, french, asymmetric, diamond, wiegleb or triangle")};
    Key<Json> vacate{this, "position.vacate", in_context(),
                     with_flag("--vacate", "the hole, or holes, that start empty").repeatable()};
    Key<Json> diagram{this, "position.diagram", in_context()};
    Key<Legend> legend{this, "position.legend", parsed<Legend>(parse_legend, &Legend::spelling),
                       with_flag("--legend", "a diagram's symbols for peg, empty and off the board, such as '*o.'")};
    Key<Lattice> lattice{this, "position.lattice", one_of<Lattice>({"square", "triangular"}),
                         with_flag("--lattice", "square or triangular: the directions in which a diagram's pegs jump")};
    Key<Json> finish{
        this, "position.finish", in_context(),
        with_flag("--finish", "the hole for the last peg (default: any), or a pattern: c3+e3+d4, or a diagram's file")
            .of_a_file(names_diagram)
            .repeatable()};
    Key<Json> play{this, "position.play", in_context()};
    Key<bool> games{this, "census.games", yes_or_no()};

    Key<bool> diagrams{this, "desk.diagrams", yes_or_no(),
                       with_flag("--diagrams", "draw the board for every move").in({"solve"})};
    Key<bool> hint{this, "desk.hint", yes_or_no(), with_flag("--hint", "say which jumps keep the win").in({"solve"})};
    Key<bool> fewest_moves{this, "desk.fewest_moves", yes_or_no(),
                           with_flag("--fewest-moves", "find a solution with the fewest moves").in({"solve"})};
    Key<bool> fewest_pegs{this, "desk.fewest_pegs", yes_or_no(),
                          with_flag("--fewest-pegs", "find the fewest pegs that can be left").in({"solve"})};
};

inline const Keys& keys() {
    static const Keys table;
    return table;
}

}  // namespace patience::peg
