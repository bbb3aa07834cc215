#include <algorithm>

#include "cli/commands/subcommands.hpp"
#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/printing/output.hpp"
#include "cli/printing/row_printer.hpp"
#include "core/document.hpp"
#include "core/text.hpp"
#include "run/query/summary.hpp"
#include "run/query/sweep_questions.hpp"
#include "store/snapshot.hpp"

namespace patience::cli {
namespace {

constexpr std::uint64_t any = ~std::uint64_t{0};

struct QueryOptions {
    Command& command;
    Command::Required file = command.required(
        "file", "FILE.h5", "The results file, or an unfinished run's output; with nothing else, its totals");
    Command::List verdicts =
        command.list("--verdict", "VERDICT", "Only units that are won, lost or unknown; for a player, won or not-won");
    Command::Option range = command.option("--range", "IDS", "Only these ids, as in '0-999, 68696'");
    Command::Option starts = command.option("--starts", "RANKS", "Only orderings that start so");
    Command::Option ends = command.option("--ends", "RANKS", "Only orderings that end so");
    Command::List contains =
        command.list("--contains", "RANKS", "Only orderings with these ranks in this order; repeat for 'or'");
    Command::List conditions =
        command.list("--where", "CONDITION", "Only units where, say, redeals_used=2 or 'nodes>1e6'");
    Command::Flag list = command.flag("--list", "List the units (the default with a filter), or a study's main table");
    Command::Flag count = command.flag("--count", "Give only the totals of the units that pass, or that --diff finds");
    Command::Flag moves = command.flag("--moves", "List each win with its moves and their number");
    Command::Flag explain =
        command.flag("--explain", "For orderings: the few patterns of cards that account for most losses");
    Command::Option group_by = command.option("--group-by", "KEY", "Count by a column, by first:K cards, or by card:K");
    Command::Number hardest = command.number("--hardest", 1, 1'000'000, "List the N units that took the most nodes");
    Command::Number unit = command.number("--unit", 0, any, "Show the position and winning line of the unit with id N");
    Command::Option diff =
        command.option("--diff", "OTHER.h5", "List the units to which the other file gives another verdict");
    Command::Option after = command.option("--after", "CARDS", "For expectimax: the best play after these cards");
    Command::Flag ranks = command.flag("--ranks", "Show how the work was shared among the ranks");
    Command::Number limit = command.number("--limit", 1, any, "Print at most N rows");
    Command::Flag csv = command.flag("--csv", "Print CSV");
    Command::Flag json = command.flag("--json", json_help);

    Format format() const { return json ? Format::json : csv ? Format::csv : Format::table; }
    bool filters_cards() const { return starts || ends || !contains.empty(); }
    bool filters() const { return filters_cards() || range || !verdicts.empty() || !conditions.empty(); }
};

run::RowFilter filter_of(const QueryOptions& options, const Sweep& sweep) {
    run::RowFilter filter;
    if (!options.verdicts.empty()) filter.verdicts = {};
    for (const std::string& names : options.verdicts) {
        for (std::string_view name : split(names, ',')) {
            if (sweep.is_played && (trim(name) == "not won" || trim(name) == "not-won"))
                name = name_of(Verdict::unknown);
            filter.verdicts[static_cast<std::size_t>(
                reading_at({"--verdict"}, [&] { return run::parse_verdict(name); }))] = true;
        }
    }
    if (options.range) filter.ids = reading_at({"--range"}, [&] { return IdSet::parse(plain_text(*options.range)); });
    for (const std::string& condition : options.conditions) {
        filter.conditions.push_back(reading_at({"--where"}, [&] { return run::Condition::parse(sweep, condition); }));
    }
    const auto ranks_in = [&](const char* flag, const std::string& text) {
        if (sweep.units->ranks_per_unit() == 0)
            throw InputError({flag}, "this file's units are not sequences of ranks");
        return reading_at(
            {flag}, [&] { return parse_run_of_ranks(plain_text(text), "repeat --contains, or ask once for each"); });
    };
    if (options.starts) filter.cards.starts = ranks_in("--starts", *options.starts);
    if (options.ends) filter.cards.ends = ranks_in("--ends", *options.ends);
    for (const std::string& pattern : options.contains)
        filter.cards.contains.push_back(ranks_in("--contains", pattern));
    return filter;
}

/// As CSV, a result is one row of its plain values.
void print_answer(Views views, const QueryOptions& options) {
    views.json["file"] = options.file;
    if (!options.csv) return print_views(views, "query", options.json);
    // These columns come last, as programs may count the others.
    const Json rules = views.json.value("rules", Json::object());
    if (const Json digest = views.json.value("digest", Json()); views.json.erase("digest") > 0)
        views.json["digest"] = digest;
    for (const auto& [name, value] : rules.items()) views.json["rules." + name] = value;
    std::vector<std::string> header;
    std::vector<Json> row;
    for (const auto& [key, value] : views.json.items()) {
        if (value.is_object() && value.contains("low")) {
            header.insert(header.end(), {key + "_low", key + "_high"});
            row.insert(row.end(), {value["low"], value["high"]});
        } else if (value.is_primitive() || (value.is_array() && (value.empty() || value.front().is_string()))) {
            header.push_back(key);
            row.push_back(value);
        }
    }
    RowPrinter(Format::csv).print({header, {row}});
}

void print_listing(const store::ResultsFile& file, Listing listing, const QueryOptions& options) {
    listing.rows.resize(std::min<std::uint64_t>(listing.rows.size(), options.limit.value_or(listing.rows.size())));
    RowPrinter(options.format())
        .print(listing, run::listing_footer(file, run::summary_of(file, run::Digest::left_out).json));
}

void query_work(const store::ResultsFile& file, const Study& study, const QueryOptions& options) {
    if (options.filters() || options.group_by || options.hardest || options.unit || options.diff || options.explain ||
        options.moves) {
        throw InputError({options.file}, "is not a sweep, so it has no units to filter, group or compare; try --list");
    }
    if (!options.list && !options.after) return print_answer(run::summary_of(file), options);
    print_listing(file, reading_at({"--after"}, [&] { return study.list(file.tables(), options.after); }), options);
}

void query_work(const store::ResultsFile& file, const Sweep& sweep, const QueryOptions& options) {
    if (options.after) throw InputError({"--after"}, "is for the file of an expectimax job; for a sweep, use --starts");
    RowPrinter printer(options.format());
    run::SweepQuestions questions(file, filter_of(options, sweep), printer, options.limit.value_or(~std::uint64_t{0}));
    if (options.unit) return print_answer(questions.unit(*options.unit), options);
    if (options.group_by) return questions.group(*options.group_by);
    if (options.hardest) return questions.hardest(*options.hardest);
    if (options.explain) return questions.explain_losses();
    if (options.diff) {
        const auto other = store::open_results_so_far(*options.diff, all_games());
        return options.count ? print_answer(questions.count_disagreements(*other), options)
                             : questions.list_disagreements(*other);
    }
    if (options.list || options.moves || (!options.count && (options.filters() || options.limit)))
        return questions.list(options.moves);
    print_answer(options.filters() ? questions.count() : run::summary_of(file), options);
}

ExitCode query_file(const QueryOptions& options) {
    const std::array questions{options.list || options.moves,
                               options.count && !options.diff,
                               options.explain,
                               options.ranks,
                               options.group_by.has_value(),
                               options.hardest.has_value(),
                               options.unit.has_value(),
                               options.diff.has_value(),
                               options.after.has_value()};
    if (std::ranges::count(questions, true) > 1) {
        throw InputError(
            "give only one of --list, --count, --group-by, --hardest, --unit, --diff, --explain, --after and --ranks");
    }
    if (options.csv && options.json) throw InputError("give only one of --csv and --json");
    if ((options.unit || options.ranks) && options.filters()) throw InputError("--unit and --ranks take no filter");

    const auto file = store::open_results_so_far(options.file, all_games());
    if (options.ranks) {
        print_listing(*file, run::rank_loads(*file), options);
    } else {
        file->job().visit([&](const auto& work) { query_work(*file, work, options); });
    }
    return finished;
}

}  // namespace

Action declare_query(Command& command) {
    command.examples({
        "patience query out.h5 --verdict lost",
        "patience query out.h5 --starts '2 6' --group-by card:3",
        "patience query seeds.h5 --verdict won --where redeals_used=2 --csv",
        "patience query seeds.h5 --diff other.h5 --count",
        "patience query odds.h5 --after 'J 9'",
    });
    return [options = QueryOptions{command}] { return query_file(options); };
}

}  // namespace patience::cli
