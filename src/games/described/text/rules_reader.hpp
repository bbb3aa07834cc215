#pragma once

#include <string>

#include "core/shuffle.hpp"
#include "games/described/rules/rules.hpp"
#include "job/job.hpp"

namespace patience::described {

/// Gathers rules from a preset, a file and a job's keys, each of which changes what came before.
class RulesReader {
public:
    /// With `has_former_presets`, a preset that has been changed means what it did before.
    explicit RulesReader(bool has_former_presets = false) : has_former_presets_(has_former_presets) {}

    /// `name` is a preset's.
    void add_preset(const std::string& name);
    /// Our TOML, or Solvitaire's JSON.
    void add_file(const Document& document);
    /// Those of the job's keys that start with `prefix`.
    void add_keys(const Job& job, const std::string& prefix);

    /// Refuses rules that contradict themselves, at the line that was read last of those to blame.
    Rules rules();
    /// The one by which the game's deals are usually numbered.
    Shuffle usual_shuffle() const { return shuffle_; }

private:
    struct GivenKey {
        std::string name;
        Field field;
        bool is_from_preset = false;
    };

    void add_toml(const Document& document, bool is_preset);
    /// Of those keys, the one that was read last; null if none was given.
    const GivenKey* last_given(std::initializer_list<const char*> keys) const;
    void require(bool holds, std::initializer_list<const char*> keys, const std::string& cause) const;
    void check_goal() const;
    void check_cards() const;
    void settle_unused_keys();

    bool has_former_presets_;
    Rules rules_;
    Shuffle shuffle_ = Shuffle::solvitaire;
    /// In the order in which they were read.
    std::vector<GivenKey> given_;
};

std::vector<std::string> preset_names();

}  // namespace patience::described
