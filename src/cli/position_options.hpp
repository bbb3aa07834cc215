#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "work/game.hpp"

namespace patience::cli {

/// A position as a game reads it: a job, and perhaps a bare deal or diagram.
struct GivenPosition {
    const Game& game;
    Job job;
    std::optional<Document> file;

    /// For an error that names no place of its own.
    Place place() const { return file ? Place{file->origin} : job.place(); }
};

/// The arguments of a command that is about one game or position.
struct PositionOptions {
    PositionOptions(Command& command, const std::string& name);

    std::string command_name;
    Command::Option file;
    Command::Option game;
    Command::List play;
    Command::List settings;
    Command::Flag json;
    /// For each of the games' own flags, the values that were typed.
    std::map<std::string, std::function<std::vector<std::string>()>> flags;
    /// It stands for `game`, where that was only a part of a name.
    std::optional<std::string> found_game;

    bool is_empty() const;
    GivenPosition read() const;
    /// It leaves the checking to the job.
    Job read_job() const;

private:
    void choose_game(Job& job) const;
    void apply_flags(Job& job) const;
};

}  // namespace patience::cli
