#include <unistd.h>
#include <csignal>
#include <fstream>
#include <iostream>

#include <fmt/format.h>

#include "cli/commands/subcommands.hpp"
#include "cli/games.hpp"
#include "cli/position_options.hpp"
#include "cli/printing/output.hpp"
#include "cluster/launcher.hpp"
#include "core/stop.hpp"
#include "core/text.hpp"
#include "store/file.hpp"

namespace patience::cli {

namespace {

constexpr std::string_view saved_heading = "# A game saved by 'patience play', which goes on from this file.";
constexpr std::size_t longest_line = 10'000;

constexpr std::string_view common_help =
    "  undo        take back the last step\n"
    "  show        show the table again\n"
    "  save FILE   keep the game, to go on with 'patience play FILE'\n"
    "  quit        leave\n";

/// A signal then ends the thinking, or the wait for a line.
std::stop_token catch_interruptions() {
    return cluster::stop_on_signals({SIGINT, SIGTERM, SIGHUP}, cluster::WaitingCall::fails);
}

/// The limits that the user chose, which a saved game keeps.
Settings limits_in(const Job& job) {
    Settings settings;
    if (const auto nodes = common_keys().nodes.read(job)) common_keys().nodes.write(settings, *nodes);
    if (const auto memory = common_keys().memory.read(job)) common_keys().memory.write(settings, *memory);
    return settings;
}

/// What follows a line's first word, just as it was typed, but for any quotes round it.
std::string path_in(std::string_view line) {
    line = trim(line);
    const std::string_view path = trim(line.substr(std::min(line.size(), line.find_first_of(" \t"))));
    const bool is_quoted =
        path.size() > 1 && path.front() == path.back() && (path.front() == '"' || path.front() == '\'');
    return std::string(is_quoted ? path.substr(1, path.size() - 2) : path);
}

class Conversation {
public:
    Conversation(const GivenPosition& given, bool as_json)
        : stop_(catch_interruptions()),
          limits_(limits_in(given.job)),
          game_(given.game),
          game_name_(game_name_of(given.job, all_games())),
          sitting_(reading_at(given.place(), [&] { return game_.sit_down(given.job, given.file, stop_); })),
          saved_moves_(sitting_->moves()),
          as_json_(as_json) {}

    void hold() {
        try {
            if (!as_json_)
                print_views(with_text_after(sitting_->show(), "Type help to see what you can type.\n"), "play", false);
            for (std::string line; !has_quit_ && !stop_.stop_requested() && read_line(line);)
                print_views(reply_to(line), "play", as_json_);
        } catch (const Interrupted&) {
            is_over_ = false;
        } catch (const Failure&) {
            if (!stop_.stop_requested()) throw;
        }
        if (!is_over_ && sitting_->moves() != saved_moves_) leave_the_way_back();
    }

private:
    void leave_the_way_back() {
        const std::string text =
            fmt::format("\nThe game is not saved. To go on from here, give the same command with:\n  --play {}\n",
                        shell_word(sitting_->moves()));
        if (as_json_) return write_err(stop_.stop_requested() ? text : "");
        try {
            write_out(text);
        } catch (const Failure&) {
            // After a hang-up there is no terminal to print it on.
            write_saved_game(fmt::format("patience-unsaved-{}.toml", ::getpid()));
        }
    }

    static Views with_text_after(Views views, std::string_view text) {
        views.text += text;
        return views;
    }

    bool read_line(std::string& line) const {
        if (!as_json_) write_out(::isatty(STDIN_FILENO) != 0 ? "\n> " : "\n");
        return static_cast<bool>(std::getline(std::cin, line));
    }

    /// The table's JSON, with other words.
    Views remark(const std::string& text, const Json& more = Json::object()) {
        Views views{sitting_->show().json, text};
        views.json.update(more);
        return views;
    }

    Views reply_to(const std::string& line) {
        try {
            if (line.size() > longest_line)
                throw InputError(fmt::format("a line may have {} characters at most", with_commas(longest_line)));
            Views views = obey(line);
            is_over_ = views.json["state"] == "won";
            return views;
        } catch (const InputError& error) {
            return refusal(error);
        } catch (const Failure& error) {
            return refusal(error);
        }
    }

    Views refusal(const std::exception& error) {
        return remark(fmt::format("Refused: {}.\n", error.what()), {{"error", error.what()}});
    }

    Views obey(std::string_view typed) {
        const std::string text = decode_document(typed, "the line").text;
        const std::string_view line = trim(text);
        const std::string_view first = line.substr(0, line.find_first_of(" \t"));
        const std::string_view rest = trim(line.substr(first.size()));
        const std::string word = to_lower(first);
        if (word == "hint") return sitting_->hint(rest);
        if (word == "save") return save(path_in(typed));
        if (line.starts_with('#')) return remark("");
        if (!rest.empty()) return sitting_->take(line);
        if (word.empty() || word == "next") return sitting_->next();
        if (word == "show") return sitting_->show();
        if (word == "help" || word == "?") {
            const std::string help = sitting_->help() + std::string(common_help);
            return remark(help, {{"help", help}});
        }
        if (word == "undo") {
            if (!sitting_->undo()) throw InputError("there is nothing to take back");
            return sitting_->show();
        }
        has_quit_ = word == "quit" || word == "exit";
        return has_quit_ ? remark("") : sitting_->take(line);
    }

    Views save(const std::string& path) {
        if (path.empty()) throw InputError("say where, as in: save game.toml");
        write_saved_game(path);
        return remark(fmt::format("Saved. To go on later: patience play {}\n", shell_word(path)), {{"saved", path}});
    }

    void write_saved_game(const std::string& path) {
        std::string heading;
        std::getline(std::ifstream(path), heading);
        std::error_code ignored;
        if (std::filesystem::exists(path, ignored) && trim(heading) != saved_heading)
            throw InputError(fmt::format("{} exists, and is not a saved game; choose another name", path));
        Settings settings = sitting_->start();
        settings.insert(limits_.begin(), limits_.end());
        common_keys().game.write(settings, game_name_);
        if (!sitting_->moves().empty()) common_keys().play.write(settings, sitting_->moves());
        store::write_whole_file(path, fmt::format("{}\n{}", saved_heading, toml_text(game_.keys->arrange(settings))));
        saved_moves_ = sitting_->moves();
    }

    std::stop_token stop_;
    Settings limits_;
    const Game& game_;
    std::string game_name_;
    std::unique_ptr<Sitting> sitting_;
    std::string saved_moves_;
    bool as_json_;
    bool has_quit_ = false;
    bool is_over_ = false;
};

}  // namespace

Action declare_play(Command& command) {
    command.examples({"patience play", "patience play --game calculation --seed 7",
                      "patience play --game peg --board english", "patience play --game klondike --seed 3 --blind",
                      "patience play saved.toml"});
    return [options = PositionOptions(command, "play")] {
        if (options.file == "-")
            throw InputError("play reads its commands from standard input, so give the position in a file");
        Conversation(options.read(), options.json).hold();
        return finished;
    };
}

}  // namespace patience::cli
