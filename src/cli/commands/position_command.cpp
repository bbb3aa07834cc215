#include "cli/commands/subcommands.hpp"
#include "cli/position_options.hpp"
#include "cli/printing/output.hpp"
#include "cli/printing/progress_meter.hpp"

namespace patience::cli {

namespace {

Action declare_position_command(Command& command, const std::string& name) {
    return [name, options = PositionOptions(command, name)] {
        const GivenPosition given = options.read();
        const auto answer = [&] {
            return given.game.commands.at(name)(given.job, given.file, ProgressMeter().on_progress());
        };
        print_views(reading_at(given.place(), answer), name, options.json);
        return finished;
    };
}

}  // namespace

Action declare_solve(Command& command) {
    command.examples({
        "patience solve jobs/four-kings-omniscient.toml --set 'position.stock=2 6 Q J Q 9 Q A 9 3 5 5'",
        "patience solve --game indefatigable --seed 68696 --diagrams",
        "patience solve deal.txt --game royal-family",
        "patience solve --game peg --board english --vacate d4 --finish d4",
    });
    return declare_position_command(command, "solve");
}

Action declare_odds(Command& command) {
    command.examples({
        "patience odds jobs/four-kings-omniscient.toml",
        "patience odds jobs/four-kings-omniscient.toml --play '2-W3 6-W3' --turned Q",
        "patience odds --play 'K-W1 7-W2' --turned 5 --seconds 2",
        "patience odds table.txt --game klondike",
    });
    return declare_position_command(command, "odds");
}

}  // namespace patience::cli
