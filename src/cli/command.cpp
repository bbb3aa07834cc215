#include "cli/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "cli/printing/output.hpp"
#include "core/text.hpp"
#include "core/version.hpp"
#include "job/job.hpp"

namespace patience::cli {
namespace {

/// Newer versions of CLI11 fill the footer like prose, which would break an example command across lines.
class VerbatimFooter : public CLI::Formatter {
public:
    std::string make_footer(const CLI::App* /*app*/) const override { return {}; }
    std::string make_help(const CLI::App* app, std::string name, CLI::AppFormatMode mode) const override {
        return fmt::format("{}\n\n{}\n", trim(Formatter::make_help(app, std::move(name), mode)), app->get_footer());
    }
};

[[noreturn]] void refuse_usage(const CLI::App& app, const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    const CLI::App& command = chosen.empty() ? app : *chosen.front();
    const std::string help = fmt::format("see 'patience {}--help'", chosen.empty() ? "" : command.get_name() + " ");
    const std::vector<std::string> extras = command.remaining();
    if (extras.empty() || (!chosen.empty() && !extras.front().starts_with('-'))) {
        throw InputError(fmt::format("{}; {}", error.what(), help));
    }
    std::vector<std::string> known;
    for (const CLI::App* subcommand : command.get_subcommands({})) known.push_back(subcommand->get_name());
    for (const CLI::Option* option : command.get_options()) {
        for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
    throw InputError(fmt::format("unknown {} {}{} ({})", extras.front().starts_with('-') ? "option" : "command",
                                 in_quotes(extras.front()), suggestion(extras.front(), known), help));
}

}  // namespace

void Command::examples(const std::vector<std::string>& lines) {
    app_.footer(fmt::format("Examples:\n  {}", fmt::join(lines, "\n  ")));
}

Command::Flag Command::flag(const std::string& name, const std::string& help) {
    bool& value = room_for<bool>();
    app_.add_flag(name, value, help);
    return value;
}

Command::Required Command::required(const std::string& name, const std::string& shape, const std::string& help) {
    auto& value = room_for<std::string>();
    app_.add_option(name, value, help)->type_name(shape)->required();
    return value;
}

Command::Option Command::option(const std::string& name, const std::string& shape, const std::string& help) {
    auto& value = room_for<std::optional<std::string>>();
    const auto read = [&value](const std::string& text) { value = text; };
    app_.add_option_function<std::string>(name, read, help)->type_name(shape);
    return value;
}

Command::Number Command::number(const std::string& name, std::uint64_t lowest, std::uint64_t highest,
                                const std::string& help) {
    auto& value = room_for<std::optional<std::uint64_t>>();
    const auto read = [=, &value](const std::string& text) {
        value = Field(Field::Kind::scalar, name, {name}, text).integer(lowest, highest);
    };
    app_.add_option_function<std::string>(name, read, help)->type_name("N");
    return value;
}

Command::List Command::list(const std::string& name, const std::string& shape, const std::string& help) {
    auto& values = room_for<std::vector<std::string>>();
    app_.add_option(name, values, help)->type_name(shape)->allow_extra_args(!name.starts_with('-'));
    return values;
}

ExitCode dispatch(const std::vector<Subcommand>& subcommands, int argc, char** argv) {
    CLI::App app("patience: exact answers to solitaire questions, for one position or for billions.", "patience");
    app.set_version_flag("--version", fmt::format("patience {} ({})", program_version(), program_commit()));
    app.require_subcommand(1);
    app.formatter(std::make_shared<VerbatimFooter>());
    app.get_formatter()->column_width(28);
    std::deque<Command> commands;
    std::vector<std::pair<CLI::App*, Action>> actions;
    for (const Subcommand& subcommand : subcommands) {
        CLI::App* declared = app.add_subcommand(subcommand.name, subcommand.summary);
        actions.emplace_back(declared, subcommand.declare(commands.emplace_back(*declared)));
    }
    Command(app).examples({"patience solve --game indefatigable --seed 1",
                           "mpirun -n 2 patience run jobs/four-kings-omniscient.toml -o out.h5",
                           "patience verify out.h5", "patience run --help"});
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text, text);
        write_out(text.str());
        return finished;
    } catch (const CLI::ParseError& error) {
        if (argc > 1) refuse_usage(app, error);
        write_err(app.help());
        return bad_input;
    }
    for (const auto& [declared, action] : actions) {
        if (declared->parsed()) return action();
    }
    return bad_input;
}

}  // namespace patience::cli
