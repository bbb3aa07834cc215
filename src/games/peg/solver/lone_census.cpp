#include "games/peg/solver/lone_census.hpp"

#include <algorithm>

namespace patience::peg {

LoneCensus::LoneCensus(const Problem& problem, std::uint64_t memory, std::stop_token stop)
    : problem_(problem),
      stop_(std::move(stop)),
      census_(problem, {.count_games = false,
                        .count_solutions = false,
                        .memory = memory,
                        .inner_holes = inner_holes_within(problem, memory)}) {}

std::uint64_t LoneCensus::nodes() const {
    constexpr std::uint64_t words_per_node = 4;
    return census_.steps_done() + census_.words_made() / words_per_node;
}

bool LoneCensus::step_within(std::uint64_t nodes) {
    if (is_out_of_memory_ || this->nodes() >= nodes) return false;
    throw_if_stopped(stop_);
    is_out_of_memory_ = !census_.step();
    return !is_out_of_memory_;
}

bool LoneCensus::find_reachable(std::uint64_t nodes) {
    // Play can go on beyond a pattern, but no later level has a win.
    while (!census_.has_all_reachable() && std::ssize(census_.figures()) <= problem_.jumps_to_win()) {
        if (!step_within(nodes)) return false;
    }
    return true;
}

bool LoneCensus::find_winning(std::uint64_t nodes) {
    while (!census_.is_finished()) {
        if (!step_within(nodes)) return false;
    }
    return true;
}

Line LoneCensus::line_to(HoleSet pegs) const {
    Line line;
    while (pegs != problem_.pegs) {
        line.push_back(*std::ranges::find_if(problem_.board.jumps(), [&](Jump jump) {
            return jump.fits(pegs ^ jump.touched()) && holds(pegs ^ jump.touched());
        }));
        pegs ^= line.back().touched();
    }
    std::ranges::reverse(line);
    return line;
}

}  // namespace patience::peg
