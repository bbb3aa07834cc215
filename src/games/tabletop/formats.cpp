#include "games/tabletop/formats.hpp"

#include <algorithm>
#include <array>

#include "games/tabletop/table_printer.hpp"

namespace patience::tabletop {

void Translation::add_piles(const std::vector<Row>& piles, bool marks_hidden) {
    const std::vector<std::string> texts = rows_of({.piles = piles, .marks_hidden = marks_hidden});
    const std::size_t first_pile = texts.size() - piles.size();
    for (std::size_t row = 0; row < texts.size(); ++row)
        rows.emplace_back(piles[row - std::min(row, first_pile)].place, texts[row]);
}

void Translation::add(const std::string& name, const Row& row) {
    std::vector<Card> cards = row.cards;
    if (name == "Stock") std::ranges::reverse(cards);
    rows.emplace_back(row.place, name + ": " + to_text(cards));
}

bool is_fresh(const std::vector<Row>& piles, const TableShape& shape) {
    return std::ranges::equal(piles, shape.dealt, {}, [](const Row& pile) { return std::ssize(pile.cards); });
}

std::optional<Translation> translation_at(Lines lines, const TableShape& shape, const Layout& layout) {
    // Those with the surest signs come first.
    constexpr std::array formats{rows_with_bars, lettered_screen,    deck_in_digits,
                                 deck_of_cards,  piles_from_the_top, screen};
    for (const auto format : formats) {
        if (std::optional<Translation> translation = format(lines, shape, layout)) return translation;
    }
    return std::nullopt;
}

}  // namespace patience::tabletop
