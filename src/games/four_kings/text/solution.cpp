#include "games/four_kings/text/solution.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "games/four_kings/check/witness.hpp"
#include "games/four_kings/text/advice.hpp"

namespace patience::four_kings {
namespace {

/// One line for each turned card: where it goes, and then the cards that follow it to the goals.
std::string line_text(Position position, std::span<const Rank> stock, std::span<const Move> moves, bool with_diagrams) {
    constexpr int builds_per_line = 7;
    std::string text;
    int turned = 0;
    for (auto move = moves.begin(); move != moves.end();) {
        std::string line = fmt::format("{:11}", "");
        if (move->turns_card()) {
            line = fmt::format("{:>4}. {:<5}", ++turned, to_text(*move));
            position.play(*move++);
        }
        for (int builds = 0; move != moves.end() && !move->turns_card(); ++builds) {
            if (builds > 0 && builds % builds_per_line == 0) line += fmt::format("\n{:11}", "");
            line += fmt::format("  {} ({})", to_text(*move), to_text(position.cards(move->pile).back()));
            position.play(*move++);
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
        if (with_diagrams) text += '\n' + diagram(position, stock.subspan(turned)) + '\n';
    }
    return text;
}

}  // namespace

std::string title_of(const SolveResult& result) {
    const Position& start = result.setup.start;
    return fmt::format("{} with {}{}", start.rules().seeded ? "Calculation" : "Four Kings",
                       counted(start.pile_count(), "work pile"),
                       result.ordering ? fmt::format(", ordering {}", *result.ordering) : result.deal.heading());
}

std::string verdict_text(const SolveResult& result) {
    if (result.verdict == Verdict::unknown) {
        return fmt::format("Unknown: no answer within {}. Raise limits.nodes with --set.\n",
                           counted(result.nodes, "node"));
    }
    if (result.piles_needed <= result.setup.start.pile_count()) return "Lost: no line wins, even with foresight.\n";
    return fmt::format("Lost, even with foresight: one goal's cards need {} work piles at once.\n",
                       result.piles_needed);
}

KnownGame replayed_game(const Position& position, const std::vector<Rank>& stock, std::optional<ByteView> witness) {
    KnownGame game{position, stock, witness ? Witness(position, *witness).moves(stock) : std::nullopt};
    if (witness && !game.moves) throw Failure("the witness does not replay to a win");
    return game;
}

Json json_of(const KnownGame& game) {
    Json json{{"position", table_json(game.position)}, {"moves", Json::array()}};
    json["position"]["stock"] = to_text(game.stock);
    json["moves"] = moves_json(game.moves.value_or(std::vector<Move>()));
    if (game.played) json["played"] = moves_json(*game.played);
    return json;
}

std::string text_of(const KnownGame& game) {
    std::string text = diagram(game.position, game.stock);
    if (game.played)
        return text + fmt::format("\nThe player's moves, after which no ordering could be won:\n{}",
                                  line_text(game.position, game.stock, *game.played, false));
    if (!game.moves) return text;
    if (game.moves->empty()) return text + "\nWon: every card is on a goal.\n";
    return text + fmt::format("\nWon in {}:\n{}", counted(game.moves->size(), "move"),
                              line_text(game.position, game.stock, *game.moves, game.with_diagrams));
}

Json json_of(const SolveResult& result) {
    Json json{{"verdict", name_of(result.verdict)}, {"nodes", json_count(result.nodes)}};
    if (result.ordering) json["ordering"] = json_count(*result.ordering);
    json.update(result.deal.origin_json());
    json["rules"] = keys().arrange(result.setup.rule_settings())["rules"];
    json.update(json_of(result.game));
    json["notes"] = result.setup.notes();
    return json;
}

std::string text_of(const SolveResult& result) {
    const Setup& setup = result.setup;
    std::string text = title_of(result) + '\n';
    if (!setup.play.empty()) text += fmt::format("After {}\n", to_text(setup.play));
    for (const std::string& stipulation : setup.stipulations()) text += fmt::format("Stipulated: {}\n", stipulation);
    text += '\n' + text_of(result.game) + (result.verdict == Verdict::won ? "" : '\n' + verdict_text(result));
    for (const std::string& note : setup.notes()) text += fmt::format("\n{}\n", note);
    return text;
}

}  // namespace patience::four_kings
