#pragma once

#include "games/tabletop/table.hpp"
#include "job/keys.hpp"

namespace patience::tabletop {

/// `brief` has a run as one move, and one word for the last moves. `standard` leaves out FreeCell's automatic moves.
enum class Notation { cards, brief, standard, standard_full };

Layout read_layout(const Field& field);
/// The one that the job asks for. It refuses one that the game does not have.
Notation notation_in(const Job& job, bool has_standard);

struct Keys : KeyTable {
    Key<Json> play{this, "position.play", in_context()};
    /// The deals, as they were read, stand for it in a job's identity.
    Key<Layout> layout{this,
                       "deals.layout",
                       {read_layout, {}},
                       {.flag = "--layout",
                        .help = "how the file is laid out: piles, columns or deck; top-first; stock-last",
                        .takes = KeyOptions::Takes::values,
                        .changes_answers = false}};
    Key<Notation> notation{
        this, "desk.notation", one_of<Notation>({"cards", "short", "standard", "standard-full"}),
        with_flag("--notation", "how moves are written: cards, short, or FreeCell's standard or standard-full")
            .in({"solve", "play"})};
    Key<bool> hint{this, "desk.hint", yes_or_no(),
                   with_flag("--hint", "give only the first move of a solution").in({"solve"})};
    Key<bool> diagrams{this, "desk.diagrams", yes_or_no(),
                       with_flag("--diagrams", "show the table as the line goes on").in({"solve"})};
};

inline const Keys& keys() {
    static const Keys table;
    return table;
}

}  // namespace patience::tabletop
