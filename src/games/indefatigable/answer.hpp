#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/indefatigable/solver/solver.hpp"
#include "work/deal_units.hpp"

namespace patience::indefatigable {

/// A deal, with whatever is known of it.
struct ShownDeal {
    struct Search {
        Method method;
        std::uint64_t node_limit;
        Outcome outcome;
    };

    std::string game;
    Json rules;
    Deal deal;
    Position position;
    bool follows_moves = false;  ///< The position is the deal's after moves that the user gave.
    std::optional<Search> search{};
    std::vector<Move> line{};
    bool only_hint = false;
    bool with_diagrams = false;
    bool folds_last_moves = false;
};

/// Throws a Failure if the witness does not win.
std::vector<Move> winning_line(Position position, ByteView witness);

std::string outcome_sentence(const Position& position, const ShownDeal::Search& search);

Json json_of(const ShownDeal& shown);
std::string text_of(const ShownDeal& shown);

}  // namespace patience::indefatigable
