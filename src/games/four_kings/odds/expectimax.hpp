#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "games/four_kings/odds/layers.hpp"
#include "games/four_kings/odds/table.hpp"
#include "games/four_kings/rules/rules.hpp"

namespace patience::four_kings {

/// Something proved about a position, which any solver may be told.
struct LossFact {
    Fingerprint key;
    odds::LossRange loss;
    std::uint64_t cards;  ///< In the residue.
};

/// Counts the orderings that best play loses without foresight. What it learns serves every later position.
class Expectimax {
public:
    /// The techniques can be turned off, to test each of them.
    struct Options {
        bool plan_sets = true;  ///< Otherwise each move is judged by a search of the open-hand game.
        bool layers = true;
        bool word_judge = true;   ///< Otherwise a few plans are judged as many are.
        bool skips_tried = true;  ///< Otherwise goal moves are made in every order.
    };

    struct Request {
        std::uint64_t enough = ~std::uint64_t{0};     ///< It stops on proving that at least this many are lost.
        std::uint64_t nodes = ~std::uint64_t{0};      ///< Or after about this many nodes.
        std::vector<LossFact>* hard_facts = nullptr;  ///< Receives the facts that took `hard_nodes` or more to prove.
        std::uint64_t hard_nodes = 0;
        std::uint64_t slack = 0;  ///< It also stops once its bounds are no further apart.
    };

    /// The table for some solvers that have `memory` between them.
    static std::shared_ptr<odds::LossTable> table_for(std::uint64_t memory);

    /// `memory` is its own share, of which it leaves the table's part alone if it is given a table.
    Expectimax(std::uint64_t memory, const std::stop_token& stop, Options options,
               std::shared_ptr<odds::LossTable> table = nullptr);
    ~Expectimax();

    /// Bounds on the orderings lost if the player turns a card now, with no goal move first. The residue must have
    /// from 1 to `odds::largest_searched_residue` cards.
    odds::LossRange loss_on_turning(const Position& position, const Request& request);

    void learn(std::span<const LossFact> facts);

    /// The work done so far. A node is a position searched, or other work that takes about as long.
    std::uint64_t nodes() const;
    std::uint64_t table_bytes() const;

private:
    class Search;
    std::unique_ptr<Search> search_;
};

}  // namespace patience::four_kings
