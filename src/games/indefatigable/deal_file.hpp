#pragma once

#include <string>
#include <vector>

#include "core/document.hpp"
#include "games/indefatigable/rules/rules.hpp"
#include "work/deal_units.hpp"

namespace patience::indefatigable {

/// Every deal of a file, as text or in Solvitaire's JSON: each checked, and on one line in its canonical spelling.
std::vector<std::string> read_deals(const Document& document, const Rules& rules);

/// Unless the job says otherwise, a printed table has the redeals left that it says.
void read_printout(Job& job, std::optional<Document>& file);

/// Deals a seed, or reads that spelling back.
Position position_of(const Deal& deal, const Rules& rules);

}  // namespace patience::indefatigable
