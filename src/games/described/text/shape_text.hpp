#pragma once

#include <string>

#include "games/described/rules/shape.hpp"

namespace patience::described {

/// A picture with an o for each card and dots between, as "..o/.o.o/o.o.o"; or "none". Slashes or spaces part its rows.
/// It throws an InputError with no place.
Shape parse_shape(std::string_view picture);
std::string picture_of(const Shape& shape);

}  // namespace patience::described
