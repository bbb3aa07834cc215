#include "games/described/solver/search.hpp"

#include <algorithm>
#include <bit>

#include "games/described/solver/dead_ends.hpp"
#include "games/described/solver/frontier.hpp"
#include "games/described/solver/seen_set.hpp"

namespace patience::described {

namespace {

/// A small search keeps every node's position. In a larger one a node holds only the move that led to it: the search
/// keeps the positions along one line, and gets to the next node by way of their common ancestor, which is seldom far.
template <typename Cards, Goal TheGoal>
class BestFirst final : public Search {
public:
    void start(const Position& position, const CardTables& tables, const Plan& plan) override {
        plan_ = plan;
        origin_ = explorer_.start(position, tables, plan.techniques, plan.weights, plan.shortcuts);
        explorer_.forget();
        path_.assign(1, {0, origin_});
        State& root = path_[0].state;
        explorer_.play_safe_moves(root);

        if (plan.most_nodes + 1 > nodes_.capacity()) {
            nodes_ = {};
            nodes_.reserve(plan.most_nodes + 1);
        }
        nodes_.assign(1, Node{});
        kept_.reserve(most_kept);
        kept_.assign(1, root);
        free_link_ = root.links;
        seen_.clear(plan.most_nodes);
        seen_.insert(explorer_.key_of(root), explorer_.mark_of(root));
        frontier_.clear();

        best_ = 0;
        most_off_ = size_of(root.off);
        all_cards_ = position.rules->cards();
        is_complete_ = !plan.shortcuts.can_miss_wins();
        enqueue(0, root);
    }

    Verdict run(std::uint64_t nodes, Budget& budget) override {
        for (const std::uint64_t end = nodes_.size() + nodes; most_off_ < all_cards_;) {
            if (frontier_.is_empty()) return is_complete_ ? Verdict::lost : Verdict::unknown;
            if (nodes_.size() >= end || budget.left() == 0) return Verdict::unknown;
            expand(frontier_.pop([&](std::uint32_t node) { return nodes_[node].next_in_queue; }), budget);
        }
        return Verdict::won;
    }

    bool is_exhausted() const override { return frontier_.is_empty(); }
    int most_cards_off() const override { return most_off_; }

    std::vector<Step> best_line() override {
        std::vector<Play> moves;
        for (std::uint32_t node = best_; node != 0; node = nodes_[node].parent) moves.push_back(nodes_[node].move);
        std::vector<Step> steps;
        State state = origin_;
        explorer_.play_safe_moves(state, &steps);
        for (; !moves.empty(); moves.pop_back()) explorer_.play(state, moves.back(), &steps);
        path_.resize(1);
        kept_.clear();
        return steps;
    }

private:
    using State = typename DeadEndFinder<Cards, TheGoal>::State;
    static constexpr std::uint32_t none = ~0U;
    /// A witness has room for about this many.
    static constexpr int longest_line = 5000;
    static constexpr std::size_t most_kept = 8192;
    static constexpr std::uint32_t most_kept_links = 1 << 15;

    struct Node {
        std::uint32_t parent;
        std::uint32_t next_in_queue;
        Play move;
        std::uint16_t depth;
        std::uint16_t effort;
    };
    struct Stop {
        std::uint32_t node;
        State state;
    };
    struct Child {
        State state;
        Fingerprint key;
    };

    void enqueue(std::uint32_t index, const State& state) {
        Node& node = nodes_[index];
        const int stage = plan_.stages == Stages::one         ? 0
                          : plan_.stages == Stages::cards_off ? size_of(state.off)
                                                              : explorer_.stock_seen(state);
        frontier_.push(index, node.next_in_queue, stage,
                       explorer_.score_of(state) + plan_.weights[move_made] * node.effort / 4);
    }

    const State& go_to(std::uint32_t target) {
        if (free_link_ >= most_kept_links) kept_.clear();
        if (!kept_.empty()) return kept_[target];
        const std::size_t depth = nodes_[target].depth;
        path_.resize(depth + 1, {none, {}});
        std::size_t shared = depth;
        for (std::uint32_t node = target; path_[shared].node != node; node = nodes_[node].parent)
            path_[shared--].node = node;
        for (std::size_t at = shared + 1; at <= depth; ++at) {
            path_[at].state = path_[at - 1].state;
            explorer_.play(path_[at].state, nodes_[path_[at].node].move);
        }
        return path_[depth].state;
    }

    /// All the children are made before any is looked up, so that the table's cache misses overlap.
    void expand(std::uint32_t index, Budget& budget) {
        const Node parent = nodes_[index];
        const State& state = go_to(index);
        const bool is_tested = TheGoal != Goal::hole && nodes_.size() > plan_.nodes_before_testing &&
                               parent.depth % plan_.moves_between_tests == 0;
        if (is_tested && explorer_.is_dead(state)) return;
        const std::vector<Play>& moves = explorer_.moves_of(state);
        if (children_.size() < moves.size()) children_.resize(moves.size());
        std::uint32_t links = kept_.empty() ? state.links : free_link_;
        for (std::size_t at = 0; at < moves.size(); ++at) {
            Child& child = children_[at];
            child.state = state;
            child.state.links = links;
            if (parent.depth == longest_line || !explorer_.has_room(child.state)) {
                is_complete_ = false;
                return;
            }
            explorer_.play(child.state, moves[at]);
            links = child.state.links;
            child.key = explorer_.key_of(child.state);
            seen_.prefetch(child.key);
        }
        free_link_ = links;
        for (std::size_t at = 0; at < moves.size(); ++at) {
            const State& child = children_[at].state;
            if (!seen_.insert(children_[at].key, explorer_.mark_of(child))) continue;
            if (!budget.spend()) {
                is_complete_ = false;
                return;
            }
            const auto node = static_cast<std::uint32_t>(nodes_.size());
            nodes_.push_back({index, none, moves[at], static_cast<std::uint16_t>(parent.depth + 1),
                              static_cast<std::uint16_t>(parent.effort + explorer_.effort_of(moves[at]))});
            if (kept_.size() == most_kept) kept_.clear();
            if (!kept_.empty()) kept_.push_back(child);
            if (size_of(child.off) > most_off_) {
                most_off_ = size_of(child.off);
                best_ = node;
            }
            if (TheGoal != Goal::hole || !explorer_.is_dead(child)) enqueue(node, child);
        }
    }

    DeadEndFinder<Cards, TheGoal> explorer_;
    State origin_{};
    Plan plan_{};
    std::vector<Node> nodes_;
    SeenSet seen_;
    Frontier frontier_;

    std::vector<State> kept_;  ///< Those of all the nodes, or none.
    std::uint32_t free_link_ = 0;
    std::vector<Stop> path_;
    std::vector<Child> children_;
    std::uint32_t best_ = 0;
    int most_off_ = 0;
    int all_cards_ = 0;
    bool is_complete_ = true;
};

template <typename Cards>
std::unique_ptr<Search> search_for(Goal goal) {
    if (goal == Goal::hole) return std::make_unique<BestFirst<Cards, Goal::hole>>();
    if (goal == Goal::whole_suits) return std::make_unique<BestFirst<Cards, Goal::whole_suits>>();
    return std::make_unique<BestFirst<Cards, Goal::foundations>>();
}

}  // namespace

std::unique_ptr<Search> Search::make(const Rules& rules) {
    return rules.decks == 1 ? search_for<OneDeck>(rules.goal) : search_for<TwoDecks>(rules.goal);
}

}  // namespace patience::described
