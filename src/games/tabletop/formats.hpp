#pragma once

#include <span>
#include <string>

#include "core/document.hpp"
#include "games/tabletop/table.hpp"

// Other programs' tables are put into our own rows, so that one reader checks them all.

namespace patience::tabletop {

using Lines = std::span<const Document::Line>;

struct Translation {
    std::string format;  ///< As the user is told it.
    std::size_t lines;   ///< Those that it stands for.
    std::vector<std::pair<Place, std::string>> rows{};
    /// Its piles started with their top cards, so a waste that is not among its rows may do so too.
    bool was_top_first = false;

    /// Labelled, with brackets round their face-down cards.
    void add_piles(const std::vector<Row>& piles, bool marks_hidden);
    /// The cards are in the order of a `Row`.
    void add(const std::string& name, const Row& row);
};

/// Of the table, or the piles, that start at the first line; nothing if they are in our own rows. It throws an
/// InputError if they could be read in two ways.
std::optional<Translation> translation_at(Lines lines, const TableShape& shape, const Layout& layout);

// The formats, each of which takes the same arguments. These three are in solver_prints.cpp.
std::optional<Translation> rows_with_bars(Lines lines, const TableShape& shape, const Layout& layout);
std::optional<Translation> lettered_screen(Lines lines, const TableShape& shape, const Layout& layout);
std::optional<Translation> piles_from_the_top(Lines lines, const TableShape& shape, const Layout& layout);
// In decks.cpp.
std::optional<Translation> deck_in_digits(Lines lines, const TableShape& shape, const Layout& layout);
std::optional<Translation> deck_of_cards(Lines lines, const TableShape& shape, const Layout& layout);
// In screens.cpp.
std::optional<Translation> screen(Lines lines, const TableShape& shape, const Layout& layout);

/// Whether the piles have the sizes that they are dealt.
bool is_fresh(const std::vector<Row>& piles, const TableShape& shape);
/// A deck's first cards, dealt by rows from the left.
std::vector<Row> dealt_by_rows(std::span<const Card> cards, const TableShape& shape, const Place& place);

}  // namespace patience::tabletop
