#include <fmt/format.h>
#include <memory>

#include <algorithm>
#include "cli/commands/subcommands.hpp"
#include "cli/games.hpp"
#include "cli/position_options.hpp"
#include "cli/printing/output.hpp"
#include "core/text.hpp"

namespace patience::cli {

namespace {

const std::string& one_line_on(const std::string& name) {
    return std::ranges::find_if(all_games(), [&](const Game& game) { return game.summaries.contains(name); })
        ->summaries.at(name);
}

Views list_of_games() {
    Views views;
    for (const std::string& name : game_names(all_games())) {
        views.json["games"].push_back({{"name", name}, {"summary", one_line_on(name)}});
        views.text += fmt::format("{:<26}  {}\n", name, one_line_on(name));
    }
    return views;
}

Views rules_in_words(const Job& job) {
    const std::string name = game_name_of(job, all_games());
    const Game& game = game_of(job, all_games());
    job.check_keys(game.keys->names());
    Views views = game.explain ? game.explain(job) : Views{};
    views.json.update({{"game", name}, {"summary", one_line_on(name)}});
    views.text.insert(0, fmt::format("{}: {}\n{}", name, one_line_on(name), views.text.empty() ? "" : "\n"));
    return views;
}

}  // namespace

Action declare_games(Command& command) {
    command.examples({"patience games", "patience games klondike", "patience games --rules my-game.toml"});
    return [options = PositionOptions(command, "games")] {
        print_views(options.is_empty() ? list_of_games() : rules_in_words(options.read_job()), "games", options.json);
        return finished;
    };
}

}  // namespace patience::cli
