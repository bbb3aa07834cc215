#include "games/peg/solver/solver.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "core/stop.hpp"
#include "games/peg/rules/position_class.hpp"
#include "games/peg/rules/rules.hpp"
#include "games/peg/solver/beam.hpp"
#include "games/peg/solver/lone_census.hpp"

namespace patience::peg {
namespace {

constexpr std::size_t first_width = 32;
constexpr std::size_t widening = 4;

/// Runs ever wider beams, which find most wins at once, in turn with a census, which settles anything that fits in
/// memory. Whichever suits the position ends the race.
class Race {
public:
    Race(const Problem& problem, const Limits& limits, const Methods& methods)
        : problem_(problem), limits_(limits), methods_(methods) {}

    std::uint64_t nodes() const { return beam_nodes_ + (census_ ? census_->nodes() : 0); }

    /// Whether the limits leave room for a beam of this width.
    bool allows(std::size_t width) const {
        const bool fits = width * Beam::bytes_per_width <= limits_.memory / 4 || width == first_width;
        return methods_.beam && fits && nodes() + width * std::popcount(problem_.pegs) <= limits_.nodes;
    }

    Beam::Outcome run(Beam& beam, std::size_t width) {
        throw_if_stopped(limits_.stop);
        Beam::Outcome outcome = beam.search(problem_.pegs, width);
        beam_nodes_ += outcome.nodes;
        return outcome;
    }

    /// Lets the census catch up with the beams, or use all that is left. Null until it has every reachable position.
    const LoneCensus* run_census(bool to_the_limit) {
        constexpr std::uint64_t head_start = 30'000;
        if (!methods_.census || (!to_the_limit && beam_nodes_ < head_start)) return nullptr;
        if (!census_) census_ = std::make_unique<LoneCensus>(problem_, limits_.memory / 4 * 3, limits_.stop);
        // The census of a small board is sure to end soon, so it gets the larger share.
        const std::uint64_t share = problem_.board.size() <= 34 ? 200 * beam_nodes_ : beam_nodes_;
        const std::uint64_t left = limits_.nodes - beam_nodes_;
        return census_->find_reachable(to_the_limit ? left : std::min(share, left)) ? census_.get() : nullptr;
    }

private:
    const Problem& problem_;
    const Limits& limits_;
    const Methods& methods_;
    std::uint64_t beam_nodes_ = 0;
    std::unique_ptr<LoneCensus> census_;
};

Answer lost_by(Reason reason, std::vector<Certificate> certificates = {}) {
    return {Verdict::lost, {}, reason, std::move(certificates)};
}

Answer won_by(const Problem& problem, Line line) {
    if (!solves(problem, line)) throw std::logic_error("a solution does not replay under the plain rules");
    return {Verdict::won, std::move(line), Reason::none, {}};
}

Answer read_off(const Problem& problem, const LoneCensus& census) {
    for (const HoleSet target : problem.targets()) {
        if (census.holds(target)) return won_by(problem, census.line_to(target));
    }
    return lost_by(Reason::complete_search);
}

/// If a symmetry keeps the start, a finish can be reached just when its image can.
std::vector<Beam> beams_for(const Problem& problem) {
    const std::vector<Symmetry> symmetries = symmetries_of(problem.board, {problem.pegs});
    std::vector<Beam> beams;
    HoleSet covered = 0;
    for (const HoleSet target : problem.targets()) {
        if ((covered & target) != 0) continue;
        for (const Symmetry& symmetry : symmetries) covered |= symmetry(target);
        beams.emplace_back(problem.board, target);
    }
    return beams;
}

Answer search(const Problem& problem, Race& race, const Methods& methods) {
    std::vector<Beam> beams = beams_for(problem);
    std::vector<bool> is_refuted(beams.size());
    for (std::size_t width = first_width; race.allows(width); width *= widening) {
        for (std::size_t index = 0; index < beams.size() && race.allows(width); ++index) {
            if (is_refuted[index]) continue;
            Beam::Outcome outcome = race.run(beams[index], width);
            if (std::ssize(outcome.line) == problem.jumps_to_win()) return won_by(problem, outcome.line);
            is_refuted[index] = outcome.is_complete;
            if (methods.pagoda && !outcome.is_complete) beams[index].learn();
        }
        if (std::ranges::count(is_refuted, false) == 0) return lost_by(Reason::complete_search);
        if (const LoneCensus* census = race.run_census(false)) return read_off(problem, *census);
    }
    const LoneCensus* census = race.run_census(true);
    return census != nullptr ? read_off(problem, *census) : Answer{};
}

}  // namespace

Answer solve(const Problem& problem, const Limits& limits, const Methods& methods) {
    if (problem.pegs == 0) return lost_by(Reason::no_pegs);
    if (is_won(problem.pegs, problem)) return won_by(problem, {});
    if (problem.is_pattern && problem.jumps_to_win() <= 0) return lost_by(Reason::too_few_pegs);
    if (legal_jumps(problem.board, problem.pegs).empty()) return lost_by(Reason::no_jump);

    Problem open = problem;
    if (methods.position_class) open.finish = PositionClasses(problem.board).open_finish(problem);
    if (open.finish == 0) return lost_by(Reason::position_class);

    std::vector<Certificate> certificates;
    for (const HoleSet target : methods.pagoda ? open.targets() : std::vector<HoleSet>()) {
        if (auto pagoda = find_pagoda(problem.board, problem.pegs, target)) {
            certificates.push_back({target, std::move(*pagoda)});
            open.finish &= ~target;
        }
    }
    if (open.finish == 0) return lost_by(Reason::pagoda, std::move(certificates));

    Race race(open, limits, methods);
    Answer answer = search(open, race, methods);
    answer.nodes = race.nodes();
    return answer;
}

Optimum fewest_pegs(const Board& board, HoleSet pegs, const Limits& limits) {
    const Problem problem{board, pegs, board.holes()};
    const Answer one_peg = solve(problem, limits);
    if (one_peg.verdict == Verdict::won || pegs == 0) return {one_peg.line, true};

    const Methods methods;
    Race race(problem, limits, methods);
    Beam beam(board, 0);
    Line best;
    const LoneCensus* census = nullptr;
    for (std::size_t width = first_width; census == nullptr && race.allows(width); width *= widening) {
        const Beam::Outcome outcome = race.run(beam, width);
        if (outcome.line.size() > best.size()) best = outcome.line;
        const auto left = std::popcount(pegs) - std::ssize(best);
        if (outcome.is_complete || left <= (one_peg.verdict == Verdict::lost ? 2 : 1)) return {best, true};
        census = race.run_census(false);
    }
    if (census == nullptr) census = race.run_census(true);
    return census != nullptr ? Optimum{census->line_to(census->deepest_position()), true} : Optimum{best, false};
}

}  // namespace patience::peg
