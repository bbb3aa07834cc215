#include <fcntl.h>

#include "cli/commands/subcommands.hpp"
#include "cli/position_options.hpp"
#include "cli/printing/output.hpp"
#include "cli/printing/progress_meter.hpp"
#include "store/progress_folder.hpp"
#include "work/page.hpp"

namespace patience::cli {

namespace {

/// Before the search, so that no work is done for a page that cannot be written.
void check_page(const std::string& path, bool force) {
    if (path == "-") throw InputError({"--html"}, "name a file");
    store::check_writable(path);
    if (force || !std::filesystem::exists(path)) return;
    const Bytes start = store::File(path, O_RDONLY).read(0, start_of_page.size());
    if (!start.empty() && !std::ranges::equal(start, bytes_of(start_of_page)))
        throw InputError({path},
                         "is not a page from 'patience solve'; choose another file, or replace it with --force");
}

ExitCode answer(const PositionOptions& options, bool force = false) {
    const GivenPosition given = options.read();
    const std::optional<std::string> page = common_keys().html.read(given.job);
    // A job file may come from anyone, so it does not get to name a file to write.
    if (page && common_keys().html.field(given.job)->place().line > 0)
        common_keys().html.field(given.job)->refuse("give this as the flag --html");
    if (page) check_page(*page, force);
    Views views = reading_at(given.place(), [&] {
        return given.game.commands.at(options.command_name)(given.job, given.file, ProgressMeter().on_progress());
    });
    if (page) {
        store::write_whole_file(*page, views.page);
        views.json["html"] = *page;
        views.warnings.push_back("wrote " + *page);
    }
    print_views(views, options.command_name, options.json);
    return finished;
}

}  // namespace

Action declare_solve(Command& command) {
    command.examples({
        "patience solve --game freecell --seed 617 --notation standard --html 617.html",
        "patience solve deal.txt --game klondike --play 'draw 8C-9H draw' --review",
        "patience solve jobs/four-kings-omniscient.toml --set 'position.stock=2 6 Q J Q 9 Q A 9 3 5 5'",
        "patience solve --game indefatigable --seed 68696 --diagrams",
        "patience solve deal.txt --game royal-family",
        "patience solve --game peg --board english --vacate d4 --finish d4",
    });
    const PositionOptions options(command, "solve");
    return [options, &force = command.flag("--force", "Let --html replace a file that is not such a page")] {
        return answer(options, force);
    };
}

Action declare_odds(Command& command) {
    command.examples({
        "patience odds jobs/four-kings-omniscient.toml",
        "patience odds jobs/four-kings-omniscient.toml --play '2-W3 6-W3' --turned Q",
        "patience odds --play 'K-W1 7-W2' --turned 5 --seconds 2",
        "patience odds table.txt --game klondike",
    });
    return [options = PositionOptions(command, "odds")] { return answer(options); };
}

}  // namespace patience::cli
