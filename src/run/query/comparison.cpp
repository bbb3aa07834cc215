#include "run/query/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "run/query/verdict_runs.hpp"
#include "store/grid_folder.hpp"
#include "sweep/precision.hpp"

namespace patience::run {
namespace {

using File = Comparison::File;

File read_file(const std::string& path, Games games, Digest digest) {
    const store::ResultsFile results(path, games);
    File file{path, summary_of(results, digest).json, results.job().identity_by_key(), {}};
    file.name = results.job().name();
    const auto of_sweep = [&](const Sweep& sweep) {
        file.units = meaning_of_ids(results.job());
        file.is_played = sweep.is_played;
        if (results.chunking().units() == 0) throw InputError({path}, "is a shard with no units");
        if (sweep.units->is_sample()) file.interval = rate_interval(results.totals(), sweep);
    };
    results.job().visit(of_sweep, [](const Study&) {});
    const auto count = [&](const char* key) { return std::stod(count_digits(file.summary.at(key))); };
    file.rate = {count("won") / count("total"),
                 (count("won") + (file.is_played ? 0 : count("unknown"))) / count("total")};
    return file;
}

/// A key that a file lacks tells nothing if the file is of another game or solver, and nor do two solvers' limits.
std::vector<std::string> telling_keys(const std::vector<File>& files) {
    std::set<std::string> all;
    for (const File& file : files) {
        for (const auto& entry : file.keys) all.insert(entry.first);
    }
    std::vector<std::string> within_a_kind;
    std::vector<std::string> across_kinds;
    for (const std::string& key : all) {
        std::map<std::string, std::set<std::string>> values_by_kind;
        std::set<std::string> values;
        for (const File& file : files) {
            const std::string value = file.keys.contains(key) ? file.keys.at(key).dump() : "";
            values_by_kind[file.keys.at("game").dump() + file.keys.at("solver").dump()].insert(value);
            if (!value.empty()) values.insert(value);
        }
        const auto varies = [](const auto& kind) { return kind.second.size() > 1; };
        if (std::ranges::any_of(values_by_kind, varies) ||
            (values.size() > 1 && !key.starts_with("rules.") && !key.starts_with("limits."))) {
            within_a_kind.push_back(key);
        } else if (values.size() > 1 && key.starts_with("rules.")) {
            across_kinds.push_back(key);
        }
    }
    // Games that differ in more rules than this are better known by their names.
    constexpr std::size_t most_rules = 3;
    if (across_kinds.size() <= most_rules) std::ranges::copy(across_kinds, std::back_inserter(within_a_kind));
    std::stable_partition(within_a_kind.begin(), within_a_kind.end(),
                          [](const std::string& key) { return key == "game" || key == "solver"; });
    return within_a_kind;
}

bool have_own_names(const std::vector<File>& files) {
    std::set<std::string> names{""};
    return std::ranges::all_of(files, [&](const File& file) { return names.insert(file.name).second; });
}

}  // namespace

std::vector<std::string> Comparison::files_in(const std::vector<std::string>& paths, Games games) {
    std::vector<std::string> files;
    for (const std::string& path : paths) {
        if (!store::GridFolder::is_at(path)) {
            files.push_back(path);
            continue;
        }
        for (const store::Path& cell : store::GridFolder::read(path).finished_files(games)) files.push_back(cell);
    }
    return files;
}

Comparison Comparison::of(const std::vector<std::string>& paths, Games games, Pairs wanted, Digest digest) {
    Comparison comparison;
    std::vector<File>& files = comparison.files;
    for (const std::string& path : paths) files.push_back(read_file(path, games, digest));
    comparison.keys = telling_keys(files);
    constexpr std::size_t most_keys_if_named = 4;
    if (comparison.keys.size() > most_keys_if_named && have_own_names(files)) {
        for (File& file : files) file.keys["name"] = file.name;
        comparison.keys = {"name"};
    }
    std::set<std::string> labels;
    for (std::size_t file = 0; file < files.size(); ++file) labels.insert(Json(comparison.values_of(file)).dump());
    comparison.keys_tell_all_apart_ = labels.size() == files.size() && !comparison.keys.empty();

    const std::size_t firsts = wanted == Pairs::all ? files.size() : wanted == Pairs::with_the_first ? 1 : 0;
    for (std::size_t first = 0; first < firsts; ++first) {
        const store::ResultsFile one(paths[first], games);
        for (std::size_t second = first + 1; second < files.size(); ++second) {
            if (files[first].units.empty() || files[first].units != files[second].units) continue;
            Pair pair{first, second, {one, store::ResultsFile(paths[second], games)}};
            if (pair.pairing.compared() == 0) continue;
            if (files[first].interval && files[second].interval) pair.interval = pair.pairing.interval();
            comparison.pairs.push_back(pair);
        }
    }
    return comparison;
}

const Comparison::Pair* Comparison::pair_with_the_first(std::size_t file) const {
    const auto found =
        std::ranges::find_if(pairs, [&](const Pair& pair) { return pair.first == 0 && pair.second == file; });
    return found == pairs.end() ? nullptr : &*found;
}

std::vector<Json> Comparison::values_of(std::size_t file) const {
    std::vector<Json> values;
    const Settings& own = files[file].keys;
    for (const std::string& key : keys) values.push_back(own.contains(key) ? own.at(key) : Json());
    return values;
}

std::string Comparison::short_name(const std::string& key) const {
    const std::string ending = key.substr(std::min(key.find('.'), key.size()));
    const auto ends_alike = [&](const std::string& other) { return other.ends_with(ending); };
    return ending.empty() || std::ranges::count_if(keys, ends_alike) > 1 ? key : ending.substr(1);
}

std::string Comparison::label_of(std::size_t file) const {
    if (!keys_tell_all_apart_) return files[file].path;
    std::vector<std::string> settings;
    for (const std::string& key : keys) {
        if (files[file].keys.contains(key))
            settings.push_back(short_name(key) + " = " + cell_text(files[file].keys.at(key)));
    }
    return settings.empty() ? files[file].path : fmt::format("{}", fmt::join(settings, ", "));
}

std::vector<std::string> Comparison::notes(const std::vector<std::size_t>& chosen) const {
    std::vector<std::string> notes;
    for (const File& file : files) {
        if (!chosen.empty() && std::ranges::count(chosen, &file - files.data()) == 0) continue;
        if (!file.interval && file.keys.contains("seeds.range"))
            notes.push_back(fmt::format("The seeds of {} were picked, so they are no sample.", file.path));
        for (const std::string note : file.summary.at("notes")) {
            // A note on a column explains nothing that a comparison shows.
            const Json columns = file.summary.value("histograms", Json::object());
            const auto is_named = [&](const auto& column) { return note.find(column.key()) != std::string::npos; };
            const auto items = columns.items();
            if (std::none_of(items.begin(), items.end(), is_named) && std::ranges::count(notes, note) == 0)
                notes.push_back(note);
        }
    }
    return notes;
}

Json json_of(const Comparison& comparison) {
    Json json{{"keys", comparison.keys}, {"files", Json::array()}, {"pairs", Json::array()}};
    for (std::size_t index = 0; index < comparison.files.size(); ++index) {
        const File& file = comparison.files[index];
        Json row{{"file", file.path}, {"label", comparison.label_of(index)}, {"keys", Json::object()}};
        const std::vector<Json> values = comparison.values_of(index);
        for (std::size_t key = 0; key < values.size(); ++key) row["keys"][comparison.keys[key]] = values[key];
        row.update(file.summary);
        row.update(
            {{"rate", file.rate.low}, {"win_rate", json_ends(file.rate)}, {"interval", json_interval(file.interval)}});
        json["files"].push_back(row);
    }
    for (const auto& [first, second, pairing, interval] : comparison.pairs) {
        const PairedCounts counts = pairing.decided();
        json["pairs"].push_back({{"first", comparison.files[first].path},
                                 {"second", comparison.files[second].path},
                                 {"compared", json_count(pairing.compared())},
                                 {"both", json_count(counts.both)},
                                 {"only_first", json_count(counts.only_first)},
                                 {"only_second", json_count(counts.only_second)},
                                 {"neither", json_count(counts.neither)},
                                 {"undecided", json_count(pairing.undecided())},
                                 {"difference", pairing.difference()},
                                 {"difference_bounds", json_ends(pairing.bounds())},
                                 {"interval", json_interval(interval)}});
    }
    json["notes"] = comparison.notes();
    return json;
}

}  // namespace patience::run
