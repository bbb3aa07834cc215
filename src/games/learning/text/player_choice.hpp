#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "games/learning/weights.hpp"
#include "job/keys.hpp"

namespace patience::learning {

struct PlayerKeys : KeyTable {
    Key<Effort> effort{this, "player.effort", one_of<Effort>(effort_names),
                       with_flag("--effort", "how hard the player thinks: quick, normal or deep").in({"odds", "play"})};
    Key<std::string> weights{this,
                             "player.weights",
                             any_text(),
                             {.flag = "--weights",
                              .help = "a file from 'patience train', in place of the shipped weights",
                              .commands = {"odds", "play"},
                              .changes_answers = false,
                              .names_file = KeyOptions::always}};
    Key<std::string> fingerprint{this, "player.fingerprint", any_text()};
};

const PlayerKeys& player_keys();

/// The weights that a game needs.
struct WeightsWanted {
    Weights::Inputs inputs;
    std::uint16_t variant;
    std::string shipped;  ///< The name of their file in weights/; empty if none is shipped.
    /// What is wrong with those of another variant, after the file's name.
    std::function<std::string(int variant)> mismatch;
};

/// What a job's `[player]` says. The weights are read when they are first needed, so a results file opens without them.
class PlayerChoice {
public:
    PlayerChoice(const Job& job, WeightsWanted wanted, Effort usual_effort = Effort::normal);

    Effort effort() const { return effort_; }

    /// Throws a Failure if they are missing, damaged, or not those that the job names. Any thread may call it.
    const Weights& weights() const;

    /// The effort, and the file if it is the user's own.
    void write(Settings& settings) const;
    std::string fingerprint() const { return fingerprint_ ? *fingerprint_ : weights().fingerprint(); }

private:
    struct Loaded {
        std::mutex mutex;
        std::unique_ptr<const Weights> weights;
    };

    WeightsWanted wanted_;
    Effort effort_;
    std::optional<std::filesystem::path> file_;
    std::optional<std::string> fingerprint_;
    std::shared_ptr<Loaded> loaded_ = std::make_shared<Loaded>();
};

}  // namespace patience::learning
