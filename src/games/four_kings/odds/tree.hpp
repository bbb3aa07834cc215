#pragma once

// The top of the game tree, kept in memory with counts of any size. It takes the least loss over a player's lines and
// the sum over the next card, so no decision sees a card that has not been turned. Its leaves are positions, which it
// hands out as probes: "is the loss here at least this much, and if not, what is it?" A probe that proves too big is
// split into the positions one card later. The same tree serves one solver at a desk and thousands on a cluster.

#include <map>
#include <memory>
#include <unordered_map>

#include "games/four_kings/odds/probe.hpp"
#include "games/four_kings/rules/count.hpp"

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

class OddsTree {
public:
    struct Decision;

    /// What is known of a position, wherever it occurs in the tree.
    struct Knowledge {
        std::optional<Loss> loss;
        bool is_probed = false;  ///< A probe is out.
        bool is_too_big = false;
    };

    /// A line, and the position after it in which the next card is turned.
    struct Turn {
        Line line;
        std::shared_ptr<Knowledge> known;
        int probes_out = 0;  ///< Here or below.
        bool is_kept = false;
        std::vector<Decision> next{};  ///< One for each rank, once it has been split.

        const Loss& loss() const { return *known->loss; }
    };

    struct Decision {
        Question question;
        Count orderings;
        int cards_after;
        std::vector<Turn> turns;  ///< In order of preference between equals.
        bool has_every_turn;
        int settled_depth = -1;
        /// Once all that was asked is settled, the advice for the next cards stands in for the tree below.
        std::vector<Advice> settled{};
        std::optional<std::size_t> settled_turn{};  ///< The one that `settled` follows.

        Loss loss() const;
        /// The first turn that is known to be the best; or else the one that is sure of the most wins.
        Turn& best();
        bool is_best_proved() const;
    };

    /// The tree stops giving probes once they, and its own work, have used `node_limit` nodes, or once it would pass
    /// `memory` bytes. A probe is too big if it takes more than `probe_nodes`.
    OddsTree(const Position& root, std::uint64_t node_limit, std::uint64_t probe_nodes, std::uint64_t memory,
             std::stop_token stop = {});

    const Position& root() const { return root_; }

    void limit_probes(std::uint64_t nodes) { probe_nodes_ = std::min(probe_nodes_, nodes); }

    /// From now on, a decision is left once its bounds are so close.
    void tolerate(Tolerance tolerance) { tolerance_ = tolerance; }

    Decision ask(Question question);
    /// Takes what is known of a decision, and of `depth` more cards, out of the tree.
    Advice take_advice(Decision& decision, int depth);

    /// A probe towards the decision's loss and best line, and those of `depth` more cards of best play. Nothing if
    /// there is none until a result comes in. The decision must stay where it is until then.
    std::optional<Probe> next_probe(Decision& decision, int depth);
    /// Takes the result of a probe, or of any probe of an earlier run.
    void fold(const ProbeResult& result);

    std::size_t probes_out() const { return probes_out_.size(); }
    std::uint64_t nodes() const { return nodes_; }
    bool is_out_of_memory() const { return is_out_of_memory_; }

private:
    struct HashOfKey {
        std::size_t operator()(Fingerprint key) const { return key.low; }
    };
    struct ProbeOut {
        std::vector<Turn*> path;  ///< From the probed position up.
        std::uint64_t nodes;
    };

    std::uint64_t nodes_left() const {
        return is_out_of_memory_ ? 0 : node_limit_ - std::min(node_limit_, nodes_ + nodes_promised_);
    }
    /// The decisions for each card after the turn; none if no card is left.
    std::vector<Decision>& next_decisions(const Decision& decision, Turn& turn);
    const std::shared_ptr<Knowledge>& knowledge_of(Fingerprint key);
    void keep_within_memory();
    void split(const Decision& decision, Turn& turn);
    void learn(Fingerprint key, const Loss& loss);

    bool answers(const Loss& loss, const Count& enough, const Decision& decision) const;
    bool is_near_enough(const Decision& decision) const;
    std::optional<Probe> probe_value(Decision& decision, const Count& enough);
    std::optional<Probe> probe_ties(Decision& decision);
    std::optional<Probe> probe_turn(const Decision& decision, Turn& turn, const Count& enough);
    std::optional<Probe> probe_below(const Decision& decision, Turn& turn, const Count& enough);
    Probe make_probe(const Decision& decision, Turn& turn, const Count& enough);

    Position root_;
    std::uint64_t node_limit_;
    std::uint64_t probe_nodes_;
    std::uint64_t memory_;
    Tolerance tolerance_;
    std::uint64_t bytes_ = 0;  ///< At most; what is freed is not taken off until it is counted again.
    bool is_out_of_memory_ = false;
    std::uint64_t nodes_ = 0;
    std::uint64_t nodes_promised_ = 0;
    std::uint64_t next_ticket_ = 0;
    odds::OpenHand open_hand_;
    std::unordered_map<Fingerprint, std::shared_ptr<Knowledge>, HashOfKey> knowledge_;
    std::map<std::uint64_t, ProbeOut> probes_out_;  ///< By ticket.
};

}  // namespace patience::four_kings
