#pragma once

#include <functional>
#include <vector>

#include "games/four_kings/odds/tree.hpp"

namespace patience::four_kings {

/// The answer to a question.
struct Advice {
    std::optional<Rank> card;
    Count orderings;
    Loss loss;
    std::vector<Move> best;
    bool is_best_proved;         ///< If not, `best` is the line that is sure of the most wins.
    std::vector<Advice> next{};  ///< For each card that may come after `best`, to the depth asked for.
    /// If the search left the question to the player: `best` is then the player's guess, and this its estimated chance.
    std::optional<double> estimate{};
};

/// What the tree knows of a decision, and of `depth` more cards.
Advice read_advice(OddsTree& tree, OddsTree::Decision& decision, int depth);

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

    Advice advise(const Question& question, int depth);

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
