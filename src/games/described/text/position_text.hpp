#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/document.hpp"
#include "games/described/rules/view.hpp"
#include "games/tabletop/table.hpp"

namespace patience::described {

/// A row for each place, and then for each pile: "Stock: 7H 2S", "P1: (AS 4C) 9D".
std::vector<std::string> rows_of(const Position& position);
/// The rows on lines of their own, or on one line with " / " between them. Both read back.
std::string diagram(const View& view);
std::string to_text(const View& view);
inline std::string diagram(const Position& position) {
    return diagram(View(position, {}));
}
inline std::string to_text(const Position& position) {
    return to_text(View(position, {}));
}

/// Each deal of a file, in any form that docs/positions.md gives.
void read_views(const Document& document, const Rules& rules,
                const std::function<void(const View&, const Place&)>& take, const tabletop::Layout& layout = {});
/// The same, but it refuses a view that is not whole.
void read_positions(const Document& document, const Rules& rules, const std::function<void(const Position&)>& take,
                    const tabletop::Layout& layout = {});

}  // namespace patience::described
