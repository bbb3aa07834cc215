#pragma once

#include <optional>

#include "games/described/engines/runs/games.hpp"
#include "games/described/player/learned/description.hpp"
#include "games/described/rules/view.hpp"

namespace patience::described::player {

/// Whether the learned player can play by these rules: the engine of runs can, and only the piles and a stacked reserve
/// hide cards.
bool can_learn(const Rules& rules);

struct Breadth {
    int expansions;  ///< It makes more only until it has found one line.
    Score margin;    ///< How far below the best line a table may score, and still be looked into.
};

/// A best-first search of the moves that turn no card. A *leaf* is a table on which a card is about to be turned, so
/// the network never has to guess which. It scores the other tables too, as a guide to the best leaf beyond them.
///
/// Moves that could wait until a card has been seen should wait. So a leaf stands for all those that turn the same card
/// later in its line, and their scores count for it.
class LineSearch {
public:
    struct Node {
        runs::State state;
        Score score;
        Score promise;  ///< Of a leaf: the best score among it and the later leaves that it stands for,
        int promising;  ///< and the node that has it.
        int parent;
        int first_child = 0;

        /// The best of several scores is too high, on average.
        Score worth() const { return (score + promise) / 2; }
    };

    LineSearch(const Network& network, const Rules& rules, Instructions instructions = best_instructions());

    /// The view must have a `??` just where the rules hide a card.
    runs::State start(const View& view);

    /// The worth of the most promising leaf; or, with one unseen card or none, the result. It gives up if `patience`
    /// expansions find no leaf.
    Score search(const runs::State& root, Breadth breadth, int patience);
    /// Of the last search.
    const std::vector<Node>& nodes() const { return nodes_; }
    /// Whether it showed that no card can be turned.
    bool is_stuck() const { return leaves_.empty() && frontier_.empty(); }
    /// The numbers of its best leaves, from the best.
    std::vector<int> best_leaves(int most, Score margin) const;
    /// The plain moves to a leaf, among the nodes of a search from the start.
    std::vector<Move> line_to(std::span<const Node> searched, int leaf);

    Cards unseen() const { return scene_.unseen; }
    /// The table that follows a leaf. The card is then no longer unseen.
    runs::State turn_up(runs::State leaf, int card);
    /// Calls the visitor with that table, and then turns the card down again.
    auto supposing(const runs::State& leaf, int card, const auto& visit) {
        const auto horizon = mover_->table().horizon;
        const auto result = visit(turn_up(leaf, card));
        mover_->table().horizon = horizon;
        scene_.unseen |= only(card);
        return result;
    }

    const Scene& scene_of(const runs::State& state);
    /// The network's, or the result if that is known.
    Score score(const runs::State& state);
    /// The tables that it has scored or tried.
    std::uint64_t work() const { return work_; }

private:
    void add(const runs::State& state, int parent);
    /// Whether it was not in this search before. It may forget.
    bool is_new(const runs::State& state);
    /// The leaf that turns the same card by the same move, but earlier in the line; -1 if there is none.
    int sooner_leaf(const runs::State& leaf, int parent) const;
    bool is_open() const { return std::popcount(scene_.unseen) <= 1; }
    bool wins_in_open_play(const runs::State& state, int& nodes_left);

    const Rules& rules_;
    Outline outline_;
    Describe describe_;
    Evaluator evaluator_;
    std::optional<Position> start_;
    std::optional<runs::Mover> mover_;
    runs::Game game_{};
    Scene scene_{};
    std::vector<Node> nodes_;
    std::vector<int> leaves_;
    Score best_ = 0;
    std::vector<std::pair<Score, int>> frontier_;
    std::vector<runs::State> children_;
    std::vector<std::uint64_t> seen_;
    std::uint64_t searches_ = 0;
    std::uint64_t work_ = 0;
};

}  // namespace patience::described::player
