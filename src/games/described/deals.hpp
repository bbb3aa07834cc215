#pragma once

#include "games/described/setup.hpp"

namespace patience::described {

/// What the solver's sweep and the player's have in common.
struct Deals {
    Deals(const Job& job, const Setup& of_job);

    Setup setup;
    std::shared_ptr<const DealUnits> units;

    Position position(std::uint64_t id) const { return setup.position_of(units->deal(id)); }
    Settings settings() const;
    std::vector<std::string> notes() const;
    Column cards_off() const;

    /// The wins that do not replay.
    std::vector<Fault> replay(const Rows& rows) const;
    Views show(std::uint64_t id, std::optional<ByteView> witness) const;
};

}  // namespace patience::described
