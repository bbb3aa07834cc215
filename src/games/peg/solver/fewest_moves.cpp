// The search goes jump by jump. For each position it keeps the fewest moves that reach it, and the holes in which the
// last of those moves can end. That loses nothing: a line with more moves can save at most one, by going on with its
// last peg, and the shorter line can make the same jump as a new move.
//
// It looks only for solutions shorter than the best known, and prunes with a lower bound on the moves to come (see
// Regions) and, if they fit in memory, the winning positions. Narrow searches that keep only the most promising
// positions find short solutions first; a search that dropped none is the proof.

#include "games/peg/solver/fewest_moves.hpp"

#include <algorithm>
#include <stdexcept>

#include "games/peg/census/jump_finder.hpp"
#include "games/peg/census/position_index.hpp"
#include "games/peg/rules/position_class.hpp"
#include "games/peg/rules/rules.hpp"
#include "games/peg/solver/lone_census.hpp"

namespace patience::peg {
namespace {

/// Robin Merson's regions: sets of holes such that each jump over one of them starts or ends in the set. While a region
/// is full no peg can land in it, so it stays full until a move starts in it. Each of some disjoint full regions
/// therefore needs a move of its own, unless a win may leave it full.
class Regions {
public:
    explicit Regions(const Problem& problem) {
        const Board& board = problem.board;
        for (const Point point : board.points()) {
            for (const std::vector<Point>& shape : shapes_on(board.lattice())) {
                HoleSet region = 0;
                for (const Point step : shape) {
                    const auto hole = board.hole_at({point.row + step.row, point.column + step.column});
                    if (hole) region |= only(*hole);
                }
                const auto is_guarded = [&](Jump jump) {
                    return !has(region, jump.over) || has(region, jump.from) || has(region, jump.to);
                };
                const bool may_stay = problem.is_pattern ? (region & ~problem.finish) == 0 : is_won(region, problem);
                if (region != 0 && !may_stay && std::ranges::all_of(board.jumps(), is_guarded)) {
                    regions_.push_back(region);
                }
            }
        }
        // The smallest first, and none that holds another.
        std::ranges::stable_sort(regions_, {}, [](HoleSet region) { return std::popcount(region); });
        for (const HoleSet region : std::exchange(regions_, {})) {
            if (std::ranges::none_of(regions_, [&](HoleSet kept) { return (kept & ~region) == 0; }))
                regions_.push_back(region);
        }
    }

    /// At least this many more moves must start, if the move in hand may go on from one of `ends`.
    int moves_needed(HoleSet pegs, HoleSet ends) const {
        int full = 0;
        HoleSet unused = pegs;
        for (const HoleSet region : regions_) {
            const bool is_full = (region & ~unused) == 0;
            unused ^= is_full ? region : 0;
            full += is_full ? 1 : 0;
        }
        return full - ((ends & ~unused) != 0 ? 1 : 0);
    }

private:
    static std::vector<std::vector<Point>> shapes_on(Lattice lattice) {
        std::vector<std::vector<Point>> shapes{{{0, 0}}, {{0, 0}, {0, 1}, {1, 0}, {1, 1}}, {{0, 0}}};
        for (const Point step : directions_of(lattice)) {
            shapes.push_back({{0, 0}, step});
            shapes[2].push_back(step);
        }
        return shapes;
    }

    std::vector<HoleSet> regions_;
};

class MoveSearch {
public:
    MoveSearch(const Problem& problem, const LoneCensus* winning)
        : problem_(problem),
          winning_(winning),
          finder_(problem.board),
          regions_(problem),
          symmetries_(symmetries_of(problem.board, {problem.pegs, problem.finish})) {}

    /// Looks for a solution of at most `most_moves`, keeping `width` positions a level.
    std::optional<Line> search(int most_moves, std::size_t width) {
        is_complete_ = true;
        levels_.assign(1, {State{problem_.pegs, 0, 0, 0}});
        while (std::ssize(levels_) <= problem_.jumps_to_win() && !levels_.back().empty()) {
            nodes_ += levels_.back().size();
            std::vector<State> next = successors(levels_.back(), most_moves);
            if (next.size() > width) {
                is_complete_ = false;
                std::ranges::nth_element(next, next.begin() + width, {}, [](const State& state) {
                    return std::pair(state.bound, mix_bits(state.pegs));
                });
                next.resize(width);
            }
            levels_.emplace_back(next.begin(), next.end());
        }
        std::erase_if(levels_.back(), [&](const State& state) { return !is_won(state.pegs, problem_); });
        if (levels_.back().empty()) return std::nullopt;
        return line_to(std::ranges::min(levels_.back(), {},
                                        [](const State& state) { return std::pair(state.moves, state.pegs); }));
    }

    bool is_complete() const { return is_complete_; }
    std::uint64_t nodes() const { return nodes_; }

    /// The most memory that a search takes for each position of its width.
    std::uint64_t bytes_per_width() const {
        return std::popcount(problem_.pegs) * sizeof(State) +
               4 * (2 * sizeof(State) + PositionIndex::bytes_per_position);
    }

private:
    struct State {
        HoleSet pegs;  ///< The least of its images.
        HoleSet ends;
        int moves;
        int bound;
    };

    static int moves_after(const State& state, Jump jump) { return state.moves + (has(state.ends, jump.from) ? 0 : 1); }

    /// The least image of a position, and the images of `ends` that go with it.
    std::pair<HoleSet, HoleSet> stored_form(HoleSet pegs, HoleSet ends) const {
        std::pair least(pegs, ends);
        for (const Symmetry& symmetry : std::span(symmetries_).subspan(1)) {
            const HoleSet image = symmetry(pegs);
            if (image < least.first) least = {image, 0};
            if (image == least.first) least.second |= symmetry(ends);
        }
        return least;
    }

    std::vector<State> successors(const std::vector<State>& level, int most_moves) {
        std::vector<State> next;
        std::vector<State> pending;
        index_.reset(level.size());
        const auto merge_pending = [&] {
            for (const State& state : pending) {
                const auto [number, is_new] = index_.insert(state.pegs);
                if (is_new) next.push_back(state);
                if (state.moves < next[number].moves) next[number] = state;
                if (state.moves == next[number].moves) next[number].ends |= state.ends;
            }
            pending.clear();
        };
        for (const State& state : level) {
            finder_.for_each(state.pegs, [&](std::size_t index) {
                const Jump jump = problem_.board.jumps()[index];
                const HoleSet pegs = state.pegs ^ jump.touched();
                const int moves = moves_after(state, jump);
                const int bound = moves + regions_.moves_needed(pegs, only(jump.to));
                if (bound > most_moves) return;
                const auto [stored, ends] = stored_form(pegs, only(jump.to));
                index_.prefetch(stored);
                pending.push_back({stored, ends, moves, bound});
            });
            if (pending.size() >= 32) merge_pending();
        }
        merge_pending();
        if (winning_ != nullptr) std::erase_if(next, [&](const State& state) { return !winning_->holds(state.pegs); });
        for (State& state : next) state.bound = state.moves + regions_.moves_needed(state.pegs, state.ends);
        return next;
    }

    /// Walks back, each time by a jump that accounts for the moves, and that ends where the move in hand goes on.
    Line line_to(const State& last) {
        Line line;
        HoleSet pegs = last.pegs;
        HoleSet ends = problem_.board.holes();
        int moves = last.moves;
        for (levels_.pop_back(); !levels_.empty(); levels_.pop_back()) {
            std::vector<State>& level = levels_.back();
            std::ranges::sort(level, {}, &State::pegs);
            for (const Jump jump : problem_.board.jumps()) {
                if (!jump.fits(pegs ^ jump.touched()) || !has(ends, jump.to)) continue;
                const auto [stored, from] = stored_form(pegs ^ jump.touched(), only(jump.from));
                const auto before = std::ranges::lower_bound(level, stored, {}, &State::pegs);
                if (before == level.end() || before->pegs != stored) continue;
                const bool goes_on = (before->ends & from) != 0;
                if (before->moves + (goes_on ? 0 : 1) > moves) continue;
                line.push_back(jump);
                pegs ^= jump.touched();
                ends = goes_on ? only(jump.from) : problem_.board.holes();
                moves = before->moves;
                break;
            }
        }
        std::ranges::reverse(line);
        if (!solves(problem_, line) || std::ssize(moves_of(line)) > last.moves) {
            throw std::logic_error("a shortest solution does not replay under the plain rules");
        }
        return line;
    }

    const Problem& problem_;
    const LoneCensus* winning_;
    JumpFinder finder_;
    Regions regions_;
    std::vector<Symmetry> symmetries_;
    PositionIndex index_;
    std::vector<std::vector<State>> levels_;
    bool is_complete_ = false;
    std::uint64_t nodes_ = 0;
};

}  // namespace

Optimum fewest_moves(const Problem& problem, const Line& solution, const Limits& limits) {
    if (solution.empty()) return {solution, true};
    Problem open = problem;
    open.finish = PositionClasses(problem.board).open_finish(problem);
    std::optional<LoneCensus> census(std::in_place, open, limits.memory / 4 * 3);
    const bool knows_winning = census->find_winning(limits.nodes / 2);
    const std::uint64_t census_nodes = census->nodes();
    if (!knows_winning) census.reset();

    MoveSearch search(open, census ? &*census : nullptr);
    const std::uint64_t memory = limits.memory - (census ? census->bytes() : 0);
    Line best = solution;
    constexpr std::size_t first_width = 256;
    constexpr std::size_t widening = 8;
    for (std::size_t width = first_width; width * search.bytes_per_width() <= memory; width *= widening) {
        if (census_nodes + search.nodes() + width * solution.size() > limits.nodes) break;
        best = search.search(static_cast<int>(moves_of(best).size()) - 1, width).value_or(best);
        if (search.is_complete()) return {best, true};
    }
    return {best, false};
}

}  // namespace patience::peg
