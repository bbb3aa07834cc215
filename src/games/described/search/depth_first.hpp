#pragma once

#include <algorithm>
#include <deque>

#include "games/described/search/lean_set.hpp"
#include "games/described/search/shortening.hpp"

namespace patience::described {

/// A complete search that keeps little besides a fingerprint of each position. A position's new children are marked
/// as seen all at once, which keeps the lines far shorter than they would be otherwise.
template <Engine TheEngine>
class DepthFirst final : public Search {
public:
    template <typename... Arguments>
    explicit DepthFirst(const Arguments&... for_engine) : engine_(for_engine...) {}

    void start(const Position& position, const Plan& plan) override {
        start_ = position;
        plan_ = plan;
        const State root = engine_.start(position, plan);
        most_off_ = engine_.cards_off(root);
        is_complete_ = true;
        begin_at(root);
    }

    Verdict run(std::uint64_t nodes, Budget& budget) override {
        for (const std::uint64_t end = budget.used() + nodes; !is_won();) {
            if (!is_complete_ || budget.used() >= end) return Verdict::unknown;
            if (outgrown_at_ == 0 && engine_.needs_more_suits()) outgrown_at_ = stored_;
            // Keys that are too coarse prove nothing, but go on for a while to show which suits are needed.
            if (outgrown_at_ != 0 && (path_.empty() || stored_ > 2 * outgrown_at_ + least_trial))
                begin_at(engine_.start_with_more_suits());
            if (path_.empty()) return Verdict::lost;
            expand(budget);
            if (!is_won()) go_to_next();
        }
        return Verdict::won;
    }

    bool is_exhausted() const override { return path_.empty() || !is_complete_; }
    int most_cards_off() const override { return most_off_; }
    Proof proof() const override { return engine_.proof(); }

    std::vector<Move> winning_line() override {
        std::vector<EngineMove> moves;
        for (std::size_t depth = 1; depth < path_.size(); ++depth) moves.push_back(path_[depth].move);
        Plan with_all_suits = plan_;
        with_all_suits.suits = Suits::all;
        const State root = engine_.start(*start_, with_all_suits);  // NOLINT(bugprone-unchecked-optional-access)
        return engine_.spell(without_detours(engine_, root, std::move(moves)));
    }

private:
    using State = typename TheEngine::State;
    using EngineMove = typename TheEngine::Move;
    static constexpr std::uint64_t least_trial = 300;
    static constexpr std::size_t moves_between_kept_states = 64;
    /// Of 20 bytes for each position, what the table leaves for the line and the moves still to try.
    static constexpr std::uint64_t bytes_for_path = 3;

    /// 80 bits of a fingerprint, of which one is fixed. Among a billion positions, the chance that any two have the
    /// same is under one in a million.
    struct Entry {
        std::array<std::uint32_t, 2> low;
        std::uint16_t high;
        StockMark mark;

        std::uint64_t hash() const { return std::bit_cast<std::uint64_t>(low); }
        bool is_empty() const { return high == 0; }
    };

    struct Turning {
        EngineMove move;
        std::uint32_t first_open;  ///< Where its own moves start in `open_`.
    };

    bool is_won() const { return start_ && most_off_ == start_->rules->cards(); }

    void begin_at(const State& root) {
        seen_.clear();
        is_new(engine_.key(root));
        stored_ = 1;
        outgrown_at_ = 0;
        open_.clear();
        path_.assign(1, {});
        kept_.assign(1, root);
        latest_[0] = root;
        first_latest_ = 0;
    }

    bool is_new(const Key& key) {
        const Entry fresh{std::bit_cast<std::array<std::uint32_t, 2>>(key.fingerprint.low),
                          static_cast<std::uint16_t>(key.fingerprint.high >> 48 | 1), key.mark};
        Entry* known = seen_.find_or_add(
            fresh, [&](const Entry& entry) { return entry.hash() == fresh.hash() && entry.high == fresh.high; });
        if (known == nullptr) return true;
        if (known->mark.leads_to(key.mark)) return false;
        known->mark = key.mark;
        return true;
    }

    State& latest(std::size_t depth) { return latest_[depth % latest_.size()]; }

    void make_state(std::size_t depth) {
        latest(depth) = latest(depth - 1);
        engine_.play(latest(depth), path_[depth].move);
    }

    /// Of the last position of the path.
    void expand(Budget& budget) {
        const State& state = latest(path_.size() - 1);
        if (plan_.tests(stored_, path_.size() - 1) && engine_.is_dead(state)) return;
        const std::span<const Child<EngineMove>> children = engine_.children(state, 0);
        for (const Child<EngineMove>& child : children) seen_.prefetch(child.key.fingerprint.low);
        fresh_.clear();
        for (const Child<EngineMove>& child : children) {
            if (!is_new(child.key)) continue;
            is_complete_ &= budget.spend();
            ++stored_;
            most_off_ = std::max<int>(most_off_, child.cards_off);
            if (is_won()) return path_.push_back({child.move, 0});
            const auto worse = [&](const auto& other) { return other.first < child.score; };
            fresh_.insert(std::ranges::find_if(fresh_, worse), {child.score, child.move});
        }
        for (const auto& [score, move] : fresh_) open_.push_back(move);
        const std::uint64_t bytes =
            open_.size() * sizeof(EngineMove) + path_.size() * sizeof(Turning) + kept_.size() * sizeof(State);
        is_complete_ &= bytes < bytes_for_path * plan_.most_nodes + (1 << 20);
    }

    void go_to_next() {
        while (!path_.empty() && path_.back().first_open == open_.size()) path_.pop_back();
        if (path_.empty()) return;
        const std::size_t depth = path_.size();
        kept_.resize((depth - 1) / moves_between_kept_states + 1);
        if (depth - 1 < first_latest_) {
            first_latest_ = (kept_.size() - 1) * moves_between_kept_states;
            latest(first_latest_) = kept_.back();
            for (std::size_t at = first_latest_ + 1; at < depth; ++at) make_state(at);
        }
        path_.push_back({open_.back(), static_cast<std::uint32_t>(open_.size() - 1)});
        open_.pop_back();
        make_state(depth);
        if (depth - first_latest_ == latest_.size()) ++first_latest_;
        if (depth % moves_between_kept_states == 0) kept_.push_back(latest(depth));
    }

    TheEngine engine_;
    std::optional<Position> start_;
    Plan plan_{};
    LeanSet<Entry> seen_;
    std::uint64_t stored_ = 0;
    std::uint64_t outgrown_at_ = 0;  ///< The positions stored when the keys were found too coarse; 0 until then.
    std::deque<Turning> path_;
    std::deque<EngineMove> open_;  ///< The moves still to try from the positions of the path, the next one last.
    std::vector<std::pair<int, EngineMove>> fresh_;
    // The path can be very long, so its states are kept only near its end and at intervals.
    std::array<State, 2 * moves_between_kept_states> latest_{};
    std::size_t first_latest_ = 0;
    std::deque<State> kept_;
    int most_off_ = 0;
    bool is_complete_ = true;
};

}  // namespace patience::described
