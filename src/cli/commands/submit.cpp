#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

#include "cli/commands/sbatch_options.hpp"
#include "cli/commands/subcommands.hpp"
#include "cli/commands/system.hpp"
#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/printing/core_use.hpp"
#include "cli/printing/output.hpp"
#include "core/installation.hpp"
#include "core/text.hpp"
#include "run/queued_job.hpp"

namespace patience::cli {
namespace {

using Words = std::vector<std::string>;

constexpr SbatchOption array_option{"array", "ar", 'a'};
constexpr SbatchOption cpus_option{"cpus-per-task", "cpus-per-t", 'c'};
constexpr SbatchOption sharing_option{"oversubscribe", "overs", 's'};
/// Not --ntasks-per-core or --ntasks-per-socket, which only set a cap.
constexpr std::array<SbatchOption, 4> task_options{{{"ntasks", "ntasks", 'n'},
                                                    {"ntasks-per-node", "ntasks-per-n"},
                                                    {"tasks-per-node", "ta"},
                                                    {"ntasks-per-gpu", "ntasks-per-g"}}};
constexpr std::array<SbatchOption, 3> memory_options{
    {{"mem", "mem"}, {"mem-per-cpu", "mem-per-c"}, {"mem-per-gpu", "mem-per-g"}}};

struct SubmitOptions {
    Command& command;
    JobOptions job{command};
    Command::Required output = command.required(
        "-o,--output", "FILE.h5", "The results file, or a grid's folder, on a file system that the nodes share");
    Command::Number nodes =
        command.number("--nodes", 1, 100'000, "One MPI job on N whole nodes, with a rank on each CPU");
    Command::Number array =
        command.number("--array", 1, Shard::most, "An array of N shards, then a merge and a verify");
    Command::Option account = command.option("--account", "NAME", "The SLURM account");
    Command::Option partition = command.option("--partition", "NAME", "The SLURM partition");
    Command::Option time =
        command.option("--time", "LIMIT", "The time limit of each round; the job requeues itself until it is done");
    Command::List modules = command.list("--module", "NAME", "An environment module to load");
    Command::Option refine = command.option("--refine", "OLD.h5", "As for 'run'");
    Command::Option extend = command.option("--extend", "OLD.h5", "As for 'run'");
    Command::Flag force = command.flag("--force", "As for 'run'");
    Command::Flag dry_run = command.flag("--dry-run", "Print the script; submit and write nothing");
    Command::Flag json = command.flag("--json", json_help);
    Command::List rest = command.list("sbatch_args", "", "After --, any other options for sbatch");

    Words sbatch_arguments() const {
        Words words = rest;
        if (job.file_is_an_option()) words.insert(words.begin(), job.file.value_or(""));
        return words;
    }
};

std::string shell_words(const Words& words) {
    std::string line;
    for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
    return line;
}

/// A script from slurm/, made to stand alone.
struct BatchScript {
    std::string name;
    Words directives;   ///< Only those that this program made: sbatch does not read them as a shell would.
    Words options;      ///< For sbatch's command line, where they override the directives.
    std::string setup;  ///< Shell lines that give the script its arguments.

    std::string text() const {
        std::string script = read_document(shared_path("slurm/" + name)).text;
        std::string added;
        for (const std::string& directive : directives) added += "#SBATCH " + directive + '\n';
        std::string command = shell_words(options);
        std::ranges::replace(command, '\n', ' ');
        if (!options.empty()) added += fmt::format("\n# Submitted with: sbatch {}\n", command);
        return script.insert(script.find('\n', script.rfind("\n#SBATCH") + 1) + 1, added + '\n' + setup);
    }

    /// Returns the job's id.
    std::string submit() const {
        Words arguments{"sbatch", "--parsable"};
        arguments.insert(arguments.end(), options.begin(), options.end());
        const auto result = run_program(arguments, text());
        if (!result)
            throw Failure(
                "there is no sbatch here: submit from a cluster's login node, or see the script with --dry-run");
        write_err(result->exit_code == 0 ? "" : result->output);
        if (result->exit_code != 0) throw Failure("sbatch failed");
        const Words::size_type last_line = trim(result->output).rfind('\n') + 1;
        return std::string(split(trim(result->output).substr(last_line), ';').front());
    }
};

run::RunRequest request_of(const SubmitOptions& options) {
    run::RunRequest request{.output = options.output, .refine = options.refine, .force = options.force};
    if (options.extend) request.extend = {*options.extend};
    return request;
}

class Submission {
public:
    Submission(const SubmitOptions& options, const Job& job)
        : options_(options),
          passed_on_(options.sbatch_arguments()),
          queued_(job, request_of(options), options.array, options.dry_run, all_games(), tell),
          output_(queued_.output().string()) {}

    /// Whatever would stop the job at its start is better said now than after hours in the queue.
    void check() const {
        if (options_.nodes && options_.array) throw InputError("give only one of --nodes and --array");
        if (options_.array) {
            const Sweep& sweep = queued_.first_cell().sweep({"--array"}, run::only_for_sweeps);
            if (options_.extend || sweep.units->precision())
                throw InputError({"--array"}, "cannot go with --extend or seeds.precision: use --nodes");
        }
        queued_.check();
    }

    const CheckedJob& first_cell() const { return queued_.first_cell(); }

    /// The job is written into the script, which SLURM copies, so later edits cannot reach a queued job.
    BatchScript run_script() const {
        BatchScript script{"run.sbatch", {}, user_options(options_.sbatch_arguments()), common_setup()};
        if (options_.array) script.directives.push_back(fmt::format("--array=0-{}", *options_.array - 1));
        if (options_.nodes) script.directives.push_back(fmt::format("--nodes={}", *options_.nodes));
        const bool counts_tasks = user_gave_any(task_options);
        const bool takes_nodes_whole =
            options_.nodes && !counts_tasks && !passed_on_.has(cpus_option) && !passed_on_.has(sharing_option);
        if (takes_nodes_whole) script.directives.emplace_back("--exclusive");
        // Even a whole node comes with only the default amount of its memory.
        if (!user_gave_any(memory_options))
            script.directives.push_back(takes_nodes_whole ? "--mem=0" : memory_for_each_cpu());
        script.setup += fmt::format("PATIENCE_TASKS={}\n", counts_tasks ? "asked" : "all");
        if (const char* launcher = std::getenv("PATIENCE_LAUNCHER"))
            script.setup += fmt::format("PATIENCE_LAUNCHER={}\n", shell_word(launcher));
        if (options_.array) script.setup += fmt::format("PATIENCE_SHARDS={}\n", *options_.array);
        script.setup += fmt::format("job_text={}\n", shell_word(queued_.text()));

        Words arguments{"-", output_};
        if (options_.refine) arguments.push_back("--refine=" + std::filesystem::absolute(*options_.refine).string());
        if (options_.extend) arguments.push_back("--extend=" + std::filesystem::absolute(*options_.extend).string());
        if (options_.force) arguments.emplace_back("--force");
        script.setup += fmt::format("set -- {}\n", shell_words(arguments));
        return script;
    }

    BatchScript merge_script(const std::string& array_id) const {
        Words arguments{output_, std::to_string(*options_.array)};
        if (options_.force) arguments.emplace_back("--force");
        BatchScript script{"merge.sbatch",
                           {},
                           user_options(passed_on_.words_without(array_option)),
                           fmt::format("{}set -- {}\n", common_setup(), shell_words(arguments))};
        // After any ending: with afterok, one failed shard would leave the merge pending for ever.
        script.options.insert(script.options.end(), {"--nodes=1", "--dependency=afterany:" + array_id});
        return script;
    }

private:
    std::string common_setup() const {
        std::string setup = fmt::format("PATIENCE={}\n", shell_word(program_path().string()));
        if (options_.modules.empty()) return setup;
        return setup +
               fmt::format("PATIENCE_MODULES={}\n", shell_word(fmt::format("{}", fmt::join(options_.modules, " "))));
    }

    /// A rank has the CPUs of one task.
    std::string memory_for_each_cpu() const {
        const auto cpus = static_cast<std::uint64_t>(std::max(std::atoi(passed_on_.value_of(cpus_option).c_str()), 1));
        return fmt::format("--mem-per-cpu={}M", (queued_.memory_for_rank(cpus) >> 20) / cpus + 1);
    }

    Words user_options(const Words& others) const {
        Words words;
        if (options_.account) words.push_back("--account=" + *options_.account);
        if (options_.partition) words.push_back("--partition=" + *options_.partition);
        if (options_.time) words.push_back("--time=" + *options_.time);
        words.insert(words.end(), others.begin(), others.end());
        return words;
    }

    bool user_gave_any(std::span<const SbatchOption> options) const {
        return std::ranges::any_of(options, std::bind_front(&SbatchOptions::has, &passed_on_));
    }

    const SubmitOptions& options_;
    SbatchOptions passed_on_;
    run::QueuedJob queued_;
    std::string output_;
};

Views dry_run_views(const Submission& submission, bool is_array) {
    Views views;
    views.text = submission.run_script().text();
    views.json["script"] = views.text;
    if (!is_array) return views;
    const std::string merge = submission.merge_script("ARRAY_JOB_ID").text();
    views.json["merge_script"] = merge;
    views.text += "\n# ---- A second job runs when the array has ended: ----\n\n" + merge;
    return views;
}

Views submission_views(const Submission& submission, const SubmitOptions& options) {
    const std::string id = submission.run_script().submit();
    Views views{{{"job_id", id}, {"file", options.output}}, fmt::format("Submitted job {}.\n", id)};
    if (!options.array) {
        views.text += fmt::format("Follow it with: patience status {}\n", shell_word(options.output));
        return views;
    }
    try {
        views.json["merge_job_id"] = submission.merge_script(id).submit();
    } catch (const Failure&) {
        throw Failure(fmt::format(
            "the array was submitted as job {}, but sbatch refused its merge: use 'patience merge' when it ends", id));
    }
    views.text +=
        fmt::format("Job {} will merge its {} into {}, and verify that.\n",
                    views.json["merge_job_id"].get<std::string>(), counted(*options.array, "shard"), options.output);
    return views;
}

}  // namespace

Action declare_submit(Command& command) {
    command.examples({
        "patience submit jobs/four-kings-omniscient.toml -o out.h5 --nodes 4 --time 1:00:00",
        "patience submit jobs/indefatigable.toml -o seeds.h5 --array 100 -- --mem=500M --qos=low",
    });
    return [options = SubmitOptions{command}] {
        const Job job = options.job.load();
        const Submission submission(options, job);
        submission.check();
        Views views = options.dry_run ? dry_run_views(submission, options.array.has_value())
                                      : submission_views(submission, options);
        if (const Chunking chunking = Chunking::of(submission.first_cell()); chunking.job_units > 0) {
            views.json["chunks"] = json_count(chunking.chunks());
            const std::string cores = most_cores_text(submission.first_cell().sweep(), chunking);
            if (options.dry_run) tell(cores);
            if (!options.dry_run) views.text += cores + '\n';
        }
        print_views(views, "submit", options.json);
        return finished;
    };
}

}  // namespace patience::cli
