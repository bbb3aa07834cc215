#include "games/described/rules/rules.hpp"

#include <algorithm>

namespace patience::described {

int Rules::cards_out() const {
    if (goal == Goal::hole || first_cards == FirstCards::one) return 1;
    if (goal == Goal::one_pile) return row_length == 0 ? 0 : cards() - row_length;
    return first_cards == FirstCards::all || goal == Goal::sequences ? decks * suit_count : 0;
}

std::vector<int> Rules::rows_of_spread() const {
    if (goal == Goal::one_pile) return {cards_in_spread()};
    std::vector<int> sizes(goal == Goal::sequences ? suit_count : 0, ranks);
    for (const Shape::Place& place : shape.places()) {
        sizes.resize(place.row + 1);
        ++sizes.back();
    }
    return sizes;
}

std::vector<int> Rules::order_of_rows() const {
    std::vector<int> order;
    const int wanted = cards_in_piles();
    std::vector<int> sizes = pile_sizes;
    for (int left = wanted; layout == Layout::fans && std::ssize(sizes) < piles; left -= sizes.back()) {
        const int later_piles = piles - 1 - static_cast<int>(sizes.size());
        sizes.push_back(std::min({(wanted + piles - 1) / piles, std::max(left - later_piles, 1), left}));
    }
    for (int row = 0; std::ssize(order) < wanted; ++row) {
        // Solvitaire deals the rows of a triangle from the right.
        const bool is_triangle = layout == Layout::triangle && row < piles;
        for (int place = 0; place < piles && std::ssize(order) < wanted; ++place) {
            const int pile = is_triangle ? piles - 1 - place : place;
            if (is_triangle ? pile >= row : sizes.empty() || row < sizes[pile]) order.push_back(pile);
        }
    }
    return order;
}

std::vector<int> Rules::dealt_sizes() const {
    std::vector<int> sizes(piles);
    for (const int pile : order_of_rows()) ++sizes[pile];
    return sizes;
}

int Rules::hidden_in(int pile, int size) const {
    return hides_all_but_top ? std::max(size - 1, 0) : face_down.empty() ? 0 : face_down[pile];
}

}  // namespace patience::described
