#pragma once

#include <functional>

#include "core/document.hpp"

namespace patience {

/// How a game recognises one of its deals in a piece of text.
struct DealShape {
    std::function<bool(std::string_view)> resembles;  ///< It has about as many cards as a deal.
    std::function<bool(std::string_view)> is_whole;   ///< It is a deal, perhaps after a label, and nothing else.
};

/// Every line of a file of deals, without its comment; "#2" in a label starts none. One slip can hide a deal in a
/// comment, and renumber all that follow. So a comment that resembles a deal is refused, unless it is a whole deal on a
/// line of its own, which is reported.
std::vector<Document::Line> lines_of_deals(const Document& document, const DealShape& shape);

}  // namespace patience
