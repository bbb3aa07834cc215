#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "games/peg/census/counting.hpp"
#include "games/peg/census/stepper.hpp"

namespace patience::peg {

struct CensusOptions {
    bool count_games = true;
    bool count_solutions = true;
    std::uint64_t memory = std::numeric_limits<std::uint64_t>::max();  ///< In bytes, for each rank.

    // These change the speed, and no answer.
    std::optional<int> inner_holes{};
    std::size_t least_limbs = 1;
    Instructions instructions = Instructions::fastest;
};

/// Every position of a problem, level by level. The forward steps find the reachable positions, and count the ways to
/// each. The backward steps then cut each level down to its winning positions, and count the ways on from each.
class Census {
public:
    Census(const Problem& problem, const CensusOptions& options, Exchange exchange = {});

    bool has_all_reachable() const { return state_.phase != Phase::reaching; }
    bool is_finished() const { return state_.phase == Phase::finished; }
    std::uint32_t steps_done() const { return state_.steps; }

    /// Collective. If some rank would pass its memory, it changes nothing, and returns false on every rank.
    [[nodiscard]] bool step();
    /// After a step that failed: the least memory that it takes on some rank.
    std::uint64_t memory_wanted() const { return memory_wanted_; }

    const std::vector<LevelFigures>& figures() const { return figures_; }
    const PathCount& solutions() const { return state_.solutions; }
    /// The reachable positions, up to symmetry, that fell to this rank.
    std::uint64_t own_positions() const;
    /// The memory that this rank holds between steps.
    std::uint64_t bytes() const;
    /// The words of bitmap that this rank has made: a measure of its work.
    std::uint64_t words_made() const { return words_made_; }

    /// For a lone rank: whether a position is reachable; or winning, once the backward steps have passed its level.
    bool holds(HoleSet pegs) const;
    /// For a lone rank, before the backward steps: the least position of those stored with the fewest pegs.
    HoleSet deepest_position() const;

    // Saving: the summary is the same on every rank, and the buckets can go to any number of ranks.
    Bytes summary() const;
    std::vector<std::uint32_t> own_buckets() const;
    Bytes contents_of(std::uint32_t bucket) const;
    void restore(const Bytes& summary, const std::function<Bytes(std::uint32_t bucket)>& contents);

private:
    enum class Phase : std::uint64_t { reaching, turning, winning, finished };

    struct State {
        Phase phase = Phase::reaching;
        std::uint32_t steps = 0;
        std::uint32_t front = 0;  ///< The level that the next step starts from.
        PathCount solutions;
    };

    bool step_forwards();
    void turn();
    bool step_backwards();
    std::optional<Level> next_level(const Stepper& stepper, const LevelCounts& front, const Level* within);
    void finish_if_at_start();

    Level level_of(const std::vector<HoleSet>& positions, const Stepper& stepper, bool with_counts) const;
    void trim(Level& level, const Level* within) const;
    LevelCounts counts_in(const Level& level, const Stepper& stepper);
    std::size_t limbs_after(const Level& level, const LevelCounts& counts) const;
    bool all_ranks_fit(std::uint64_t bytes);
    /// The symmetry, of those given, that takes the outer part of `pegs` to its least image.
    std::size_t storing_symmetry(HoleSet pegs, const std::vector<std::size_t>& symmetries) const;
    std::uint32_t bucket_for(HoleSet pegs) const;
    bool level_holds(const Level& level, const Stepper& stepper, HoleSet pegs) const;

    Problem problem_;
    CensusOptions options_;
    Exchange exchange_;
    Layout layout_;
    Stepper forward_;
    Stepper backward_;

    State state_;
    std::vector<LevelFigures> figures_;
    std::vector<Level> levels_;
    std::vector<std::uint64_t> positions_by_bucket_ = std::vector<std::uint64_t>(bucket_count);
    std::uint64_t words_made_ = 0;
    std::uint64_t memory_wanted_ = 0;
};

}  // namespace patience::peg
