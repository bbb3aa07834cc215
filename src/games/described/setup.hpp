#pragma once

#include <memory>
#include <string>

#include "games/described/keys.hpp"
#include "games/described/rules/view.hpp"
#include "games/described/search/deal_solver.hpp"
#include "work/deal_units.hpp"

namespace patience::described {

/// "custom", and then the presets.
const std::vector<std::string>& described_names();

/// What a job says, apart from its deals.
struct Setup {
    /// `solve` and `play` may search for longer than a sweep does for each deal.
    enum class Use { sweep, desk };

    Setup(const Job& job, Use use);

    std::string game;
    std::shared_ptr<const Rules> rules;
    Shuffle usual_shuffle;
    /// The keys whose values are not the preset's, as "draw = 1".
    std::vector<std::string> changes;
    std::uint64_t nodes;
    std::uint64_t memory;
    tabletop::Layout layout;
    Techniques techniques;
    /// If so, the cards off of a loss are only the most that were seen.
    bool skips_dead_ends() const;
    /// A sentence, if the program that the shuffle is named after does not give these deals for these numbers.
    std::optional<std::string> caveat_on(Shuffle shuffle) const;

    /// Its name, with those changes.
    std::string title() const;

    /// The budget of a sweep. Few deals need more, and four threads fit in the usual `limits.memory`.
    static std::uint64_t usual_nodes(const Rules& rules, const Techniques& techniques);
    std::uint64_t nodes_in_memory() const;
    std::uint64_t memory_for(std::uint64_t budget) const;
    std::uint64_t memory_needed() const { return memory_for(nodes); }
    DealSolver make_solver(const std::stop_token& stop = {}) const;
    Settings rule_settings() const;

    enum class Unseen { refused, allowed };

    DealReader deal_reader(Unseen unseen = Unseen::refused) const;
    View view_of(const Deal& deal) const;
    Position position_of(const Deal& deal) const;
    /// The one that `solve` or `play` is asked about.
    Deal deal_in(const Job& job, const std::optional<Document>& file, Unseen unseen = Unseen::refused) const;
};

}  // namespace patience::described
