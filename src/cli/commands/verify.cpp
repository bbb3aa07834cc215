#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands/subcommands.hpp"
#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/printing/output.hpp"
#include "cli/printing/progress_meter.hpp"
#include "cluster/launcher.hpp"
#include "core/text.hpp"
#include "run/query/summary.hpp"
#include "run/verify.hpp"
#include "store/grid_folder.hpp"

namespace patience::cli {
namespace {

struct VerifyOptions {
    Command& command;
    Command::Required file = command.required("file", "FILE.h5", "The results file, or the folder of a grid");
    Command::Flag strict = command.flag("--strict", "Also solve everything again; fail if a verdict stays unchecked");
    Command::Option range = command.option("--range", "IDS", "Check only these ids, as in '0-999, 68696'");
    Command::Number sample = command.number("--sample", 1, run::PartRequest::largest_sample,
                                            "Check only this many units, spread evenly at random");
    Command::List limits =
        command.list("--set", "limits.KEY=VALUE", "Give the checks another limits.memory or limits.nodes");
    Command::Number threads = command.number("--threads", 1, most_threads, threads_help);
    Command::Flag json = command.flag("--json", json_help);
};

Json json_of(const ChunkAudit& audit) {
    Json unproved = Json::array();
    for (const std::uint64_t id : audit.unproved) unproved.push_back(json_count(id));
    return {{"wins_replayed", json_count(audit.wins_replayed)},
            {"losses_reproved", json_count(audit.losses_reproved)},
            {"losses_unproved", json_count(audit.unproved.size())},
            {"unproved", unproved},
            {"unknowns_solved_again", json_count(audit.unknowns_solved_again)},
            {"node_counts_not_repeated", json_count(audit.nodes_not_repeated)},
            {"unknowns_decided", json_count(audit.unknowns_decided)},
            {"columns_unconfirmed", json_count(audit.columns_unconfirmed)}};
}

Json json_of(const Audit& audit) {
    return {{"wins_replayed", 0}, {"losses_reproved", 0}, {"checked", json_count(audit.checked)}};
}

std::string unproved_text(const run::Verification& found, const std::vector<std::uint64_t>& ids,
                          const std::string& unit) {
    constexpr std::size_t most_named = 20;
    if (ids.empty()) return "";
    return fmt::format(
        "{} could not be proved within the limits: {}{} {}{}. Try --set {}\n", counted(ids.size(), "loss", "losses"),
        unit, ids.size() == 1 ? "" : "s", fmt::join(std::span(ids).first(std::min(ids.size(), most_named)), ", "),
        ids.size() > most_named ? " and others, which --json lists" : "", fmt::join(found.limits_to_try, " --set "));
}

std::string checks_text(const run::Verification& found, const CheckedJob& job, bool strict) {
    if (const Audit* of_study = std::get_if<Audit>(&found.audit)) return of_study->text;
    const auto& audit = std::get<ChunkAudit>(found.audit);
    const std::string unit = job.sweep().units->name();
    std::string text = found.outside_part == 0
                           ? fmt::format("Each {} is there exactly once, and the checksums match.\n", unit)
                           : fmt::format("Only a part was checked: {} of the {}.\n", with_commas(audit.units),
                                         counted(audit.units + found.outside_part, unit));
    text += counted(audit.wins_replayed, "win") + " replayed with the plain rules";
    if (strict && audit.moves_not_repeated > 0) return text + "; another version of the player chose the moves.\n";
    if (strict && job.sweep().is_played)
        return text + "; every game was played again, a card at a time, with the same result.\n";
    if (strict || job.has_proofs())
        text += fmt::format("; {} proved{}", counted(audit.losses_reproved, "loss", "losses"),
                            job.has_proofs() ? "" : " again");
    if (audit.unknowns_solved_again > 0)
        text += fmt::format("; {} tried again", counted(audit.unknowns_solved_again, "unknown"));
    return text +
           fmt::format(
               "; {} unchecked{}.\n", with_commas(found.unchecked),
               !strict && found.unchecked > audit.unproved.size()
                   ? (job.sweep().is_played ? " (--strict plays every game again)" : " (--strict solves them again)")
                   : "") +
           unproved_text(found, audit.unproved, unit);
}

/// The values that `query` or the report can show, and that this run did not confirm.
std::vector<std::string> not_checked(const run::Verification& found, const CheckedJob& job, bool strict) {
    std::vector<std::string> names;
    if (const auto* audit = std::get_if<ChunkAudit>(&found.audit)) {
        const auto add = [&](const std::string& name, std::uint64_t units) {
            if (units > 0) names.push_back(fmt::format("{} ({})", name, counted(units, job.sweep().units->name())));
        };
        add("all that is outside the part", found.outside_part);
        add("verdict", found.unchecked + audit->unknowns_decided + audit->unknowns_passed_over);
        for (const Column& column : job.sweep().columns) {
            const bool follows_from_win = column.if_won.first == column.if_won.last;
            add(column.name, strict             ? audit->columns_unconfirmed
                             : follows_from_win ? audit->units - audit->wins_replayed
                                                : audit->units);
        }
        add("nodes", strict ? audit->nodes_not_repeated + audit->unknowns_decided : audit->units);
        add("the choice of moves", audit->moves_not_repeated);
    } else if (found.unchecked > 0) {
        names.push_back(fmt::format("values ({})", counted(found.unchecked, "row")));
    }
    names.insert(names.end(), found.beyond_checking.begin(), found.beyond_checking.end());
    return names;
}

std::string unfinished_message(const run::Verification& found, const std::string& file) {
    return fmt::format(
        "could not finish checking {}: no fault was found, but {} stayed unchecked within the limits. Try again with "
        "--set {}",
        file, with_commas(found.unchecked), fmt::join(found.limits_to_try, " --set "));
}

/// Tells each fault on stderr.
Views verify_file(cluster::World& world, const std::string& path, const run::VerifyRequest& request) {
    const auto file = std::make_shared<const store::ResultsFile>(path, all_games());
    run::Verification found = run::lead_verify(world, file, request, ProgressMeter().observer());
    if (!request.has_more_files) run::forget_verification(path, request);
    Views views;
    try {
        views = run::summary_of(*file, found.faults.empty() ? run::Digest::given : run::Digest::left_out);
    } catch (const Failure& failure) {
        if (found.faults.empty()) found.faults.emplace_back(failure.what());
    }
    const bool is_wrong = !found.faults.empty();
    const bool verifies = !is_wrong && (found.limits_to_try.empty() || !request.strict);
    const std::vector<std::string> unconfirmed = not_checked(found, file->job(), request.strict);
    views.json.update(std::visit([](const auto& audit) { return json_of(audit); }, found.audit));
    views.json.update({{"unchecked", json_count(found.unchecked + found.outside_part)},
                       {"partial", found.outside_part > 0},
                       {"not_checked", unconfirmed},
                       {"verified", verifies},
                       {"outcome", verifies   ? "verified"
                                   : is_wrong ? "wrong"
                                              : "unfinished"},
                       {"limits_to_try", found.limits_to_try},
                       {"faults", found.faults},
                       {"file", path}});
    views.text = is_wrong ? ""
                          : fmt::format("{}{}Not checked: {}.\n{}", verifies ? views.text : "",
                                        checks_text(found, file->job(), request.strict), fmt::join(unconfirmed, ", "),
                                        verifies ? fmt::format("{}{} is verified.\n",
                                                               found.outside_part > 0 ? "That part of " : "", path)
                                                 : "");
    for (const std::string& fault : found.faults) tell(fmt::format("{}: {}", path, fault));
    if (!verifies) tell(is_wrong ? path + " does not verify" : unfinished_message(found, path));
    return views;
}

Views verify_grid(cluster::World& world, const std::string& folder, run::VerifyRequest request) {
    request.has_more_files = true;
    Views views{{{"files", Json::array()}, {"faults", Json::array()}}, {}};
    std::map<std::string, std::size_t> outcomes;
    const std::vector<store::Path> files = store::GridFolder::read(folder).finished_files(all_games());
    for (const store::Path& path : files) {
        const Views own = verify_file(world, path, request);
        views.json["files"].push_back(own.json);
        for (const std::string fault : own.json["faults"]) views.json["faults"].push_back(path.string() + ": " + fault);
        views.text += own.text + '\n';
        ++outcomes[own.json["outcome"]];
    }
    for (const store::Path& path : files) run::forget_verification(path, request);
    const std::size_t cells = views.json["files"].size();
    const bool verifies = outcomes["verified"] == cells;
    const bool is_partial =
        std::ranges::any_of(views.json["files"], [](const Json& cell) { return cell["partial"] == true; });
    views.json.update({{"verified", verifies},
                       {"outcome", verifies                ? "verified"
                                   : outcomes["wrong"] > 0 ? "wrong"
                                                           : "unfinished"},
                       {"partial", is_partial},
                       {"file", folder}});
    views.text += fmt::format("{}: {} of {} verified{}.\n", folder, outcomes["verified"], counted(cells, "cell"),
                              is_partial ? ", in part" : "");
    return views;
}

ExitCode verify(const VerifyOptions& options) {
    cluster::World world(cluster::catch_stop_signals());
    run::VerifyRequest request{static_cast<int>(options.threads.value_or(cluster::default_threads())),
                               options.strict,
                               options.limits,
                               {{}, options.sample}};
    if (options.range)
        request.part.ids = reading_at({"--range"}, [&] { return IdSet::parse(plain_text(*options.range)); });
    if (!world.leads()) {
        run::follow_verify(world, all_games(), request);
        return finished;
    }
    const Views views = store::GridFolder::is_at(options.file) ? verify_grid(world, options.file, request)
                                                               : verify_file(world, options.file, request);
    const ExitCode code = views.json["verified"] == true ? finished : failed;
    print_views(views, "verify", options.json, code);
    return code;
}

}  // namespace

Action declare_verify(Command& command) {
    command.examples({"patience verify out.h5", "patience verify out.h5 --sample 1000",
                      "mpirun -n 2 patience verify out.h5 --strict"});
    return [options = VerifyOptions{command}] { return verify(options); };
}

}  // namespace patience::cli
