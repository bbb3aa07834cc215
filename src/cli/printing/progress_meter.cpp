#include "cli/printing/progress_meter.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "cli/printing/output.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"

namespace patience::cli {
namespace {

constexpr std::string_view clear_line = "\r\033[K";

double share_done(const Progress& progress) {
    return progress.total == 0
               ? 0
               : std::min(1.0, static_cast<double>(progress.done) / static_cast<double>(progress.total));
}

std::size_t terminal_width() {
    winsize size{};
    return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

std::string progress_text(const Progress& progress, double rate) {
    std::string text = fmt::format("{} of {} ({}%)", with_commas(progress.done), counted(progress.total, progress.unit),
                                   std::floor(100 * share_done(progress)));
    if (rate <= 0 || progress.done > progress.total) return text;
    if (progress.counts.contains("won") && progress.done > 0) {
        const double won = std::stod(count_digits(progress.counts["won"]));
        text += fmt::format(", {} won (provisional)", percent_text(won / static_cast<double>(progress.done)));
    }
    const std::string speed = rate >= 10 ? with_commas(fmt::format("{:.0f}", rate)) : fmt::format("{:.2g}", rate);
    return fmt::format("{}, {} left, {} a second", text,
                       duration_text(static_cast<double>(progress.total - progress.done) / rate), speed);
}

ProgressMeter::ProgressMeter() : on_terminal_(::isatty(STDERR_FILENO) != 0), next_showing_(on_terminal_ ? 0.2 : 5) {}

ProgressMeter::~ProgressMeter() {
    if (bar_is_drawn_) write_err(clear_line);
}

run::Observer ProgressMeter::observer() {
    return {tell, [](const Progress& progress) { tell("resuming after " + progress_text(progress, 0)); },
            std::bind_front(&ProgressMeter::show, this)};
}

OnProgress ProgressMeter::on_progress() {
    return [this, unit = std::string(), stage = Stopwatch()](const Progress& progress) mutable {
        if (std::exchange(unit, progress.unit) != progress.unit) stage.restart();
        constexpr double seconds_to_settle = 0.1;
        show(progress, stage.seconds() > seconds_to_settle ? static_cast<double>(progress.done) / stage.seconds() : 0);
    };
}

void ProgressMeter::show(const Progress& progress, double rate) {
    const double seconds = running_.seconds();
    if (seconds < next_showing_) return;

    const std::string text = progress_text(progress, rate);
    if (!on_terminal_) {
        // Less and less often, so that a long job leaves a short log.
        next_showing_ = seconds + std::min(seconds, 600.0);
        return tell(text);
    }
    next_showing_ = seconds + 0.09;
    const std::size_t width = terminal_width() - 1;
    const std::size_t cells = width >= 100 ? 20 : 6;
    const std::string filled(static_cast<std::size_t>(share_done(progress) * static_cast<double>(cells)), '#');
    write_err(fmt::format("{}{:.{}}", clear_line, fmt::format("[{:.<{}}] {}", filled, cells, text), width));
    bar_is_drawn_ = true;
}

}  // namespace patience::cli
