#pragma once

#include <cstddef>
#include <new>
#include <stdexcept>
#include <string>

namespace patience {

/// Where a piece of input came from: a file and line, or a flag.
struct Place {
    std::string origin;
    std::size_t line = 0;  ///< From 1; 0 when there is none.

    std::string text() const { return line == 0 ? origin : origin + ":" + std::to_string(line); }
};

/// Bad usage or input (exit code 2). Reads "origin:line: cause".
class InputError : public std::runtime_error {
public:
    /// For parsers, which do not know where their text came from: see `reading_at`.
    explicit InputError(const std::string& cause) : std::runtime_error(cause) {}
    InputError(const Place& place, const std::string& cause)
        : std::runtime_error(place.text() + ": " + cause), has_place_(true) {}

    bool has_place() const { return has_place_; }

private:
    bool has_place_ = false;
};

/// Anything else that ends a command (exit code 1): I/O, a damaged file, too little memory.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An exception's message, in words that a user can act on.
inline const char* cause_of(const std::exception& error) {
    const bool is_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    return is_memory ? "out of memory: lower limits.memory or the number of ranks on each node" : error.what();
}

/// Calls `read`, and gives `place` to an InputError that has none.
template <typename Read>
decltype(auto) reading_at(const Place& place, Read&& read) {
    try {
        return read();
    } catch (const InputError& error) {
        if (error.has_place()) throw;
        throw InputError(place, error.what());
    }
}

}  // namespace patience
