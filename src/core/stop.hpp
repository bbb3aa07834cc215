#pragma once

#include <exception>
#include <stop_token>

namespace patience {

/// Unwinds a search that was asked to stop. Its partial answer is never used.
class Interrupted : public std::exception {
public:
    const char* what() const noexcept override { return "interrupted"; }
};

/// Long computations call this at least a few times a second.
inline void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Interrupted();
}

}  // namespace patience
