#include "games/described/advice_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "games/described/text/notation.hpp"
#include "games/tabletop/table_game.hpp"

namespace patience::described {
namespace {

Json or_null(std::optional<double> share) {
    return share ? Json(*share) : Json();
}

std::string worth_of(const player::Option& option) {
    if (option.chance) return fmt::format(" (estimated chance: {})", chance_text(*option.chance));
    if (!option.won_with_foresight) return "";
    return fmt::format(" (with foresight, a brief search won {:.0f}% of the samples)",
                       100 * *option.won_with_foresight);
}

}  // namespace

std::string chance_text(double chance) {
    return chance < 0.005 ? "under 1%" : chance >= 0.995 ? "over 99%" : fmt::format("about {:.0f}%", 100 * chance);
}

Views views_of_advice(const View& view, const player::Advice& advice) {
    const bool is_exact = advice.verdict != Verdict::unknown;
    Views views{{{"best", Json::array()},
                 {"best_is_proved", advice.verdict == Verdict::won},
                 {"estimated_chance", is_exact ? Json(advice.verdict == Verdict::won ? 1 : 0) : Json()},
                 {"exact", is_exact},
                 {"complete", is_exact},
                 {"fraction", !is_exact ? Json() : Json(advice.verdict == Verdict::won ? "1/1" : "0/1")},
                 {"alternatives", Json::array()}},
                ""};
    for (const player::Option& option : advice.options) {
        const std::vector<std::string> moves = tabletop::move_texts(view.table(), option.line);
        const bool is_best = &option == &advice.options.front();
        views.json["alternatives"].push_back({{"moves", moves},
                                              {"estimated_chance", or_null(option.chance)},
                                              {"won_with_foresight", or_null(option.won_with_foresight)}});
        if (is_best) views.json.update({{"best", moves}, {"estimated_chance", or_null(option.chance)}});
        views.text += fmt::format("{} {}{}\n", is_best ? "Advice:" : "  Or:", fmt::join(moves, " "),
                                  is_exact ? " (it wins, whatever the unseen cards are)" : worth_of(option));
    }
    if (!advice.options.empty()) return views;
    views.text = fmt::format("Advice: none. {}\n", advice.verdict == Verdict::won ? "The game is won."
                                                   : advice.verdict == Verdict::lost
                                                       ? "It cannot be won from here, whatever the unseen cards are."
                                                       : "The player sees no way on.");
    return views;
}

}  // namespace patience::described
