#pragma once

// What is thrown to end the check of a proof.

namespace patience::described::check {

/// The proof is false.
struct Refuted {
    const char* cause;
};

/// The check needs more memory than it was allowed.
struct OutOfRoom {};

}  // namespace patience::described::check
