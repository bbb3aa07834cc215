#include "games/described/text/rules_reader.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/text.hpp"
#include "games/described/text/presets.hpp"
#include "games/described/text/rule_keys.hpp"
#include "games/described/text/solvitaire_rules.hpp"
#include "job/json_input.hpp"

namespace patience::described {

const std::map<std::string, Preset>& presets() {
    static const std::map<std::string, Preset> by_name = [] {
        // Every command needs the names, and none should wait for all the files to be parsed.
        constexpr std::string_view key = "also_called = ";
        std::map<std::string, Preset> all;
        for (const Preset& file : preset_files()) {
            all.emplace(file.name, file);
            const std::size_t start = file.text.find(key);
            const std::string_view list = start == std::string_view::npos ? "" : file.text.substr(start + key.size());
            for (const std::string_view name : split_words(list.substr(0, list.find(']')), "[\", "))
                all.emplace(name, file);
        }
        return all;
    }();
    return by_name;
}

std::vector<std::string> preset_names() {
    std::vector<std::string> names;
    for (const auto& [name, file] : presets()) names.push_back(name);
    return names;
}

void RulesReader::add_preset(const std::string& name) {
    const Preset& file = presets().at(name);
    add_toml({fmt::format("rules/{}.toml", file.name), std::string(file.text)}, true);
    for (GivenKey& key : given_) key.is_from_preset = true;
}

void RulesReader::add_file(const Document& document) {
    const std::vector<Document::Line> lines = document.lines();
    if (lines.empty()) throw InputError({document.origin}, "it holds no rules");
    if (lines.front().text.starts_with('{') ||
        (start_of_json(lines) < lines.size() && document.text.find('=') == std::string::npos))
        return add_keys(solvitaire_rules(document), "");
    add_toml(document, false);
}

void RulesReader::add_toml(const Document& document, bool is_preset) {
    Document with_keys = document;
    std::vector<std::string> names{"like", "shuffle"};
    for (const RuleKey& key : rule_keys()) names.push_back(key.name);
    with_keys.remarks.job_keys.clear();
    for (const std::string& name : names) with_keys.remarks.job_keys.push_back("rules." + name);
    const Job file(with_keys);
    // These are for presets, and do no harm in a copy of one.
    names.insert(names.end(), {"also_called", "formerly"});
    file.check_keys(names);
    if (const Field* like = file.find("like")) add_preset(preset_names()[like->choice(preset_names())]);
    if (const Field* shuffle = file.find("shuffle")) shuffle_ = static_cast<Shuffle>(shuffle->choice(shuffle_names()));
    add_keys(file, "");
    if (is_preset && has_former_presets_) add_keys(file, "formerly.");
}

void RulesReader::add_keys(const Job& job, const std::string& prefix) {
    const auto first = std::ssize(given_);
    for (const RuleKey& key : rule_keys()) {
        const Field* field = job.find(prefix + key.name);
        if (field == nullptr) continue;
        key.read(*field, rules_);
        given_.push_back({key.name, *field});
    }
    // Those from flags have no line, and come after those of the file.
    std::stable_sort(given_.begin() + first, given_.end(), [](const auto& one, const auto& other) {
        return one.field.place().line - 1 < other.field.place().line - 1;
    });
}

}  // namespace patience::described
