#include "games/indefatigable/answer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/indefatigable/rules/witness.hpp"
#include "games/indefatigable/text/notation.hpp"
#include "games/indefatigable/text/position_text.hpp"
#include "games/tabletop/move_text.hpp"
#include "games/tabletop/table_game.hpp"

namespace patience::indefatigable {
namespace {

bool no_card_ever_moves(Position position) {
    for (; position.legal_moves() == std::vector{Move::redeal()}; position.play(Move::redeal())) {
    }
    return position.legal_moves().empty();
}

/// One for each move; or, if the last moves are folded, one for all of those.
std::vector<std::string> words_of_line(const ShownDeal& shown) {
    std::vector<std::string> words = tabletop::move_texts(shown.position, shown.line);
    std::size_t kept = words.size();
    while (kept > 0 && shown.line[kept - 1].kind == Move::Kind::to_foundation) --kept;
    if (!shown.folds_last_moves || kept + 1 >= words.size()) return words;
    words.resize(kept);
    words.emplace_back(tabletop::finish_word);
    return words;
}

std::string line_text(const ShownDeal& shown) {
    const std::vector<std::string> words = words_of_line(shown);
    const std::span moves = std::span(shown.line).first(words.size());
    const bool with_diagrams = shown.with_diagrams;
    Position position = shown.position;
    std::vector<tabletop::PrintedMove> printed;
    for (std::size_t at = 0; at < moves.size(); ++at) {
        // A diagram follows each move between piles and the cards that it lets off, and each side of a redeal.
        const bool ends_turn = at + 1 == moves.size() || moves[at] == Move::redeal() ||
                               moves[at + 1] == Move::redeal() ||
                               (with_diagrams && moves[at + 1].kind == Move::Kind::to_pile);
        printed.push_back({words[at], ends_turn});
        position.play(moves[at]);
        if (with_diagrams && ends_turn && at + 1 < moves.size()) printed.back().diagram = diagram(position);
    }
    return fmt::format("\n{}, {} of them between piles:\n{}", counted(moves.size(), "move"),
                       std::ranges::count(moves, Move::Kind::to_pile, &Move::kind), wrapped_moves(printed));
}

}  // namespace

std::string outcome_sentence(const Position& position, const ShownDeal::Search& search) {
    const Outcome& outcome = search.outcome;
    const int redeals = position.rules().redeals;
    if (outcome.verdict == Verdict::won) {
        if (outcome.redeals == 0) return "Won without a redeal.";
        return fmt::format("Won with {}{}.", counted(outcome.redeals, "redeal"),
                           search.method == Method::complete ? ", the fewest that can win" : "");
    }
    const std::string cards = fmt::format("{} of the {} cards", outcome.cards_off, cards_in_play);
    if (outcome.verdict == Verdict::lost) {
        if (!no_card_ever_moves(position)) return fmt::format("Lost: at most {} can come off.", cards);
        return redeals == 0 ? "Lost: no card can move."
                            : fmt::format("Lost: no card can move, in any of the {} layouts.", redeals + 1);
    }
    if (search.method == Method::greedy_redeal) {
        return fmt::format("Unknown: greedy-redeal took off {}. The omniscient solver can decide it.", cards);
    }
    return fmt::format("Unknown: the search stopped after {}, with {} off at best. Raise {}.",
                       counted(outcome.nodes, "node"), cards,
                       outcome.nodes < search.node_limit ? "limits.memory" : "limits.nodes");
}

std::vector<Move> winning_line(Position position, ByteView witness) {
    std::vector<Move> moves;
    if (!replay_witness(position, witness, &moves)) throw Failure("the winning line does not replay");
    return moves;
}

Json json_of(const ShownDeal& shown) {
    Json json{{"game", shown.game}, {"rules", shown.rules}};
    json.update(shown.deal.origin_json());
    json.update({{"piles", to_text(shown.position)}, {"redeals_left", shown.position.rules().redeals}});
    if (shown.search) {
        const Outcome& outcome = shown.search->outcome;
        json.update({{"verdict", name_of(outcome.verdict)},
                     {"cards_off", outcome.cards_off},
                     {"redeals_used", outcome.verdict == Verdict::won ? Json(outcome.redeals) : Json()},
                     {"nodes", outcome.nodes}});
    }
    json["moves"] = words_of_line(shown);
    if (shown.only_hint) json["hint"] = shown.line.empty() ? Json() : json["moves"].front();
    return json;
}

std::string text_of(const ShownDeal& shown) {
    std::string text = fmt::format("{}{}{}\n\n{}", shown.game, shown.deal.heading(),
                                   shown.follows_moves ? ", after the moves given" : "", diagram(shown.position));
    const bool gives_hint = shown.only_hint && !shown.line.empty();
    if (shown.search) {
        text += fmt::format(
            "\n{}{}\n", outcome_sentence(shown.position, *shown.search),
            gives_hint ? fmt::format(" {} keeps the win.", to_text(shown.line.front(), shown.position)) : "");
    }
    if (!shown.line.empty() && !gives_hint) text += line_text(shown);
    return text;
}

}  // namespace patience::indefatigable
