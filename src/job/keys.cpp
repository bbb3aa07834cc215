#include "job/keys.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/numbers.hpp"
#include "core/text.hpp"

namespace patience {
namespace {

/// JSON's strings, booleans and arrays are also TOML's. Its integers stop at 2^63.
std::string toml_value(const Json& value) {
    if (value.is_array()) {
        std::vector<std::string> items;
        for (const Json& item : value) items.push_back(toml_value(item));
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    if (value.is_number_unsigned() && value.get<std::uint64_t>() >> 63 != 0) return '"' + value.dump() + '"';
    return json_text(value);
}

}  // namespace

bool KeyEntry::has_flag_in(const std::string& command) const {
    if (command == "run" && name.starts_with("desk.")) return false;
    return !flag.empty() && std::ranges::count(commands, command) > 0;
}

void KeyTable::include(const KeyTable& other) {
    entries_.insert(entries_.end(), other.entries_.begin(), other.entries_.end());
}

std::vector<std::string> KeyTable::names(const std::string& command) const {
    std::vector<std::string> known;
    for (const KeyEntry& key : entries_) {
        if (key.name.starts_with("desk.") && !key.has_flag_in(command)) continue;
        if (key.members.empty()) known.push_back(key.name);
        for (const std::string& member : key.members) known.push_back(key.name + '.' + member);
    }
    return known;
}

Json KeyTable::arrange(const Settings& settings) const {
    std::vector<KeyEntry> keys = entries_;
    // The tables that games share come last, in this order.
    constexpr std::array<std::string_view, 4> last{"seeds.", "deals.", "limits.", "output."};
    for (const std::string_view table : last) {
        std::stable_partition(keys.begin(), keys.end(),
                              [&](const KeyEntry& key) { return !key.name.starts_with(table); });
    }
    Json tables = Json::object();
    for (const KeyEntry& key : keys) {
        if (!settings.contains(key.name)) continue;
        const std::size_t dot = key.name.find('.');
        Json& outer = tables[key.name.substr(0, dot)];
        (dot == std::string::npos ? outer : outer[key.name.substr(dot + 1)]) = settings.at(key.name);
    }
    return tables;
}

Json KeyTable::identity(Settings settings) const {
    for (const KeyEntry& key : entries_) {
        if (!key.changes_answers) settings.erase(key.name);
    }
    return arrange(settings);
}

KeyType<bool> yes_or_no() {
    return {&Field::boolean, [](bool value) { return value; }};
}

KeyType<std::string> any_text() {
    return {&Field::text, [](const std::string& value) { return value; }};
}

KeyType<std::string> text_as_typed() {
    return {[](const Field& field) { return field.typed(); }, [](const std::string& value) { return value; }};
}

KeyType<IdSet> id_ranges() {
    return {[](const Field& field) { return field.blame([&] { return IdSet::parse(plain_text(field.typed(", "))); }); },
            &IdSet::text};
}

KeyType<double> percentage() {
    return {[](const Field& field) { return field.parse_with(parse_percentage); },
            [](double share) { return fmt::format("{:.12g}%", share * 100); }};
}

KeyType<Json> in_context() {
    return {&Field::text, std::identity()};
}

std::string toml_text(const Json& tables) {
    std::string values;
    std::string sections;
    for (const auto& [key, value] : tables.items()) {
        if (value.is_object()) {
            if (!value.empty()) sections += fmt::format("\n[{}]\n{}", key, toml_text(value));
        } else if (value.is_array() && !value.empty() && value.front().is_object()) {
            for (const Json& item : value) sections += fmt::format("\n[[{}]]\n{}", key, toml_text(item));
        } else {
            values += fmt::format("{} = {}\n", key, toml_value(value));
        }
    }
    return values + sections;
}

const CommonKeys& common_keys() {
    static const CommonKeys keys;
    return keys;
}

std::uint64_t node_limit(const Job& job, std::uint64_t fallback) {
    return common_keys().nodes.read(job).value_or(fallback);
}

std::uint64_t nodes_that_fit(const Job& job, std::uint64_t wanted, std::uint64_t fitting, std::uint64_t memory_wanted) {
    if (fitting >= wanted) return wanted;
    const Field* memory = common_keys().memory.field(job);
    job.remarks.add(
        memory != nullptr ? memory->place() : job.place(),
        fmt::format("limits.memory is below the {} that limits.nodes can need, so limits.nodes is lowered to {}: a "
                    "hard unit may end as unknown sooner",
                    bytes_text(memory_wanted), with_commas(fitting)));
    return fitting;
}

std::uint64_t memory_limit(const Job& job, std::uint64_t fallback) {
    const Field* field = common_keys().memory.field(job);
    if (field == nullptr) return fallback;
    const std::uint64_t bytes = field->parse_with(parse_bytes);
    if (bytes < (1U << 20)) field->refuse("must be at least 1M; give a unit, as in \"512M\" or \"2G\"");
    return bytes;
}

}  // namespace patience
