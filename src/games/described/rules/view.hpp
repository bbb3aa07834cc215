#pragma once

#include <span>

#include "core/random.hpp"
#include "games/described/rules/position.hpp"

namespace patience::described {

/// Whether turning the stock through shows all its cards, and costs nothing.
inline bool is_stock_known(const Rules& rules) {
    return rules.has_waste() && rules.passes == Rules::unlimited;
}

/// The cards of a fresh deal that a player does not know.
int unseen_in_deal(const Rules& rules);

inline bool hides_anything(const Rules& rules) {
    return rules.shuffles_redeals() || unseen_in_deal(rules) > 0;
}

/// The first `??` that lies face up, of a table on which a move has just been made. Of the waste, only the last
/// `in_waste` cards do. Null if there is none.
Card* turned_card(Position& table, int in_waste = 1);

/// How many cards of the waste the move will leave face up.
int shown_in_waste(const Position& table, Move move);
/// Makes the move, and returns whether it has turned a `??`.
bool play_and_turn(Position& table, Move move);

/// All that a player with a perfect memory knows. No order of the unseen cards can be told from it.
class View {
public:
    /// What the rules show: not a face-down card, nor one under the top of a stacked reserve, nor one of a stock that
    /// is not known and is on its first pass; nor how a redeal will be shuffled.
    static View of(Position position);
    /// `table` has a `??` for each of the unseen cards.
    View(Position table, std::vector<Card> unseen);

    const Position& table() const { return table_; }
    /// In the order of a new deck.
    const std::vector<Card>& unseen() const { return unseen_; }
    /// Whether the unseen cards can lie in only one way.
    bool is_settled() const {
        return (unseen_.empty() || unseen_.front() == unseen_.back()) && !table_.lacks_redeal_seed();
    }
    /// Whether it tells all that a solver needs.
    bool is_whole() const { return unseen_.empty() && !table_.lacks_redeal_seed(); }
    /// Whether it knows a card that the rules would not have shown.
    bool knows_hidden_card() const;

    /// The table, with the unseen cards put in that order.
    Position filled(std::span<const Card> order) const;
    Position sample(Random& random) const;
    /// The seed of a player's random choices.
    std::uint64_t fingerprint() const;

    bool operator==(const View&) const = default;

private:
    Position table_;
    std::vector<Card> unseen_;
};

}  // namespace patience::described
