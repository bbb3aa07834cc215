#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/clock.hpp"
#include "work/farm.hpp"

namespace patience::run {

/// How a run is heard, as it prints nothing. Each is called on rank 0's main thread.
struct Observer {
    /// Something that was put right, or that may slow the run.
    std::function<void(const std::string&)> warn;
    std::function<void(const Progress&)> resumed;
    /// Several times a second. The rate is in units a second, or 0 while it is not known.
    std::function<void(const Progress&, double rate)> progressed;
};

/// Measures the rate from its first report on, and passes each report to the observer.
class Pace {
public:
    explicit Pace(const Observer& observer) : observer_(observer) {}

    void report(const Progress& progress) {
        if (!done_at_start_) {
            done_at_start_ = progress.done;
            running_.restart();
        }
        if (progress.done > *done_at_start_)
            rate_ = static_cast<double>(progress.done - *done_at_start_) / running_.seconds();
        observer_.progressed(progress, rate_);
    }
    double rate() const { return rate_; }

private:
    const Observer& observer_;
    std::optional<std::uint64_t> done_at_start_;
    double rate_ = 0;
    Stopwatch running_;
};

}  // namespace patience::run
