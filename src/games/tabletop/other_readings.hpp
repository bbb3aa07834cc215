#pragma once

#include <span>

#include "core/document.hpp"
#include "games/tabletop/row_text.hpp"

// A table can run by rows or by columns, and a pile or a stock from either end. Plain lines are piles from their
// buried cards, and a stock starts with its next card. Each of these throws an InputError at a sign of anything else,
// unless the layout has settled it.

namespace patience::tabletop {

/// Words such as "top card first", in a title, a label or a comment.
void refuse_stated_order(const Document& document, const TableShape& shape, const Layout& layout);

/// A title that is really content.
void refuse_content_in_title(std::string_view title);

/// A label that is not that of a pile, or of a whole deal.
void refuse_foreign_label(const Label& label, const TableShape& shape, const Layout& layout);

/// A dash, a bracket or a semicolon that sets some of a row's cards apart from the others.
void refuse_marks(std::string_view cards);

/// A pile as it was typed.
struct TypedPile {
    Label label;
    std::string text;
    bool has_own_line;
};

/// Signs that show only in a whole table: the piles' numbers, the case of the suits, and the end at which runs lie.
void refuse_signs_in_piles(const Table& table, std::span<const TypedPile> typed, const TableShape& shape,
                           const Layout& layout);

}  // namespace patience::tabletop
