#pragma once

#include "core/remarks.hpp"
#include "games/described/language/written_position.hpp"
#include "job/json.hpp"

namespace patience::described {

/// One of Solvitaire's JSON deals. Its `cells` are read too.
WrittenPosition solvitaire_deal(const Json& object, const Place& place, const Rules& rules, const Remarks& remarks);

}  // namespace patience::described
