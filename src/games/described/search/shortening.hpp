#pragma once

#include <algorithm>
#include <queue>
#include <unordered_map>
#include <unordered_set>

#include "games/described/search/engine.hpp"

namespace patience::described {

/// Cuts the corners of a line that wanders. From each position it searches a little towards a later one, and takes the
/// way that saves the most moves in rejoining the line.
template <Engine TheEngine>
class CornerCutter {
public:
    using State = typename TheEngine::State;
    using Moves = std::vector<typename TheEngine::Move>;

    CornerCutter(TheEngine& engine, const State& start, const Moves& line)
        : engine_(engine), line_(line), start_(start) {
        State state = start;
        for (std::size_t made = 1; made <= line.size(); ++made) {
            engine.play(state, line[made - 1]);
            places_[engine.key(state).fingerprint.low] = made;
        }
        won_cards_ = engine.cards_off(state);
    }

    /// A position that is rejoined may have its piles in another order, so each step is found again by its key. If one
    /// cannot be, the line stays as it was.
    Moves shorter_line() {
        Moves shorter;
        State state = start_;
        State target = start_;
        for (std::size_t place = 0, ahead = 0; engine_.cards_off(state) < won_cards_;) {
            for (; ahead < std::min(place + moves_ahead, line_.size()); ++ahead) engine_.play(target, line_[ahead]);
            const std::size_t reached = advance(state, place, target, shorter);
            if (reached == place) return line_;
            place = reached;
        }
        return shorter;
    }

private:
    static constexpr std::size_t moves_ahead = 48;
    static constexpr std::size_t positions_for_each_cut = 600;

    struct Node {
        State state;
        std::size_t parent;
        typename TheEngine::Move move;
        int depth;
    };

    /// Moves `state` on from `place`, and returns its new place in the line.
    std::size_t advance(State& state, std::size_t place, const State& target, Moves& shorter) {
        std::vector<Node> nodes{{state, 0, {}, 0}};
        std::unordered_set<std::uint64_t> seen{engine_.key(state).fingerprint.low};
        std::priority_queue<std::pair<int, std::size_t>> nearest;
        std::size_t best = 0;
        std::size_t reached = place;
        for (nearest.emplace(0, 0); !nearest.empty() && nodes.size() < positions_for_each_cut;) {
            const std::size_t parent = nearest.top().second;
            nearest.pop();
            for (const auto& child : engine_.children(nodes[parent].state, 0)) {
                if (!seen.insert(child.key.fingerprint.low).second) continue;
                Node& node = nodes.emplace_back(Node{nodes[parent].state, parent, child.move, nodes[parent].depth + 1});
                engine_.play(node.state, node.move);
                nearest.emplace(-2 * engine_.distance(node.state, target) - node.depth, nodes.size() - 1);
                const auto found = places_.find(child.key.fingerprint.low);
                if (found == places_.end() || found->second + nodes[best].depth < reached + node.depth) continue;
                best = nodes.size() - 1;
                reached = found->second;
            }
        }
        state = nodes[best].state;
        const std::size_t made = shorter.size();
        for (; best != 0; best = nodes[best].parent) shorter.push_back(nodes[best].move);
        std::reverse(shorter.begin() + made, shorter.end());
        return reached;
    }

    TheEngine& engine_;
    const Moves& line_;
    State start_;
    std::unordered_map<std::uint64_t, std::size_t> places_;  ///< The moves that the line takes to each position.
    int won_cards_;
};

template <Engine TheEngine>
auto without_detours(TheEngine& engine, const typename TheEngine::State& start,
                     std::vector<typename TheEngine::Move> line) {
    constexpr std::size_t short_enough = 200;
    for (std::size_t before = ~std::size_t{0}; line.size() > short_enough && line.size() < before - before / 8;) {
        before = line.size();
        line = CornerCutter(engine, start, line).shorter_line();
    }
    return line;
}

}  // namespace patience::described
