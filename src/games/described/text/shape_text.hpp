#pragma once

#include <string>

#include "games/described/rules/shape.hpp"
#include "job/job.hpp"

namespace patience::described {

/// A picture with an o for each card and dots between, as "..o/.o.o/o.o.o"; or "none". Its rows are parted by slashes
/// or line ends, or are the items of a list.
Shape read_shape(const Field& field);
std::string picture_of(const Shape& shape);

}  // namespace patience::described
