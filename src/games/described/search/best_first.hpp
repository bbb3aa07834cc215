#pragma once

#include <algorithm>
#include <array>

#include "games/described/search/engine.hpp"
#include "games/described/search/frontier.hpp"
#include "games/described/search/seen_set.hpp"

namespace patience::described {

/// Expands the best-looking position first. It remembers every position that it meets, so it is complete unless a
/// line passes its limit of depth.
///
/// A node holds only the move that led to it. Its state is reached from its nearest ancestor among the last that were
/// visited at each depth, which is seldom far.
template <Engine TheEngine>
class BestFirst final : public Search {
public:
    template <typename... Arguments>
    explicit BestFirst(const Arguments&... for_engine) : engine_(for_engine...) {}

    void start(const Position& position, const Plan& plan) override {
        plan_ = plan;
        const State root = engine_.start(position, plan);
        path_.assign(1, {0, root});

        if (plan.most_nodes + 1 > nodes_.capacity()) {
            nodes_ = {};
            nodes_.reserve(plan.most_nodes + 1);
        }
        nodes_.assign(1, Node{});
        seen_.clear(plan.most_nodes);
        seen_.insert(engine_.key(root));
        frontier_.clear(plan.turn_of_stage);
        frontier_.push(0, nodes_[0].next_in_queue, 0, 0);
        best_ = 0;
        most_off_ = engine_.cards_off(root);
        cards_ = position.rules->cards();
        is_complete_ = !plan.shortcuts.can_miss_wins() && plan.suits == Suits::all;
    }

    Verdict run(std::uint64_t nodes, Budget& budget) override {
        for (const std::uint64_t end = nodes_.size() + nodes; most_off_ < cards_;) {
            if (frontier_.is_empty()) return is_complete_ ? Verdict::lost : Verdict::unknown;
            if (nodes_.size() >= end || budget.left() == 0) return Verdict::unknown;
            expand(frontier_.pop([&](std::uint32_t node) { return nodes_[node].next_in_queue; }), budget);
        }
        return Verdict::won;
    }

    bool is_exhausted() const override { return frontier_.is_empty(); }
    int most_cards_off() const override { return most_off_; }
    Proof proof() const override { return engine_.proof(); }

    std::vector<Move> winning_line() override {
        std::vector<EngineMove> moves;
        for (std::uint32_t node = best_; node != 0; node = nodes_[node].parent) moves.push_back(nodes_[node].move);
        std::ranges::reverse(moves);
        return engine_.spell(moves);
    }

private:
    using State = typename TheEngine::State;
    using EngineMove = typename TheEngine::Move;

    static constexpr std::uint32_t none = ~0U;
    /// A longer line is only wandering, and makes each of its states dear to reach.
    static constexpr int most_moves_for_each_card = 8;

    struct Node {
        std::uint32_t parent;
        std::uint32_t next_in_queue;
        EngineMove move;
        std::uint16_t depth;
        std::uint16_t effort;
    };
    struct Visit {
        std::uint32_t node;
        State state;
    };
    const State& state_of(std::uint32_t target) {
        const std::size_t depth = nodes_[target].depth;
        if (path_.size() <= depth) path_.resize(depth + 1, {none, {}});
        std::size_t shared = depth;
        for (std::uint32_t node = target; path_[shared].node != node; node = nodes_[node].parent)
            path_[shared--].node = node;
        for (std::size_t at = shared + 1; at <= depth; ++at) {
            path_[at].state = path_[at - 1].state;
            engine_.play(path_[at].state, nodes_[path_[at].node].move);
        }
        return path_[depth].state;
    }

    void expand(std::uint32_t index, Budget& budget) {
        const Node parent = nodes_[index];
        const State& state = state_of(index);
        if (plan_.tests(nodes_.size(), parent.depth) && engine_.is_dead(state)) return;
        const std::span<const Child<EngineMove>> children = engine_.children(state, parent.effort);
        if (parent.depth == most_moves_for_each_card * cards_ && !children.empty()) {
            is_complete_ = false;
            return;
        }
        for (const Child<EngineMove>& child : children) seen_.prefetch(child.key);
        for (const Child<EngineMove>& child : children) {
            if (!seen_.insert(child.key)) continue;
            if (!budget.spend()) {
                is_complete_ = false;
                return;
            }
            const auto added = static_cast<std::uint32_t>(nodes_.size());
            nodes_.push_back({index, none, child.move, static_cast<std::uint16_t>(parent.depth + 1), child.effort});
            frontier_.push(added, nodes_.back().next_in_queue, child.stage, child.score);
            if (child.cards_off <= most_off_) continue;
            most_off_ = child.cards_off;
            best_ = added;
        }
    }

    TheEngine engine_;
    Plan plan_{};
    std::vector<Node> nodes_;
    SeenSet seen_;
    Frontier frontier_;

    std::vector<Visit> path_;

    std::uint32_t best_ = 0;
    int most_off_ = 0;
    int cards_ = 0;
    bool is_complete_ = true;
};

}  // namespace patience::described
