#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "core/verdict.hpp"
#include "games/described/rules/position.hpp"
#include "games/described/rules/proof.hpp"
#include "games/described/search/techniques.hpp"

namespace patience::described {

/// Where moves cannot be undone, the best-looking positions are all late ones, and may all be lost. So positions can be
/// put in stages, by how much of the stock has been seen or how many cards are off, which get equal turns.
enum class Stages { one, stock_seen, cards_off };

/// Whose suits the keys hold, where the rules of building do not need them. A suit then matters only to a card that
/// can go off, and a lost deal is nearly always stuck low down, so most cards need none.
enum class Suits {
    all,
    /// Those of the cards that have been seen to be wanted by a foundation. See `Techniques::suitless_cards`.
    as_needed,
    /// Not even those that building needs. Such a search proves no loss, but is quick to cross the many positions that
    /// differ only in which of two like cards lies where.
    none,
};

/// How many positions a `Descent` may hold at once. It goes by the nodes used, and not by their limit, so that a higher
/// limit only goes on further.
struct Keeping {
    /// These fit in a quarter of the usual `limits.memory`.
    std::uint64_t at_first = 18'000'000;
    std::uint64_t nodes_for_each = 1;

    std::uint64_t most_after(std::uint64_t nodes) const {
        return std::max(std::min(nodes, at_first), nodes / nodes_for_each);
    }
    /// The most nodes that keep no more than those.
    std::uint64_t nodes_within(std::uint64_t kept) const { return kept < at_first ? kept : kept * nodes_for_each; }
};

/// How one search is to go about its work.
struct Plan {
    std::uint64_t most_nodes;
    Shortcuts shortcuts{};
    Stages stages = Stages::one;
    /// The positions that a stage expands in its turn. With long turns, the search is a beam: the best that one stage
    /// finds are all that the next starts from.
    std::uint32_t turn_of_stage = 1;
    Suits suits = Suits::all;
    /// 0 for the engine's own judgement of positions. Each other number bends that in a way of its own.
    int variation = 0;
    /// For a line that a person is to follow: what a move costs. The line then has none that only the engine needs.
    std::optional<int> cost_of_move{};
    /// How seldom it makes a costly test for dead ends: not before so many nodes, and then at every so many moves.
    /// With no such wait, a `Descent` asks its easier games at every position.
    std::uint64_t nodes_before_testing = 0;
    int moves_between_tests = 1;
    Keeping keeping{};

    bool tests(std::uint64_t nodes, std::size_t depth) const {
        return nodes > nodes_before_testing && depth % moves_between_tests == 0;
    }
};

/// A method of search over an engine. It can be run a little at a time.
class Search {
public:
    virtual ~Search() = default;

    /// The position's rules must be those that the search was made for.
    virtual void start(const Position& position, const Plan& plan) = 0;
    /// Goes on for about `nodes` more positions. Once the budget is spent, it cannot go on again.
    virtual Verdict run(std::uint64_t nodes, Budget& budget) = 0;
    /// Whether it has no position left to try.
    virtual bool is_exhausted() const = 0;
    virtual int most_cards_off() const = 0;
    /// Once it has won.
    virtual std::vector<Move> winning_line() = 0;
    /// Once it has lost: what the prover needs to show that again.
    virtual Proof proof() const { return {}; }
};

/// The searches that share the work on a deal.
struct Searches {
    std::unique_ptr<Search> best_first;  ///< For the scouts; null if the game needs none.
    std::unique_ptr<Search> complete;
    /// It can only prove a loss. Null if the game has no easier ones, or `complete` plays them itself.
    std::unique_ptr<Search> in_easier_games{};
    /// A scout that is quick but suits few games, and has the first few turns. It may be null.
    std::unique_ptr<Search> sprinter{};
    /// Whether `complete` has them. It is then quick enough to need no opening, and starts afresh often by itself.
    bool has_exact_keys = false;
};

}  // namespace patience::described
