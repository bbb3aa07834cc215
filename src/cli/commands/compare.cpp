#include <fmt/format.h>

#include <algorithm>

#include "cli/commands/subcommands.hpp"
#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/printing/comparison_tables.hpp"
#include "cli/printing/published_table.hpp"
#include "cli/printing/row_printer.hpp"

namespace patience::cli {
namespace {

struct CompareOptions {
    Command& command;
    Command::List paths = command.list("files", "FILE.h5", "Results files, or the folder of a grid");
    Command::Option against =
        command.option("--against", "FILE.h5", "The file that the others are paired with (default: the first)");
    Command::Flag pairs = command.flag("--pairs", "Pair every two files; as CSV or LaTeX, print that table");
    Command::Flag published = command.flag("--published", "Set each rate beside the published one for its rules");
    Command::Flag csv = command.flag("--csv", "Print CSV");
    Command::Flag latex = command.flag("--latex", "Print a LaTeX tabular");
    Command::Flag json = command.flag("--json", json_help);
};

/// Each pair is a pass over both its files, so beyond this only --pairs asks for them all.
constexpr std::size_t most_files_with_all_pairs = 32;

ExitCode compare_with_published(const CompareOptions& options, const std::vector<std::string>& files) {
    if (options.against || options.pairs) throw InputError({"--published"}, "cannot go with --against or --pairs");
    const std::vector<run::BesidePublished> rows = run::beside_published(files, all_games());
    if (options.csv) {
        RowPrinter(Format::csv).print(published_listing(rows));
    } else if (options.latex) {
        write_out(published_latex(rows));
    } else {
        print_views(published_views(rows), "compare", options.json);
    }
    return finished;
}

ExitCode compare_files(const CompareOptions& options) {
    if (std::ranges::count(std::array{options.csv, options.latex, options.json}, true) > 1)
        throw InputError("give only one of --csv, --latex and --json");
    if (options.paths.empty()) throw InputError("name the results files to compare, or the folder of a grid");
    std::vector<std::string> files = run::Comparison::files_in(options.paths, all_games());
    if (options.published) return compare_with_published(options, files);
    if (options.against) {
        std::error_code absent;
        std::erase_if(files,
                      [&](const auto& file) { return std::filesystem::equivalent(file, *options.against, absent); });
        files.insert(files.begin(), *options.against);
    }
    const bool wants_all =
        options.pairs || (options.json && !options.against && files.size() <= most_files_with_all_pairs);
    const run::Comparison comparison = run::Comparison::of(
        files, all_games(), wants_all ? run::Comparison::Pairs::all : run::Comparison::Pairs::with_the_first,
        options.json ? run::Digest::given : run::Digest::left_out);

    if (options.csv) {
        RowPrinter(Format::csv).print(csv_listing(comparison, options.pairs));
    } else if (options.latex) {
        write_out(latex_table(comparison, options.pairs));
    } else {
        print_views({json_of(comparison), text_of(comparison)}, "compare", options.json);
    }
    for (std::size_t file = 1; file < files.size() && !comparison.files.front().units.empty(); ++file) {
        if (comparison.pair_with_the_first(file) == nullptr)
            tell(fmt::format("{} and {} have no units in common, so they are not paired", files.front(), files[file]));
    }
    return finished;
}

}  // namespace

Action declare_compare(Command& command) {
    command.examples({"patience compare foresight.h5 player.h5", "patience compare study --latex > table.tex",
                      "patience compare canfield.h5 --published"});
    return [options = CompareOptions{command}] { return compare_files(options); };
}

}  // namespace patience::cli
