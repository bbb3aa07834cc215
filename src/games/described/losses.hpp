#pragma once

#include "games/described/check/prover.hpp"
#include "games/described/setup.hpp"
#include "work/game.hpp"

namespace patience::described {

/// Brings the solver and the prover together.
class Losses {
public:
    /// A proof, and what the prover made of it.
    struct Checked {
        std::optional<Proof> proof;  ///< Nothing if none was given, and none could be found.
        check::Finding finding;
    };

    Losses(Setup setup, const std::stop_token& stop) : setup_(std::move(setup)), stop_(stop), prover_(stop) {}

    /// The solver's own, unless there is a blocking set, which a person can check.
    Proof best_proof(const Position& position, const Proof& of_solver);
    /// Of a position that is said to be lost. If no proof is given, the solver looks for one.
    Checked check(const Position& position, std::optional<Proof> proof, std::uint64_t memory,
                  const OnProgress& on_progress = {});

private:
    Outcome solve(const Position& position, std::uint64_t nodes, std::uint64_t memory) const;

    Setup setup_;
    std::stop_token stop_;
    check::Prover prover_;
};

/// The key `proof`, and some lines of text. It throws a Failure if the proof is false.
Views views_of_proof(const Position& position, const Losses::Checked& checked);

}  // namespace patience::described
