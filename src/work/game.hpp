#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "job/keys.hpp"
#include "work/farm.hpp"
#include "work/levels.hpp"
#include "work/sitting.hpp"
#include "work/sweep.hpp"

namespace patience {

/// What a game makes of a job. Every rank makes its own, and so does each command that opens a results file.
struct Workload {
    /// All of the game's keys that can change an answer, defaults included. They must read back as the same workload.
    Settings settings;
    /// Changes whenever the solver could give another node count, witness or saved record for the same job.
    int solver_version;
    /// Sentences that must go with any result of this job.
    std::vector<std::string> notes;
    std::variant<Sweep, std::shared_ptr<const TreeStudy>, std::shared_ptr<const LevelStudy>> work;
    /// The rules that a heading names, as "draw = 1", if they are too many to name them all.
    std::optional<std::vector<std::string>> rules_to_name{};
    /// A version of the solver before this one may have given this job a false loss, so its answers are not taken over.
    int oldest_sound_version = 1;
};

/// Told often how far a long command has come.
using OnProgress = std::function<void(const Progress&)>;

/// `solve` or `odds`. Its flags set job keys, so a game reads flags and files in one way, and an error names whichever
/// was used. `position` is the command's file, if that is a bare deal or diagram rather than a job.
using PositionCommand =
    std::function<Views(const Job& job, const std::optional<Document>& position, const OnProgress&)>;

/// What `patience train` is asked for. The job gives the rules.
struct TrainingRequest {
    const Job& job;
    std::string file;  ///< Where the weights will be.
    std::optional<std::uint64_t> games;
    std::uint64_t seed;
    int threads;
    OnProgress on_progress;  ///< It throws, to stop the training.
    /// The progress that was saved for the course with this description; empty if there is none.
    std::function<Bytes(const std::string& course)> saved_progress;
    std::function<bool()> is_saving_due;
    std::function<void(ByteView)> save_progress;
};

struct Trained {
    Bytes file;
    Views summary;
};

/// A value of the key `solver`.
struct SolverEntry {
    std::string name;
    std::function<Workload(const Job&)> read;
};

/// A fixed piece of work for `patience bench`: a second or two on one thread.
struct Benchmark {
    std::string name;
    /// Does the work and returns the nodes searched, which must be the same on every machine.
    std::function<std::uint64_t()> run;
};

/// All that the rest of the program knows about a family of games.
struct Game {
    std::string title;               ///< For help.
    std::vector<std::string> names;  ///< The values of `game` that it answers to.
    const KeyTable* keys;
    std::vector<SolverEntry> solvers;                 ///< The first is the default.
    std::map<std::string, PositionCommand> commands;  ///< By name.
    std::vector<Benchmark> benchmarks;
    /// `play`, which reads its flags and file as a PositionCommand does. The token ends its thinking.
    std::function<std::unique_ptr<Sitting>(const Job&, const std::optional<Document>& position, const std::stop_token&)>
        sit_down;
    /// If the file is a position as one of the commands printed it, moves what that says into the job's keys. It leaves
    /// in `position` whatever the command must still read.
    std::function<void(Job&, std::optional<Document>& position)> read_printout;
    std::function<Trained(const TrainingRequest&)> train{};
    /// A sentence for each of `names`.
    std::map<std::string, std::string> summaries{};
    /// The rules of the job's game in plain words.
    std::function<Views(const Job&)> explain{};
    /// The heading under which one of `names` is listed, if that is not `title`.
    std::function<std::string(const std::string& name)> family_of{};

    /// Every game can be explained by its name, but only a family of many has flags for `games`.
    bool has_command(const std::string& name) const {
        return name == "run" || commands.contains(name) || (name == "play" && sit_down) || (name == "train" && train) ||
               (name == "games" && family_of);
    }
};

using Games = std::span<const Game>;

/// Every value that `game` can take. Of two families with one name, the first has it.
std::vector<std::string> game_names(Games games);

/// The job's `game`, in its canonical spelling.
std::string game_name_of(const Job& job, Games games);

/// The family of the job's `game`.
const Game& game_of(const Job& job, Games games);

/// What `Game::explain` returns for these sentences.
Views explanation(const std::vector<std::string>& sentences);

/// A benchmark that solves every chunk of the sweep that `settings` (each KEY=VALUE) describe.
Benchmark sweep_benchmark(const std::string& name, Workload (*read)(const Job&),
                          const std::vector<std::string>& settings);

}  // namespace patience
