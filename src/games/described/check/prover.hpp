#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "games/described/check/deck.hpp"
#include "games/described/check/endings.hpp"
#include "games/described/rules/proof.hpp"

namespace patience::described::check {

struct Finding {
    enum class Result { proved, unfinished, refuted };

    Result result;
    std::string cause{};  ///< Why the proof is false.
    Lemmas lemmas{};      ///< Those that were used.
    std::uint64_t positions = 0;
};

/// Checks proofs of losses in one game. Whatever a proof says, `proved` means that the position is lost.
class Prover {
public:
    explicit Prover(std::stop_token stop = {}) : stop_(std::move(stop)) {}

    /// It is `unfinished` rather than take more than `memory` bytes. `on_progress` is told the positions so far, at
    /// each multiple of 4,096.
    Finding check(const Position& position, const Proof& proof, std::uint64_t memory,
                  const std::function<void(std::uint64_t)>& on_progress = {});
    /// A proof that needs no search, if the position has one.
    std::optional<Proof> blocking_set(const Position& position);

private:
    const Deck& deck_for(const Position& position);

    std::stop_token stop_;
    std::optional<Deck> deck_;
};

}  // namespace patience::described::check
