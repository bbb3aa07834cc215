#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/numbers.hpp"
#include "core/statistics.hpp"
#include "core/text.hpp"
#include "games/described/advice_text.hpp"
#include "games/described/blind_desk.hpp"
#include "games/described/seating.hpp"
#include "games/described/text/blind_game.hpp"
#include "games/described/text/position_text.hpp"

namespace patience::described {
namespace {

struct Trial {
    std::uint64_t games = 0;
    std::uint64_t won = 0;
};

/// A player with no network has no chance to give, but how often it wins from here.
Trial play_on(player::Player& player, const View& view, const std::vector<Move>& line, learning::Effort effort,
              const OnProgress& on_progress) {
    constexpr std::array<std::uint64_t, 3> nodes_by_effort{300'000, 1'000'000, 50'000'000};
    constexpr std::uint64_t fewest_games = 10;
    constexpr std::uint64_t most_games = 1000;
    const std::uint64_t nodes = nodes_by_effort[static_cast<int>(effort)];
    Random random(~view.fingerprint());
    Trial trial;
    for (; trial.games < fewest_games || (trial.games < most_games && player.nodes() < nodes); ++trial.games) {
        Position position = view.sample(random);
        for (const Move move : line) position.play(move);
        trial.won += play_out(player, position).end.is_won() ? 1 : 0;
        on_progress({"node", std::min(player.nodes(), nodes), nodes});
    }
    return trial;
}

BlindGame game_in(const Job& job, const Setup& setup, const Deal& deal) {
    BlindGame game(setup.view_of(deal));
    for (const Field* moves : {tabletop::keys().play.field(job), common_keys().play.field(job)}) {
        if (moves == nullptr) continue;
        moves->blame([&] { game.play(moves->text()); });
        if (const std::string place = game.awaited(); !place.empty())
            moves->refuse(fmt::format("say which card turned up {}, as in =9D", place));
    }
    return game;
}

}  // namespace

Views odds_command(const Job& job, const std::optional<Document>& file, const OnProgress& on_progress) {
    const Setup setup(job, Setup::Use::desk);
    const Seating seating(job, setup);
    const Deal deal = setup.deal_in(job, file, Setup::Unseen::allowed);
    const BlindGame game = game_in(job, setup, deal);
    const View view = game.view();
    const std::unique_ptr<player::Player> player = seating.make_player({});
    const player::Advice advice = player->advise(view, true);

    Views views = views_of_advice(view, advice);
    views.text = fmt::format("{}{}\n\n{}\n{}", setup.title(), deal.heading(), diagram(view), views.text);
    views.json.update({{"game", setup.game},
                       {"rules", json_of(*setup.rules)},
                       {"position", to_text(view)},
                       {"unseen", view.unseen().size()},
                       {"estimate", nullptr},
                       {"claim", nullptr},
                       {"nodes", json_count(player->nodes())},
                       {"notes", {seating.knowledge()}}});
    views.json.update(deal.origin_json());
    if (!advice.options.empty() && advice.verdict == Verdict::unknown) {
        Json& estimate =
            views.json["estimate"] = {{"moves", views.json["best"]},
                                      {"chance", views.json["estimated_chance"]},
                                      {"method", method_names[static_cast<int>(seating.method())]},
                                      {"effort", learning::effort_names[static_cast<int>(seating.effort())]},
                                      {"weights", seating.fingerprint()}};
        if (const player::Option& best = advice.options.front(); !best.chance) {
            const auto quick = seating.make_player(learning::Effort::quick, {});
            const auto [games, won] = play_on(*quick, view, best.line, seating.effort(), on_progress);
            const Interval interval = win_rate_interval(won, 0, games);
            views.json["estimated_chance"] = estimate["chance"] = static_cast<double>(won) / static_cast<double>(games);
            estimate.update(
                {{"interval", json_interval(interval)}, {"games", games}, {"won", won}, {"effort", "quick"}});
            views.text += fmt::format(
                "  Estimate: from here, the quick player won {} of {} with the unseen cards shuffled: {}.\n", won,
                counted(games, "game"), interval_text(interval));
        }
    }
    views.text += fmt::format("  {}\n", seating.knowledge());
    if (game.is_dealt() && !deal.seed && !view.is_whole())
        views.warnings.emplace_back("odds are without foresight, so the names of the hidden cards are not used");
    return views;
}

}  // namespace patience::described
