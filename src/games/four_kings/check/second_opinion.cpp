#include "games/four_kings/check/second_opinion.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "games/four_kings/sat/formula.hpp"

namespace patience::four_kings {
namespace {

/// One goal, and a row of cards to build it from. A pile is the set of the heights that its cards are wanted at.
class OneGoalGame {
public:
    OneGoalGame(Goal goal, std::span<const Rank> cards, Budget& budget) : goal_(goal), cards_(cards), budget_(budget) {}

    /// Also true if the budget runs out.
    bool may_win(std::size_t next, int height, std::vector<unsigned> piles) {
        for (auto pile = piles.begin(); pile != piles.end();) {
            if ((*pile >> height & 1) == 0) {
                ++pile;
                continue;
            }
            *pile ^= 1U << height++;
            pile = piles.begin();
        }
        if (height == rank_count || !budget_.spend()) return true;
        std::ranges::sort(piles);
        if (next == cards_.size() || !seen_.emplace(next, height, piles).second) return false;

        const int wanted_at = height_wanting(goal_, cards_[next]);
        const bool is_held = std::ranges::any_of(piles, [&](unsigned pile) { return (pile >> wanted_at & 1) != 0; });
        if (wanted_at == height) return may_win(next + 1, height + 1, piles);
        if (wanted_at < height || is_held) return may_win(next + 1, height, piles);
        const auto later = cards_.subspan(next + 1);
        if (std::ranges::find(later, cards_[next]) != later.end() && may_win(next + 1, height, piles)) return true;
        for (std::size_t pile = 0; pile < piles.size(); ++pile) {
            if (std::countr_zero(piles[pile]) < wanted_at) continue;
            std::vector<unsigned> after = piles;
            after[pile] |= 1U << wanted_at;
            if (may_win(next + 1, height, after)) return true;
        }
        return false;
    }

private:
    Goal goal_;
    std::span<const Rank> cards_;
    Budget& budget_;
    std::set<std::tuple<std::size_t, int, std::vector<unsigned>>> seen_;
};

/// The table's cards, pile by pile from the buried one, and then the stock.
std::vector<Rank> cards_by_arrival(const Position& position, std::span<const Rank> stock) {
    std::vector<Rank> cards;
    for (int pile = 0; pile < position.pile_count(); ++pile) {
        std::ranges::copy(position.cards(pile_at(pile)), std::back_inserter(cards));
    }
    cards.insert(cards.end(), stock.begin(), stock.end());
    return cards;
}

class CardOrderEncoding {
public:
    CardOrderEncoding(const Position& position, std::span<const Rank> stock)
        : position_(position), cards_(cards_by_arrival(position, stock)), size_(cards_.size()) {
        for (int pile = 0; pile < position.pile_count(); ++pile) {
            for (int depth = 0; depth < std::ssize(position.cards(pile_at(pile))); ++depth) {
                add_card(pile_at(pile), position.stipulated_goal(pile_at(pile), depth));
            }
        }
        for (const Rank rank : stock) add_card(position.stipulated_pile(rank), std::nullopt);
        order_cards();
        for (const Goal goal : all_goals) build(goal);
        keep_piles_in_order(size_ - stock.size());
    }

    Verdict decide(Budget& budget) { return formula_.solve(budget); }

private:
    void add_card(std::optional<Pile> only_pile, std::optional<Goal> only_goal) {
        const Rank rank = cards_[goes_to_.size()];
        auto& piles = lies_on_.emplace_back();
        for (int pile = 0; pile < position_.pile_count(); ++pile) {
            piles.push_back(only_pile.value_or(pile_at(pile)) == pile_at(pile) ? formula_.variable() : Formula::no);
        }
        auto& goals = goes_to_.emplace_back();
        for (const Goal goal : all_goals) {
            const bool may_go =
                only_goal.value_or(goal) == goal && position_.height(goal) <= height_wanting(goal, rank);
            goals.push_back(may_go ? formula_.variable() : Formula::no);
        }
        formula_.require_one(piles);
        formula_.require_one(goals);
    }

    void order_cards() {
        for (std::size_t a = 0; a < size_; ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                leaves_first_[a][b] = formula_.variable();
                leaves_first_[b][a] = -leaves_first_[a][b];
                for (std::size_t c = 0; c < b; ++c) {
                    formula_.require_any({leaves_first_[a][b], leaves_first_[b][c], leaves_first_[c][a]});
                    formula_.require_any({leaves_first_[b][a], leaves_first_[c][b], leaves_first_[a][c]});
                }
            }
        }
    }

    void build(Goal goal) {
        const int column = index_of(goal);
        for (int height = position_.height(goal); height < rank_count; ++height) {
            std::vector<Literal> copies;
            for (std::size_t card = 0; card < size_; ++card) {
                if (cards_[card] != rank_wanted(goal, height)) continue;
                copies.push_back(goes_to_[card][column]);
                for (std::size_t other = 0; other < size_; ++other) {
                    if (height_wanting(goal, cards_[other]) <= height) continue;
                    formula_.require_any({-copies.back(), -goes_to_[other][column], leaves_first_[card][other]});
                }
            }
            formula_.require_one(copies);
        }
    }

    /// Of two cards on one pile, the earlier leaves last, or else before the later arrives.
    void keep_piles_in_order(std::size_t on_table) {
        for (std::size_t early = 0; early < size_; ++early) {
            Literal gone_before_next = Formula::yes;
            for (std::size_t late = size_ - 1; late > early; --late) {
                const Literal gone = late < on_table ? Formula::no : formula_.variable();
                formula_.require_any({-gone, gone_before_next});
                formula_.require_any({-gone, leaves_first_[early][late]});
                for (int pile = 0; pile < position_.pile_count(); ++pile) {
                    formula_.require_any(
                        {-lies_on_[early][pile], -lies_on_[late][pile], leaves_first_[late][early], gone});
                }
                gone_before_next = gone;
            }
        }
    }

    const Position& position_;
    std::vector<Rank> cards_;
    std::size_t size_;
    Formula formula_;
    std::vector<std::vector<Literal>> lies_on_;
    std::vector<std::vector<Literal>> goes_to_;
    std::array<std::array<Literal, deck_size>, deck_size> leaves_first_{};
};

}  // namespace

Verdict decide_by_one_goal(const Position& position, std::span<const Rank> stock, Budget& budget) {
    const std::vector<Rank> cards = cards_by_arrival(position, stock);
    const auto may_win = [&](Goal goal) {
        return OneGoalGame(goal, cards, budget)
            .may_win(0, position.height(goal), std::vector<unsigned>(position.pile_count()));
    };
    return std::ranges::all_of(all_goals, may_win) ? Verdict::unknown : Verdict::lost;
}

Verdict decide_by_card_order(const Position& position, std::span<const Rank> stock, Budget& budget) {
    return CardOrderEncoding(position, stock).decide(budget);
}

Verdict second_opinion(const Position& position, std::span<const Rank> stock, BackwardSearch& search, Budget& budget) {
    constexpr std::uint64_t share = 200'000;
    Verdict verdict = budget.lend(share, [&](Budget& nodes) { return search.decide(stock, nodes); });
    if (verdict != Verdict::unknown) return verdict;
    verdict = budget.lend(share, [&](Budget& nodes) { return decide_by_one_goal(position, stock, nodes); });
    return verdict != Verdict::unknown ? verdict : decide_by_card_order(position, stock, budget);
}

}  // namespace patience::four_kings
