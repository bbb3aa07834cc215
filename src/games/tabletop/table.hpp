#pragma once

// This folder is no game. It reads and prints the tables and moves of all those games whose cards have suits.

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "core/error.hpp"
#include "core/shuffle.hpp"

namespace patience::tabletop {

struct Row {
    Place place{};
    std::vector<Card> cards{};  ///< The top card, or the next one, last.
    int hidden = 0;             ///< How many of a pile's cards lie face down.
};

/// A position as it is written down, which no rules have checked.
struct Table {
    Place place{};
    std::vector<Row> piles{};
    /// The places of a spread, such as a pyramid, in the order of reading.
    std::vector<std::optional<Card>> places{};
    /// Whether it marks a card as face down, or says that none is.
    bool marks_hidden = false;
    std::optional<Row> foundations{}, hole{}, discards{}, reserve{}, stock{}, waste{};
    /// If not, `foundations` has only their top cards.
    bool lists_every_foundation_card = false;
    bool must_be_fresh = false;  ///< Nothing parts its piles, so it makes sense only with no card off.
    std::optional<std::vector<std::optional<Card>>> cells{};
    std::optional<Rank> base{};
    std::optional<int> cards_off{}, pass{}, redeals{};
    std::optional<RedealSeed> redeal_seed{};
};

/// How the cards lie in a game that has no piles.
struct SpreadShape {
    /// For each row, the column of each place. A card is two columns wide.
    std::vector<std::vector<int>> rows{};
    /// It is one row, which gets shorter.
    bool closes_up = false;
    /// The cards of a deck that follow those of the spread.
    int for_hole = 0;
    int for_stock = 0;
};

/// What a reader must know of a game, to tell its deals apart and to see when one is written in another way.
struct TableShape {
    /// For each pile of a fresh deal: its cards, and those of them that lie face down.
    std::vector<int> dealt;
    std::vector<int> dealt_hidden;
    int most_cards;  ///< In the piles, at any time.
    int copies;      ///< Of each card.
    std::function<bool(Card card, Card under)> fits;
    bool hides_cards = false;
    int stock = 0;
    int draw = 0;  ///< The cards that are turned at a time, if there is a waste.
    /// A deck is dealt to the piles and the stock alone, and no card changes its place in the deal.
    bool deals_plainly = true;
    /// A card that comes to a pile fits on the one beneath it.
    bool grows_by_building = false;
    /// It has many short piles and nothing else, and is often written with no marks: a whole deal on one line is one
    /// pile after another, and rows of a card for each pile are columns.
    bool is_written_bare = false;
    SpreadShape spread{};

    std::size_t piles() const { return dealt.size(); }
    int tallest_dealt() const { return dealt.empty() ? 0 : std::ranges::max(dealt); }
    bool is_klondikes() const { return stock > 0 && dealt == std::vector{1, 2, 3, 4, 5, 6, 7}; }
};

/// What the user has said of a file's tables, with --layout.
struct Layout {
    enum class Lines { unsaid, piles, columns, deck };

    Lines lines = Lines::unsaid;
    bool is_top_first = false;  ///< Of the piles, the waste and the reserve.
    bool is_stock_last = false;

    bool operator==(const Layout&) const = default;
};

}  // namespace patience::tabletop
