#include "games/tabletop/keys.hpp"

namespace patience::tabletop {

Layout read_layout(const Field& field) {
    const std::vector<std::string> names{"piles", "columns", "deck", "top-first", "stock-last"};
    Layout layout;
    for (const Field& word : field.words(" \t,;+")) {
        const std::size_t choice = word.choice(names);
        layout.is_stock_last |= names[choice] == "stock-last";
        layout.is_top_first |= names[choice] == "top-first";
        if (names[choice] == "stock-last") continue;
        const auto lines = names[choice] == "top-first" ? Layout::Lines::piles : static_cast<Layout::Lines>(choice + 1);
        if (layout.lines != Layout::Lines::unsaid && layout.lines != lines)
            field.refuse("give only one of piles, columns and deck; top-first goes with piles");
        layout.lines = lines;
    }
    if (layout.lines == Layout::Lines::deck && layout.is_stock_last)
        field.refuse("a deck is all in the order of dealing, so it cannot have stock-last");
    return layout;
}

Notation notation_in(const Job& job, bool has_standard) {
    const Notation notation = keys().notation.read(job).value_or(Notation::cards);
    if (notation >= Notation::standard && !has_standard)
        keys().notation.field(job)->refuse("the standard notation is for FreeCell and its kin; choose cards or short");
    return notation;
}

}  // namespace patience::tabletop
