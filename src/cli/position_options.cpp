#include "cli/position_options.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/printing/output.hpp"
#include "core/text.hpp"

namespace patience::cli {

namespace {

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
        return !game.has_command(command) || !key.has_flag_in(command) || key.flag == common_keys().play.flag;
    });
    return keys;
}

/// Without --game, the game is the only one that has all the flags given; or else the first, unless it is for `solve`
/// or a file could be another's.
std::string implied_game(const PositionOptions& options, const std::string& name) {
    std::vector<const Game*> fitting;
    for (const Game& game : all_games()) {
        const auto fits = [&](const auto& flag) {
            return flag.second().empty() || std::ranges::count(flags_of(game, name), flag.first, &KeyEntry::flag) > 0;
        };
        if (game.has_command(name) && std::ranges::all_of(options.flags, fits)) fitting.push_back(&game);
    }
    const bool takes_first =
        (name == "odds" || name == "train" || ((name == "play" || name == "run") && !options.file)) && !fitting.empty();
    if (fitting.size() == 1 || takes_first) return fitting.front()->names.front();
    throw InputError("say which game this is, with --game; 'patience games' lists them");
}

/// A line for each thing that the flag does, after the games in which it does that, unless those are all.
std::string help_on(const std::string& flag, const std::string& command) {
    std::vector<std::pair<std::string, std::vector<std::string>>> meanings;
    for (const Game& game : all_games()) {
        for (const KeyEntry& key : flags_of(game, command)) {
            if (key.flag != flag) continue;
            const auto same =
                std::ranges::find_if(meanings, [&](const auto& known) { return known.first == key.help; });
            (same != meanings.end() ? *same : meanings.emplace_back(key.help, 0)).second.push_back(game.title);
        }
    }
    std::vector<std::string> lines;
    lines.reserve(meanings.size());
    for (const auto& [help, games] : meanings)
        lines.push_back(games.size() == all_games().size() ? help
                                                           : fmt::format("{}: {}", fmt::join(games, ", "), help));
    return fmt::format("{}", fmt::join(lines, "\n"));
}

/// One that several games have is declared once.
void declare_game_flags(Command& command, PositionOptions& options, const std::string& name) {
    std::vector<KeyEntry> keys;
    for (const Game& game : all_games()) std::ranges::copy(flags_of(game, name), std::back_inserter(keys));
    for (KeyEntry& key : keys) {
        if (options.flags.contains(key.flag)) continue;
        key.help = help_on(key.flag, name);
        if (key.takes == KeyOptions::Takes::nothing) {
            options.flags[key.flag] = [&is_set = command.flag(key.flag, key.help)] {
                return std::vector<std::string>(is_set ? 1 : 0, "true");
            };
        } else {
            options.flags[key.flag] = [&values = command.list(key.flag, "VALUE", key.help)] { return values; };
        }
    }
}

// For the arguments that a command lacks.
const std::optional<std::string> no_file;
const std::vector<std::string> no_values;

bool takes_position(const std::string& name) {
    return name != "games" && name != "train";
}

const char* help_on_file(const std::string& name) {
    if (name == "run") return job_help;
    return name == "play" ? "A saved game, a job file, a deal or a diagram"
                          : "A job file, a deal or a diagram; - for standard input";
}

}  // namespace

PositionOptions::PositionOptions(Command& command, const std::string& name)
    : command_name(name),
      file(takes_position(name) ? command.option("file", name == "run" ? "JOB.toml" : "FILE", help_on_file(name))
                                : no_file),
      game(name == "games" ? command.option("game", "GAME",
                                            "The game to explain, or a part of a name; without one, they are listed")
                           : command.option("--game", "GAME", "The game; 'patience games' lists them")),
      play(takes_position(name) ? command.list("--play", "MOVES", "Make these moves first") : no_values),
      settings(name == "train" ? no_values
                               : command.list("--set", "KEY=VALUE",
                                              name == "games" ? "Change a rule, as in rules.draw=1" : set_help)),
      json(command.flag("--json", name == "play" ? "Answer each line with one JSON object" : json_help)) {
    declare_game_flags(command, *this, name);
}

bool PositionOptions::is_empty() const {
    const auto is_given = [](const auto& flag) { return !flag.second().empty(); };
    return !file && !game && settings.empty() && play.empty() && std::ranges::none_of(flags, is_given);
}

void PositionOptions::choose_game(Job& job) const {
    if (game) job.set("game", found_game.value_or(*game), {"--game"});
    for (const std::string& setting : settings) job.set(setting);
    if (job.find("game") == nullptr && (command_name != "run" || !file))
        job.set("game", implied_game(*this, command_name), {"--game"});
}

void PositionOptions::apply_flags(Job& job) const {
    for (const auto& [flag, typed] : flags) {
        const std::vector<std::string> values = typed();
        if (values.empty()) continue;
        const std::vector<KeyEntry> keys = flags_of(game_of(job, all_games()), command_name);
        const auto key = std::ranges::find(keys, flag, &KeyEntry::flag);
        if (key == keys.end()) throw InputError({flag}, "does not apply to " + game_name_of(job, all_games()));
        if (values.size() > 1 && key->takes != KeyOptions::Takes::values) throw InputError({flag}, "is given twice");
        job.set(key->name, values.size() == 1 ? values.front() : json_text(values), {flag});
    }
}

GivenPosition PositionOptions::read() const {
    const std::string& name = command_name;
    Job job;
    job.remarks = remarks_on_stderr();
    std::optional<Document> position;
    if (file) position = read_document(*file, job.remarks, Job::largest_file);
    if (position && is_job(*position)) {
        job = Job(*position, std::filesystem::path(*file).parent_path());
        position.reset();
    }
    choose_game(job);
    const Game& family = game_of(job, all_games());
    if (!family.has_command(name))
        job.find("game")->refuse(fmt::format("{} has no '{}'", game_name_of(job, all_games()), name));
    apply_flags(job);
    const KeyEntry& play_key = common_keys().play;
    if (!play.empty()) job.set(play_key.name, fmt::format("{}", fmt::join(play, " ")), {play_key.flag});
    job.check_keys(family.keys->names(name));
    if (position) family.read_printout(job, position);

    return {family, std::move(job), std::move(position)};
}

Job PositionOptions::read_job() const {
    Job job = file ? load_job(*file) : Job();
    if (!file) job.remarks = remarks_on_stderr();
    choose_game(job);
    apply_flags(job);
    if (play.empty()) return job;
    std::vector<std::string> moves = play;
    if (const Field* earlier = job.find("position.play")) moves.insert(moves.begin(), earlier->text());
    job.set("position.play", fmt::format("{}", fmt::join(moves, " ")), {common_keys().play.flag});
    return job;
}

}  // namespace patience::cli
