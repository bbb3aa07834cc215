

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>

#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/output.hpp"
#include "cli/subcommands.hpp"
#include "core/text.hpp"

namespace patience::cli {
namespace {

/// What was typed for one of the games' flags.
struct GivenFlag {
    bool is_set = false;
    std::vector<std::string> values;

    bool given() const { return is_set || !values.empty(); }
};

struct PositionOptions {
    std::optional<std::string> file;
    std::optional<std::string> game;
    std::vector<std::string> play;
    std::vector<std::string> settings;
    std::map<std::string, GivenFlag> flags;
    bool json = false;
};

/// No deal or diagram has a table header, or assigns to `game`.
bool is_job(const Document& document) {
    return document.origin.ends_with(".toml") || std::ranges::any_of(document.lines(), [](const Document::Line& line) {
               const std::string text = to_lower(line.text);
               return text == "[position]" ||
                      (text.find('=') != std::string::npos && trim(text.substr(0, text.find('='))) == "game");
           });
}

/// The game's keys that have a flag of their own in the command; none if it lacks the command.
std::vector<KeyEntry> flags_of(const Game& game, const std::string& command) {
    std::vector<KeyEntry> keys = game.keys->entries();
    std::erase_if(keys, [&](const KeyEntry& key) {
        return !game.commands.contains(command) || !key.has_flag_in(command) || key.flag == common_keys().play.flag;
    });
    return keys;
}

/// Without --game, the game is the only one that has all the flags given.
std::string implied_game(const PositionOptions& options, const std::string& name) {
    std::vector<const Game*> fitting;
    for (const Game& game : all_games()) {
        const auto fits = [&](const auto& flag) {
            return !flag.second.given() || std::ranges::count(flags_of(game, name), flag.first, &KeyEntry::flag) > 0;
        };
        if (game.commands.contains(name) && std::ranges::all_of(options.flags, fits)) fitting.push_back(&game);
    }
    if (fitting.size() == 1) return fitting.front()->names.front();
    throw InputError(fmt::format("say which game this is, with --game: {}", fmt::join(game_names(all_games()), ", ")));
}

void apply_flag(Job& job, const KeyEntry& key, const GivenFlag& given) {
    if (given.values.size() > 1 && key.takes != KeyOptions::Takes::values)
        throw InputError({key.flag}, "is given twice");
    const std::string value = given.is_set               ? "true"
                              : given.values.size() == 1 ? given.values.front()
                                                         : json_text(given.values);
    job.set(key.name, value, {key.flag});
}

ExitCode answer_position(const PositionOptions& options, const std::string& name) {
    Job job;
    std::optional<Document> position;
    if (options.file) position = read_document(*options.file, Job::largest_file);
    if (position && is_job(*position)) {
        job = Job(*position, std::filesystem::path(*options.file).parent_path());
        position.reset();
    }
    if (options.game) job.set("game", *options.game, {"--game"});
    for (const std::string& setting : options.settings) job.set(setting);
    if (job.find("game") == nullptr) job.set("game", implied_game(options, name), {"--game"});

    const Game& game = game_of(job, all_games());
    const std::string game_name = game_name_of(job, all_games());
    if (!game.commands.contains(name)) job.find("game")->refuse(fmt::format("{} has no '{}'", game_name, name));
    const std::vector<KeyEntry> keys = flags_of(game, name);
    for (const auto& [flag, given] : options.flags) {
        if (!given.given()) continue;
        const auto key = std::ranges::find(keys, flag, &KeyEntry::flag);
        if (key == keys.end()) throw InputError({flag}, "does not apply to " + game_name);
        apply_flag(job, *key, given);
    }
    const KeyEntry& play = common_keys().play;
    if (!options.play.empty()) job.set(play.name, fmt::format("{}", fmt::join(options.play, " ")), {play.flag});
    job.check_keys(game.keys->names(name));

    const Place place = position ? Place{position->origin} : job.place();
    print_views(reading_at(place, [&] { return game.commands.at(name)(job, position); }), name, options.json);
    return finished;
}

/// Declares each game's flags; one that several games have is declared once, with the help of each.
void declare_game_flags(Command& command, PositionOptions& options, const std::string& name) {
    std::vector<KeyEntry> merged;
    for (const Game& game : all_games()) {
        for (KeyEntry key : flags_of(game, name)) {
            key.help = fmt::format("{}: {}", game.names.front(), key.help);
            const auto twin = std::ranges::find(merged, key.flag, &KeyEntry::flag);
            if (twin == merged.end()) {
                merged.push_back(key);
            } else {
                twin->help += '\n' + key.help;
            }
        }
    }
    for (const KeyEntry& key : merged) {
        GivenFlag& given = options.flags[key.flag];
        if (key.takes == KeyOptions::Takes::nothing) {
            command.flag(key.flag, given.is_set, key.help);
        } else {
            command.list(key.flag, given.values, "VALUE", key.help);
        }
    }
}

Action declare_position_command(Command& command, const std::string& name) {
    const auto options = std::make_shared<PositionOptions>();
    command.option("file", options->file, "FILE", "A job file, a deal or a diagram; - for standard input");
    command.option("--game", options->game, "GAME", fmt::format("{}", fmt::join(game_names(all_games()), ", ")));
    command.list("--play", options->play, "MOVES", "Make these moves first");
    command.list("--set", options->settings, "KEY=VALUE", "Change a key of the job");
    command.flag("--json", options->json, json_help);
    declare_game_flags(command, *options, name);
    return [=] { return answer_position(*options, name); };
}

}  // namespace

Action declare_solve(Command& command) {
    command.examples({
        "patience solve jobs/four-kings-omniscient.toml --set 'position.stock=2 6 Q J Q 9 Q A 9 3 5 5'",
        "patience solve --game indefatigable --seed 68696 --diagrams",
        "patience solve deal.txt --game royal-family",
        "patience solve --game peg --board english --vacate d4 --finish d4",
    });
    return declare_position_command(command, "solve");
}

Action declare_odds(Command& command) {
    command.examples({
        "patience odds jobs/four-kings-omniscient.toml",
        "patience odds jobs/four-kings-omniscient.toml --play '2-W3 6-W3' --turned Q",
    });
    return declare_position_command(command, "odds");
}

}  // namespace patience::cli
