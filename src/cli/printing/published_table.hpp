#pragma once

#include <span>

#include "run/query/published.hpp"

namespace patience::cli {

// What `compare --published` prints.

Views published_views(std::span<const run::BesidePublished> rows);
Listing published_listing(std::span<const run::BesidePublished> rows);
std::string published_latex(std::span<const run::BesidePublished> rows);

}  // namespace patience::cli
