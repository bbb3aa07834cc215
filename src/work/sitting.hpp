#pragma once

#include <string>
#include <string_view>

#include "job/keys.hpp"
#include "work/views.hpp"

namespace patience {

/// A game that `patience play` is in the middle of. Whatever it refuses, with an InputError, changes nothing.
///
/// The JSON of each answer has `moves` (those just made) and `state`.
class Sitting {
public:
    virtual ~Sitting() = default;

    virtual Views show() = 0;
    /// A line that is none of the commands of `play`: moves, or a card.
    virtual Views take(std::string_view line) = 0;
    /// Follows the advice.
    virtual Views next() = 0;
    /// Gives the advice, and makes no move. `about` is the rest of the line.
    virtual Views hint(std::string_view about) = 0;
    /// Takes back the last step; false if there is none.
    virtual bool undo() = 0;

    /// Lines of help on what `take` and `next` do.
    virtual std::string help() const = 0;
    /// The keys of a job that starts the same game,
    virtual Settings start() const = 0;
    /// and the moves since, as `--play` takes them.
    virtual std::string moves() const = 0;
};

}  // namespace patience
