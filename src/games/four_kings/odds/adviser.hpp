#pragma once

#include <functional>
#include <vector>

#include "games/four_kings/odds/tree.hpp"

namespace patience::four_kings {

/// The part of `limits.memory` that the tree may take; the solvers have the rest.
constexpr std::uint64_t memory_for_tree(std::uint64_t memory) {
    return memory / 4;
}

/// Answers questions about one position on one thread, all within one budget.
class Adviser {
public:
    Adviser(const Position& root, std::uint64_t node_limit, std::uint64_t memory, Expectimax::Options options = {},
            const std::stop_token& stop = {});

    /// From now on no search takes more than `probe_nodes` at a stretch, and between them `goes_on` is asked.
    void pace(std::uint64_t probe_nodes, std::function<bool()> goes_on) {
        tree_.limit_probes(probe_nodes);
        goes_on_ = std::move(goes_on);
    }

    void tolerate(Tolerance tolerance) { tree_.tolerate(tolerance); }

    Advice advise(const Question& question, int depth);
    /// Searches only until the loss is proved to lie within `claim`, or outside it.
    Loss test(const Question& question, const Loss& claim);

    /// The first `most` orderings that the advised moves lose, in lexicographic order. Fewer if the budget runs out.
    std::vector<std::vector<Rank>> lost_orderings(const Question& question, std::size_t most);

    std::uint64_t nodes() const { return tree_.nodes(); }
    std::uint64_t table_bytes() const { return solver_.table_bytes(); }

private:
    bool add_lost(Question question, std::vector<Rank> start, std::size_t most, std::vector<std::vector<Rank>>& lost);

    OddsTree tree_;
    Expectimax solver_;
    std::function<bool()> goes_on_ = [] { return true; };
};

}  // namespace patience::four_kings
