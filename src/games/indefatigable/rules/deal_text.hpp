#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/document.hpp"
#include "games/indefatigable/rules/rules.hpp"

namespace patience::indefatigable {

/// A deal as a file gives it, not yet checked.
struct WrittenDeal {
    void add(std::vector<Card> pile, const Place& place);
    /// Checks for 12 piles, every card once, and foundations that agree. Errors name the line at fault.
    Position position(const Rules& rules) const;

    Piles piles;
    std::vector<Place> places;  ///< Of each pile.
    /// Whether the file says what is on the foundations. If not, that is whatever the piles lack.
    bool has_foundations = false;
    std::vector<Card> foundations{};  ///< Their top cards at least, but for the base cards.
    std::optional<int> redeals{};     ///< Those left, if the file says.
};

using DealSink = std::function<void(const WrittenDeal&)>;

/// Reads deals on one line each, with a pile on each line (Freecell Solver's form included), or as a table.
/// docs/indefatigable.md lists the forms.
void read_text_deals(std::span<const Document::Line> lines, const Remarks& remarks, const DealSink& take);

/// The number after "Redeals left:", if the line has that.
std::optional<int> redeals_stated_in(std::string_view line);

}  // namespace patience::indefatigable
