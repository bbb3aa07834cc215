#include "games/four_kings/text/table_report.hpp"

#include <fmt/format.h>

#include "core/numbers.hpp"
#include "games/four_kings/text/advice.hpp"
#include "games/four_kings/text/notation.hpp"

namespace patience::four_kings {

namespace {

bool is_lost(const TableReport& report) {
    return report.forecast.is_exact && report.forecast.chance == 0;
}

double cost_of(const TableReport& report, const TableReport::Comparison& advised) {
    return std::max(0.0, advised.forecast.chance - report.forecast.chance);
}

std::string comparison_text(const TableReport& report, const TableReport::Comparison& advised) {
    if (advised.moves == report.moves) return "The player would have done the same.\n";
    const std::string instead = advised.moves.empty() ? "The player would have made no move"
                                                      : "The player would have played " + to_text(advised.moves);
    const double points = 100 * cost_of(report, advised);
    const bool is_exact = report.forecast.is_exact && advised.forecast.is_exact;
    constexpr double least_noticed = 0.05;
    if (points < (is_exact ? 1e-9 : least_noticed))
        return fmt::format("{}; yours {} as good.\n", instead, is_exact ? "is" : "seems");
    return fmt::format("{}. Yours costs {}{:.{}f} points of chance; type undo to take it back.\n", instead,
                       is_exact ? "" : "an estimated ", points, points < 1 ? 2 : 1);
}

}  // namespace

std::string text_of(player::Forecast forecast) {
    return forecast.is_exact ? percent_text(forecast.chance) + " (exact)"
                             : estimate_text(forecast.chance) + " (an estimate)";
}

Json json_of(const TableReport& report) {
    Json json{{"moves", moves_json(report.moves)},
              {"chance", report.forecast.chance},
              {"exact", report.forecast.is_exact},
              {"claim", report.claim ? json_of(*report.claim) : Json()},
              {"state", report.position.is_won() ? "won"
                        : is_lost(report)        ? "lost"
                                                 : "playing"},
              {"position", table_json(report.position)},
              {"cards_left", report.position.residue_size()},
              {"turned", report.turned ? Json(to_text(*report.turned)) : Json()},
              {"advice", moves_json(report.goal_moves)}};
    if (report.advised)
        json.update({{"advised", moves_json(report.advised->moves)}, {"cost", cost_of(report, *report.advised)}});
    return json;
}

std::string text_of(const TableReport& report) {
    std::string text = (report.moves.empty() ? "" : to_text(report.moves) + "\n\n") + diagram(report.position) + '\n';
    if (report.advised) text += comparison_text(report, *report.advised);
    if (report.position.is_won()) return text + "Won.\n";
    if (is_lost(report)) return text + "Lost: no order of the cards to come can be won.\n";
    if (!report.goal_moves.empty()) {
        text += fmt::format(report.are_goal_moves_assumed
                                ? fmt::runtime("First play {}; typing a card says that you have.\n")
                                : fmt::runtime("Before you turn a card, the player would go on with {}.\n"),
                            to_text(report.goal_moves));
    }
    text += fmt::format("Chance of winning: {}\n", text_of(report.forecast));
    if (report.claim) {
        text += "You can claim the game, whatever order the cards come in.";
        text += report.shows_plan ? claim_text(*report.claim, "") : " Type show to see the plan.\n";
    }
    if (report.turned)
        text += fmt::format("The card turned is {}. Press Enter for the player's move, or type your own.\n",
                            with_article(*report.turned));
    if (report.awaits_dealing) text += "Make any more goal moves, and press Enter to turn the next card.\n";
    return text;
}

}  // namespace patience::four_kings
