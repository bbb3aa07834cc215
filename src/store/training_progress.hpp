#pragma once

#include <stop_token>
#include <string>

#include "core/clock.hpp"
#include "store/file.hpp"

namespace patience::store {

/// The file `WEIGHTS.training`, from which a stopped training carries on.
class TrainingProgress {
public:
    TrainingProgress(const Path& weights, bool may_replace, std::stop_token stop)
        : path_(weights.string() + ".training"), may_replace_(may_replace), stop_(std::move(stop)) {}

    const Path& path() const { return path_; }
    /// Empty if there is none. Unless it may be replaced, any other file there is refused.
    Bytes take_up(const std::string& course);
    /// Once a minute, and at a stop.
    bool is_due() const { return stop_.stop_requested() || since_saving_.seconds() > 60; }
    void save(ByteView progress);
    void remove() const;

private:
    Path path_;
    bool may_replace_;
    std::stop_token stop_;
    std::string course_;
    Stopwatch since_saving_;
};

}  // namespace patience::store
