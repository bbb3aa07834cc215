#include "games/described/answer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"
#include "games/described/text/notation.hpp"
#include "games/described/text/position_text.hpp"
#include "games/tabletop/move_text.hpp"

namespace patience::described {

namespace {

std::string verdict_text(const Answer& answer, const Outcome& outcome) {
    const std::string cards = fmt::format("{} of the {} cards", outcome.cards_off, answer.setup.rules->cards());
    if (outcome.verdict == Verdict::lost) {
        return fmt::format("Verdict: lost, by complete search. {} {} can come off.",
                           answer.is_cards_off_exact ? "At most" : "At least", cards);
    }
    if (outcome.verdict == Verdict::unknown) {
        return fmt::format("Verdict: unknown. The search stopped after {}, with {} off at best; raise {} with --set.",
                           counted(outcome.nodes, "node"), cards,
                           outcome.nodes < answer.setup.nodes ? "limits.memory" : "limits.nodes and limits.memory");
    }
    const bool gives_hint = answer.only_hint && !answer.line.empty();
    return "Verdict: won." + (gives_hint ? fmt::format(" {} keeps the win.", answer.line.front().text) : "");
}

std::string line_text(Position position, const std::vector<WrittenMove>& moves, bool with_diagrams) {
    const auto goes_to_pile = [](Move move) { return move.to.zone == Zone::pile; };
    std::vector<tabletop::PrintedMove> printed;
    for (std::size_t at = 0; at < moves.size(); ++at) {
        printed.push_back({moves[at].text});
        for (const Move move : moves[at].moves) position.play(move);
        if (with_diagrams && at + 1 < moves.size() &&
            (position.rules->has_spread() ? moves[at].moves.front() != Move::draw()
                                          : std::ranges::any_of(moves[at + 1].moves, goes_to_pile)))
            printed.back().diagram = fmt::format("      {}\n", fmt::join(rows_of(position), "\n      "));
    }
    return fmt::format("Won in {}:\n{}", counted(moves.size(), "move"), wrapped_moves(printed));
}

}  // namespace

std::string foresight_note(const Rules& rules) {
    if (rules.shuffles_redeals())
        return "The solver sees every card, and foresees how each redeal will be shuffled, whenever it is made.";
    const bool hides = rules.hides_cards() || rules.stock > 0 || rules.reserve_is_stacked;
    return hides ? "The solver sees every card, even those that lie face down." : "";
}

Json json_of(const Answer& answer) {
    Json json{{"game", answer.setup.game}, {"rules", json_of(*answer.setup.rules)}};
    json.update(answer.deal.origin_json());
    json["position"] = to_text(answer.position);
    if (const auto& outcome = answer.outcome) {
        json.update({{"verdict", name_of(outcome->verdict)},
                     {"cards_off", outcome->cards_off},
                     {"cards_off_is_exact", outcome->verdict != Verdict::unknown && answer.is_cards_off_exact},
                     {"nodes", outcome->nodes}});
    }
    json.update(answer.why_lost.json);
    json["moves"] = Json::array();
    for (const WrittenMove& move : answer.line) json["moves"].push_back(move.text);
    if (answer.only_hint) json["hint"] = answer.line.empty() ? Json() : json["moves"].front();
    return json;
}

std::string text_of(const Answer& answer) {
    const Setup& setup = answer.setup;
    std::string text = fmt::format("{}{}{}\n\n{}", setup.title(), answer.deal.heading(),
                                   answer.follows_moves ? ", after the moves given" : "", diagram(answer.position));
    const std::string note = foresight_note(*setup.rules);
    if (answer.outcome)
        text += fmt::format("\n{}{}{}\n", verdict_text(answer, *answer.outcome), note.empty() ? "" : " ", note);
    text += answer.why_lost.text;
    if (!answer.line.empty() && !answer.only_hint)
        text += '\n' + line_text(answer.position, answer.line, answer.with_diagrams);
    return text;
}

}  // namespace patience::described
