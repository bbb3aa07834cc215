#include <cstdlib>

#include "cli/commands/subcommands.hpp"
#include "cli/commands/system.hpp"
#include "cli/printing/output.hpp"
#include "core/error.hpp"
#include "core/installation.hpp"

namespace patience::cli {
namespace {

/// Another python3 may come before the system's on PATH, and not see the system's packages.
std::string python_with_packages() {
    constexpr const char* probe =
        "import sys; del sys.path[0]; import importlib.util; sys.exit(sys.version_info < (3, 11) or "
        "not all(map(importlib.util.find_spec, ['h5py', 'pandas', 'matplotlib'])))";
    if (const char* chosen = std::getenv("PATIENCE_PYTHON")) return chosen;
    for (const char* python : {"python3", "/usr/bin/python3"}) {
        const auto result = run_program({python, "-c", probe});
        if (result && result->exit_code == 0) return python;
    }
    throw Failure(
        "the report needs Python 3.11 or later with h5py, pandas and matplotlib (on Debian: apt install python3-h5py "
        "python3-pandas python3-matplotlib); PATIENCE_PYTHON can name another Python");
}

}  // namespace

Action declare_report(Command& command) {
    struct Options {
        Command& command;
        Command::List files =
            command.list("files", "FILE.h5", "A results file; or several, or a grid's folder, to compare");
        Command::Option output =
            command.option("-o,--output", "PAGE.html", "The page (default: FILE.html, or comparison.html)");
        Command::Option png = command.option("--png", "FOLDER", "Also write each plot there as PNG");
        Command::Option svg = command.option("--svg", "FOLDER", "Also write each plot there as SVG");
        Command::Flag force = command.flag("--force", "Replace files that are not a report's page or plots");
    };
    command.examples(
        {"patience report out.h5", "patience report out.h5 -o page.html --svg plots", "patience report study"});
    return [options = Options{command}] {
        if (options.files.empty()) throw InputError("a results file is required");
        // The package is put first on the path by hand, so that nothing in the working folder can stand in for it.
        constexpr const char* start =
            "import sys; sys.path[0] = sys.argv.pop(1); from patience_analysis.command import main; sys.exit(main())";
        std::vector<std::string> arguments{python_with_packages(), "-B", "-c", start, shared_path("analysis")};
        if (options.output) arguments.push_back("--output=" + *options.output);
        if (options.png) arguments.push_back("--png=" + *options.png);
        if (options.svg) arguments.push_back("--svg=" + *options.svg);
        if (options.force) arguments.emplace_back("--force");
        arguments.emplace_back("--");
        arguments.insert(arguments.end(), options.files.begin(), options.files.end());
        ::setenv("PATIENCE", program_path().c_str(), 1);  // The package asks this very program for deals and boards.
        const auto result = run_program(arguments);
        if (!result) throw Failure("there is no program " + arguments.front());
        write_out(result->output);
        return result->exit_code == 0 ? finished : result->exit_code == bad_input ? bad_input : failed;
    };
}

}  // namespace patience::cli
