#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/commands/subcommands.hpp"
#include "cli/games.hpp"
#include "cli/position_options.hpp"
#include "cli/printing/output.hpp"
#include "core/text.hpp"

namespace patience::cli {

namespace {

const Game& owner_of(const std::string& name) {
    return *std::ranges::find_if(all_games(), [&](const Game& game) { return game.summaries.contains(name); });
}

const std::string& one_line_on(const std::string& name) {
    return owner_of(name).summaries.at(name);
}

Views list_of(const std::vector<std::string>& names) {
    std::map<std::string, std::string> by_family;
    Views views;
    for (const std::string& name : names) {
        const Game& game = owner_of(name);
        const std::string family = game.family_of ? game.family_of(name) : game.title;
        views.json["games"].push_back({{"name", name}, {"summary", one_line_on(name)}, {"family", family}});
        by_family[family] += fmt::format("  {:<26}  {}\n", name, one_line_on(name));
    }
    for (const auto& [family, lines] : by_family)
        views.text += fmt::format("{}{}\n{}", views.text.empty() ? "" : "\n", family, lines);
    return views;
}

std::string letters_of(std::string_view name) {
    std::string letters = to_lower(name);
    std::erase_if(letters, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    return letters;
}

/// The name that is spelt so, whatever is between its letters; or else all that have each word in them.
std::vector<std::string> names_like(const std::string& typed) {
    std::vector<std::string> names = game_names(all_games());
    const std::string wanted = letters_of(typed);
    if (const auto same = std::ranges::find(names, wanted, letters_of); same != names.end())
        return {std::ranges::count(names, typed) > 0 ? typed : *same};
    std::erase_if(names, [&](const std::string& name) {
        const auto is_absent = [&](std::string_view word) {
            return letters_of(name).find(letters_of(word)) == std::string::npos;
        };
        return wanted.empty() || std::ranges::any_of(split_words(typed, " -_"), is_absent);
    });
    return names;
}

Views rules_in_words(const Job& job) {
    const std::string name = game_name_of(job, all_games());
    const Game& game = game_of(job, all_games());
    job.check_keys(game.keys->names());
    Views views = game.explain(job);
    views.json.update({{"game", name}, {"summary", one_line_on(name)}});
    views.text.insert(0, fmt::format("{}: {}\n\n", name, one_line_on(name)));
    return views;
}

Views answer_to(const PositionOptions& options) {
    if (options.is_empty()) return list_of(game_names(all_games()));
    const std::vector<std::string> names = options.game ? names_like(*options.game) : std::vector<std::string>();
    if (names.size() > 1) return list_of(names);
    PositionOptions of_one_game = options;
    of_one_game.found_game = names.empty() ? options.game : names.front();
    return rules_in_words(of_one_game.read_job());
}

}  // namespace

Action declare_games(Command& command) {
    command.examples(
        {"patience games", "patience games klondike", "patience games lucie", "patience games --rules my-game.toml"});
    return [options = PositionOptions(command, "games")] {
        print_views(answer_to(options), "games", options.json);
        return finished;
    };
}

}  // namespace patience::cli
