#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "games/four_kings/odds/open_hand.hpp"
#include "games/four_kings/player/lookahead.hpp"
#include "games/four_kings/rules/claim.hpp"

namespace patience::four_kings::player {

/// The table, and what the player has worked out from the cards so far. The residue in it has no order.
struct Situation {
    Position position;
    Beam beam{};  ///< If it is empty, labellings are found when they are needed.
    std::optional<Claim> claim{};
    bool is_hopeless = false;  ///< It is proved that no ordering can be won.
};

struct Choice {
    std::vector<Move> moves;
    Situation next;
};

/// Plays Four Kings without foresight. A choice depends on its arguments alone, on any processor.
class Player {
public:
    /// It serves the positions that can follow `start`. The network must outlive it.
    Player(const Network& network, const Position& start, Effort effort, const std::stop_token& stop = {});

    Situation situation_at(const Position& position);

    /// The moves for a card of the residue, up to the next turn; or, with no card, the goal moves to make first.
    Choice choose(const Situation& situation, std::optional<Rank> turned);

    /// The network's view, one card deep, of turning a card now. It is not calibrated.
    Outlook appraise(const Situation& situation);

    /// The labellings scored and the exact solver's nodes, so far.
    std::uint64_t nodes() const { return search_.scored() + lookahead_.scored() + exact_nodes_; }

private:
    struct Candidate {
        Outcome outcome;
        Beam beam;
        Chance chance;
    };

    Beam labellings_of(const Position& position);
    std::optional<Choice> choose_exactly(const Position& position, std::optional<Rank> turned);
    Choice choose_by_network(const Situation& situation, std::optional<Rank> turned);
    void place_anew(const Position& position, Rank turned);
    /// Of those in the last search.
    Candidate best_table();

    const Thinking& thinking_;
    int exact_cards_;
    std::stop_token stop_;
    LabelSearch search_;
    Lookahead lookahead_;
    odds::OpenHand open_hand_;
    std::uint64_t exact_nodes_ = 0;
};

/// A game that the player has finished, or given up as hopeless.
struct PlayedGame {
    std::vector<Move> moves;
    int cards_placed = 0;  ///< Before the one that left no hope.
    bool is_won = false;
};

/// Shows the player the stock one card at a time.
PlayedGame play_out(Player& player, Situation situation, std::span<const Rank> stock);

}  // namespace patience::four_kings::player
