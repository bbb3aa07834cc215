#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace patience {

/// Where a reader says what it skipped, mended or assumed. By default nobody listens.
struct Remarks {
    std::function<void(const std::string&)> listener{};
    /// Dotted. A line that starts with one of them says something, and cannot be a title.
    std::vector<std::string> job_keys{};

    void add(const Place& place, const std::string& text) const;
    /// Reports a title. Throws an InputError for a line that starts with a job key.
    void pass_over(const Place& place, std::string_view title) const;
};

}  // namespace patience
