#include "games/described/rules/deal.hpp"

#include <algorithm>

#include "games/described/rules/pysolfc_deals.hpp"

namespace patience::described {

namespace {

class Dealer {
public:
    Dealer(const Rules& rules, Shuffle shuffle, Seed seed)
        : rules_(rules),
          shuffle_(shuffle),
          deck_(shuffled_cards(shuffle, seed, rules.ranks, rules.decks)),
          position_(rules) {
        const bool is_pysolfc = shuffle == Shuffle::pysolfc;
        if (rules.shuffles_redeals()) position_.redeal_seed = {is_pysolfc, seed, is_pysolfc ? rules.cards() - 1 : 0};
        if (rules.suits < suit_count) take_fewer_suits(is_pysolfc ? Suit::clubs : Suit::spades);
        // PySolFC deals the games in which cards sink from the other end of the deck.
        if (is_pysolfc && rules.sinks) std::ranges::reverse(deck_);
    }

    Position deal() {
        rules_.has_spread() ? deal_spread() : deal_piles_and_the_rest();
        position_.settle();
        return position_;
    }

private:
    /// The red cards become hearts, if there are to be two suits.
    void take_fewer_suits(Suit black) {
        std::vector suits{black, rules_.suits == 2 ? Suit::hearts : black};
        for (Card& card : deck_) card = Card(card.rank(), suits[is_red(card) ? 1 : 0]);
        std::ranges::sort(suits);
        position_.use_suits(suits);
    }

    void deal_spread() {
        if (rules_.goal == Goal::hole && rules_.hole_card) put_out_first_cards();
        const bool by_columns = shuffle_ == Shuffle::solvitaire && rules_.goal == Goal::sequences;
        for (std::size_t dealt = 0; dealt < position_.places.size(); ++dealt) {
            const std::size_t place = by_columns ? dealt % suit_count * rules_.ranks + dealt / suit_count : dealt;
            if (const Card card = next(); rules_.goal != Goal::sequences || card.rank() != Rank::ace)
                position_.places[place] = card;
        }
        if (rules_.goal == Goal::hole && !rules_.hole_card) position_.hole = next();
        if (rules_.stock > 0) position_.stock = deck_;
        if (shuffle_ == Shuffle::pysolfc && rules_.has_waste()) position_.play(Move::draw());
    }

    void deal_piles_and_the_rest() {
        const bool is_pysolfc = shuffle_ == Shuffle::pysolfc;
        // PySolFC deals Golf's piles before its hole's card, and Canfield's reserve before its piles.
        const bool piles_come_first = is_pysolfc && rules_.goal == Goal::hole && !rules_.hole_card;
        const bool piles_come_last =
            shuffle_ == Shuffle::solvitaire || (is_pysolfc && rules_.reserve_is_stacked && !piles_come_first);
        if (piles_come_first) deal_piles();
        put_out_first_cards();
        if (!piles_come_first && !piles_come_last) deal_piles();
        for (int cell = 0; cell < rules_.cells_filled; ++cell) position_.cells[cell_to_fill(cell)] = next();
        if (shuffle_ == Shuffle::solvitaire) deal_to(position_.stock, rules_.stock);
        deal_to(position_.reserve, rules_.reserve);
        if (piles_come_last) deal_piles();
        // The other shuffles leave the rest of the deck as the stock.
        if (!deck_.empty()) position_.stock = deck_;
        for (std::size_t index = 0; index < position_.foundations.size(); ++index) {
            if (rules_.foundations_by != Suiting::same_suit && position_.foundations[index] > 0)
                position_.foundation_tops[index] = position_.foundation_card(index, 0);
        }
    }

    Card next() {
        const Card card = deck_.back();
        deck_.pop_back();
        return card;
    }

    /// PySolFC fills every other cell of Eight Off, and the middle two of Seahaven Towers.
    int cell_to_fill(int number) const {
        if (shuffle_ != Shuffle::pysolfc || rules_.cells != 2 * rules_.cells_filled) return number;
        return rules_.cells == 4 ? number + 1 : 2 * number;
    }

    void deal_to(std::vector<Card>& cards, int count) {
        for (; count > 0; --count) cards.push_back(next());
    }

    /// Politaire fills the gap with the deck's last card.
    template <typename Test>
    Card take_first(Test&& test) {
        const auto found = shuffle_ == Shuffle::pysolfc ? std::find_if(deck_.rbegin(), deck_.rend(), test).base() - 1
                                                        : std::ranges::find_if(deck_, test);
        const Card card = *found;
        if (deals_by_rows(shuffle_)) {
            deck_.erase(found);
        } else {
            *found = deck_.back();
            deck_.pop_back();
        }
        return card;
    }

    void put_out_first_cards() {
        const Card chosen = shuffle_ == Shuffle::solvitaire ? deck_.front() : deck_.back();
        position_.cards_off = rules_.cards_out();
        position_.base = rules_.base.value_or(chosen.rank());
        if (rules_.goal == Goal::hole) {
            position_.hole = take_first([&](Card card) { return card == rules_.hole_card.value_or(chosen); });
        } else if (rules_.first_cards == FirstCards::one) {
            const Card first = rules_.base ? Card(*rules_.base, Suit::clubs) : chosen;
            position_.foundations[static_cast<int>(take_first([&](Card card) { return card == first; }).suit())] = 1;
        } else if (rules_.first_cards == FirstCards::all) {
            for (int& height : position_.foundations) {
                take_first([&](Card card) { return card.rank() == position_.base; });
                height = 1;
            }
        }
    }

    void deal_piles() {
        std::vector<int> order = rules_.order_of_rows();
        if (shuffle_ == Shuffle::microsoft || shuffle_ == Shuffle::pysolfc) {
            Rules from_the_left = rules_;
            from_the_left.layout = Layout::rows;
            from_the_left.pile_sizes = rules_.dealt_sizes();
            order = from_the_left.order_of_rows();
        }
        if (shuffle_ == Shuffle::pysolfc) order = pysolfc_order(rules_).value_or(order);
        if (!deals_by_rows(shuffle_)) std::ranges::sort(order);
        for (const int pile : order) position_.piles[pile].cards.push_back(next());
        for (int pile = 0; pile < rules_.piles; ++pile) {
            sink(position_.piles[pile].cards);
            position_.piles[pile].hidden = rules_.hidden_in(pile, position_.piles[pile].size());
        }
    }

    /// Each such card changes places with the lowest one beneath it of another rank.
    void sink(std::vector<Card>& pile) const {
        auto lowest = pile.begin();
        for (Card& card : pile) {
            if (card.rank() == rules_.sinks) std::swap(card, *lowest++);
        }
    }

    const Rules& rules_;
    Shuffle shuffle_;
    std::vector<Card> deck_;
    Position position_;
};

}  // namespace

Position dealt(const Rules& rules, Shuffle shuffle, Seed seed) {
    return Dealer(rules, shuffle, seed).deal();
}

}  // namespace patience::described
