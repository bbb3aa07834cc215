#pragma once

#include "games/described/player/player.hpp"
#include "games/described/setup.hpp"
#include "work/game.hpp"

namespace patience::described {

/// The player that a job asks for: by default the learned one, if there are weights for the rules.
class Seating {
public:
    /// Refuses a game that hides no card.
    Seating(const Job& job, const Setup& setup);

    PlayerMethod method() const { return method_; }
    learning::Effort effort() const { return choice_.effort(); }
    /// Of the weights; null for a player that has none.
    Json fingerprint() const;
    /// What the player knows, in a sentence.
    std::string knowledge() const;

    std::unique_ptr<player::Player> make_player(const std::stop_token& stop) const {
        return make_player(effort(), stop);
    }
    std::unique_ptr<player::Player> make_player(learning::Effort effort, const std::stop_token& stop) const;
    void write(Settings& settings) const;

private:
    std::shared_ptr<const Rules> rules_;
    learning::PlayerChoice choice_;
    PlayerMethod method_;
};

/// Whether the job says anything of a player.
bool names_player(const Job& job);

Trained train_command(const TrainingRequest& request);

}  // namespace patience::described
