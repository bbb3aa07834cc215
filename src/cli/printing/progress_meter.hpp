#pragma once

#include <string>

#include "core/clock.hpp"
#include "run/observer.hpp"
#include "work/game.hpp"

namespace patience::cli {

/// "1,200 of 5,000 seeds (24%), 71.25% won (provisional), 13 s left, 300 a second"; without a rate, only the first
/// part.
std::string progress_text(const Progress& progress, double rate);

/// Shows progress on stderr: a bar on a terminal, and a plain line now and then in a log.
class ProgressMeter {
public:
    ProgressMeter();
    ~ProgressMeter();

    /// It must not outlive the meter.
    run::Observer observer();
    /// For work on this thread, in one stage or several, each with its own unit.
    OnProgress on_progress();

private:
    void show(const Progress& progress, double rate);

    bool on_terminal_;
    bool bar_is_drawn_ = false;

    double next_showing_;
    Stopwatch running_;
};

}  // namespace patience::cli
