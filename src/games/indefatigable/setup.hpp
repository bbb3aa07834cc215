#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "games/indefatigable/answer.hpp"
#include "games/indefatigable/keys.hpp"
#include "games/indefatigable/rules/rules.hpp"
#include "games/indefatigable/solver/solver.hpp"
#include "work/views.hpp"

namespace patience::indefatigable {

/// The values of `game`, and of `solver` in the order of `Method`.
const std::vector<std::string>& preset_names();
const std::vector<std::string>& method_names();

/// What a job says about the rules, the solver and its limits.
struct Setup {
    explicit Setup(const Job& job);

    /// With the job's node limit, or a lower one if that would not fit in `limits.memory`.
    DealSolver make_solver(const std::stop_token& stop = {}) const;
    /// The most that one thread holds.
    std::uint64_t memory_needed() const;
    /// The most that fit in `limits.memory`, beside a chunk's rows.
    std::uint64_t nodes_in_memory() const;
    Settings rule_settings() const;
    Position position_of(const Deal& deal) const;
    /// The position of a deal, ready to be shown.
    ShownDeal shown(const Deal& deal) const;
    DealReader deal_reader() const;
    /// The one deal that `solve` or `play` is given.
    Deal deal_in(const Job& job, const std::optional<Document>& file) const;

    std::string game;
    Rules rules;
    Method method = Method::complete;
    std::uint64_t nodes;
    std::uint64_t memory;
    tabletop::Layout layout;
};

}  // namespace patience::indefatigable
