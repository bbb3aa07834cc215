#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "games/four_kings/player/description.hpp"
#include "games/four_kings/player/features.hpp"
#include "games/learning/network.hpp"

namespace patience::four_kings::player {

/// Labellings of one table, the best first.
using Beam = std::vector<Labelling>;

/// How far a search of labellings goes.
struct Breadth {
    int parents;     ///< The labellings of the last table in which the turned card is tried.
    int expansions;  ///< The best labellings whose every exchange is tried.
    /// A way to place the card, or an exchange, that has fallen this far short is not tried in further labellings.
    Score patience = 2 * sure_win;
};

/// One table that can follow the turned card, or the goal moves.
struct Outcome {
    Score score;          ///< Of its best labelling.
    Labelling labelling;  ///< That one, before its cards go up.
    SlotSet ready;        ///< Those cards.
    int pile;             ///< Where the turned card went.
    std::uint64_t key;    ///< Tells it from the search's other tables.
};

/// Looks for the best ways to label the cards: best first, by exchanging the slots of two cards of one rank.
class LabelSearch {
public:
    LabelSearch(const Network& network, const Position& position, Instructions instructions = best_instructions());

    /// Each search forgets the last.
    void place(std::span<const Labelling> beam, Rank turned, Breadth breadth);

    /// Improves labellings of one table.
    void improve(std::span<const Labelling> labellings, Breadth breadth);

    /// Goes on with the last search, among the labellings that lead to one table.
    void polish(const Outcome& outcome, int expansions);

    /// What exchanges have cost carries over from one search to the next, until this is called.
    void forget_exchanges() { std::ranges::fill(exchange_costs_, 0); }

    /// `-sure_win` if no labelling was found.
    Score best_score() const { return best_score_; }

    /// At most `count` tables, the best first, none of them more than `margin` below the best.
    std::vector<Outcome> outcomes(std::size_t count, Score margin = 2 * sure_win);

    /// The table's best labellings, with its ready cards gone up.
    Beam beam_of(const Outcome& outcome, std::size_t size);

    /// The best labellings of the search, with no card moved.
    Beam best_labellings(std::size_t size);

    Features features_of(const Labelling& labelling) const;

    /// The labellings scored so far, in all searches.
    std::uint64_t scored() const { return scored_; }

private:
    struct Node {
        Labelling labelling;
        SlotSet ready;
        std::uint64_t table;
        int pile;
        bool is_expanded = false;
    };

    /// A score and a node's number, which order the nodes: the best first, and then the earliest.
    struct Ranking {
        Score score;
        std::uint32_t node;

        bool operator<(Ranking other) const { return score != other.score ? score < other.score : node > other.node; }
    };

    void forget();
    bool is_new(const Labelling& labelling);
    std::optional<Score> consider(const Labelling& labelling, int pile, bool as_base = false);
    void consider_exchanges(const Labelling& labelling, int pile, std::optional<Score> score = {});
    void expand_node(Ranking ranking);
    void expand(int expansions);
    void sort_rankings();

    Describe describe_;
    Evaluator evaluator_;
    Stipulations stipulations_;
    int pile_count_;
    bool are_piles_alike_;
    std::vector<Node> nodes_;
    std::vector<Ranking> rankings_;
    std::vector<Ranking> unexpanded_;  ///< A heap.
    bool is_sorted_ = false;
    std::vector<std::uint64_t> seen_;  ///< The hashes of labellings. One that is overwritten only costs time.
    std::uint64_t searches_ = 0;
    Score best_score_ = -sure_win;

    Score patience_ = 0;
    std::vector<std::int16_t> exchange_costs_;  ///< By a hash of the exchange.
    std::uint64_t scored_ = 0;
};

}  // namespace patience::four_kings::player
