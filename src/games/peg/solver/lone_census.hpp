#pragma once

#include <cstdint>

#include "core/stop.hpp"
#include "games/peg/census/census.hpp"

namespace patience::peg {

/// A census on one thread, without counts, for answering questions about single positions.
class LoneCensus {
public:
    LoneCensus(const Problem& problem, std::uint64_t memory, std::stop_token stop = {});

    /// Each goes on from where it stopped. False if memory ran out, or if it has made `nodes` nodes and is not done.
    bool find_reachable(std::uint64_t nodes);  ///< As far as the level of the wins.
    bool find_winning(std::uint64_t nodes);
    std::uint64_t nodes() const;
    std::uint64_t bytes() const { return census_.bytes(); }

    /// Whether a position is reachable; or, after `find_winning`, winning.
    bool holds(HoleSet pegs) const { return census_.holds(pegs); }
    HoleSet deepest_position() const { return census_.deepest_position(); }
    /// The jumps from the start to a position that it holds.
    Line line_to(HoleSet pegs) const;

private:
    bool step_within(std::uint64_t nodes);

    const Problem& problem_;
    std::stop_token stop_;
    Census census_;
    bool is_out_of_memory_ = false;
};

}  // namespace patience::peg
