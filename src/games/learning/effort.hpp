#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace patience::learning {

enum class Effort : std::uint8_t { quick, normal, deep };

inline const std::vector<std::string> effort_names{"quick", "normal", "deep"};

}  // namespace patience::learning
