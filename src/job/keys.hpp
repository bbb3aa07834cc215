#pragma once

// A game's keys stand in one table. Reading, writing, flags, help and a job's identity all come from it.

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/id_set.hpp"
#include "job/job.hpp"
#include "job/json.hpp"

namespace patience {

/// The values of a checked job in their canonical spelling, by dotted key.
using Settings = std::map<std::string, Json>;

struct KeyOptions {
    /// The flag of a key that is yes or no takes nothing, and says yes.
    enum class Takes { nothing, value, values };
    using FileTest = bool (*)(const Field&, const Job&);
    static bool always(const Field& /*value*/, const Job& /*job*/) { return true; }

    std::string flag{};  ///< "--goals". Games may share a flag, each with its own key.
    std::string help{};
    Takes takes = Takes::value;
    std::vector<std::string> commands{"run", "solve", "odds", "play"};  ///< Those that have the flag.
    std::string example{};               ///< A value, for the message when the key is missing.
    std::vector<std::string> members{};  ///< For a list of tables, the keys of each.
    bool changes_answers = true;         ///< Otherwise it is no part of a job's identity.
    /// Whether a value names a file, which must go with a job that is queued as it was written. Null if none does.
    FileTest names_file = nullptr;

    KeyOptions in(const std::vector<std::string>& names) && { return commands = names, *this; }
    KeyOptions also_in(const char* name) && { return commands.emplace_back(name), *this; }
    KeyOptions such_as(const char* value) && { return example = value, *this; }
    KeyOptions of_a_file(FileTest test = always) && { return names_file = test, *this; }
    /// The key becomes a list if the flag is given several times.
    KeyOptions repeatable() && { return takes = Takes::values, *this; }
};

inline KeyOptions with_flag(const char* flag, const char* help) {
    return {flag, help};
}

struct KeyEntry : KeyOptions {
    std::string name;  ///< "position.goals". Those under "desk." exist only for their flags' commands.

    /// For blaming, and for a value that can be read only beside others. Null when it is absent.
    const Field* field(const Job& job) const { return job.find(name); }
    const Field& required_field(const Job& job) const { return job.require(name, example); }
    bool has_flag_in(const std::string& command) const;
};

/// A game derives its table from this, with one Key member for each key. Job files are written in that order.
class KeyTable {
public:
    KeyTable() = default;
    /// Starts with the keys of the others.
    KeyTable(std::initializer_list<const KeyTable*> others) {
        for (const KeyTable* other : others) include(*other);
    }

    const std::vector<KeyEntry>& entries() const { return entries_; }
    void add(const KeyEntry& entry) { entries_.push_back(entry); }
    void include(const KeyTable& other);

    /// The keys that a job may have, when it is given to `command`.
    std::vector<std::string> names(const std::string& command = {}) const;
    /// The settings as nested tables.
    Json arrange(const Settings& settings) const;
    /// The same, with only those that can change an answer.
    Json identity(Settings settings) const;

private:
    std::vector<KeyEntry> entries_;
};

/// How a value is read from a job, and written back.
template <typename Value>
struct KeyType {
    std::function<Value(const Field&)> read;
    std::function<Json(const Value&)> write;
};

template <typename Value>
class Key : public KeyEntry {
public:
    Key(KeyTable* table, const char* key, KeyType<Value> type, const KeyOptions& options = {})
        : KeyEntry{options, key}, type_(std::move(type)) {
        if (std::is_same_v<Value, bool>) takes = Takes::nothing;
        table->add(*this);
    }

    std::optional<Value> read(const Job& job) const {
        const Field* given = field(job);
        return given != nullptr ? std::optional(type_.read(*given)) : std::nullopt;
    }
    Value require(const Job& job) const { return type_.read(required_field(job)); }
    void write(Settings& settings, const Value& value) const { settings[name] = type_.write(value); }

private:
    KeyType<Value> type_;
};

template <typename Number = std::uint64_t>
KeyType<Number> whole_number(Number lowest = 0, Number highest = std::numeric_limits<Number>::max()) {
    return {[=](const Field& field) { return static_cast<Number>(field.integer(lowest, highest)); },
            [](Number number) { return number; }};
}

/// `names` are in the order of the values, from 0.
template <typename Enum>
KeyType<Enum> one_of(const std::vector<std::string>& names) {
    return {[=](const Field& field) { return static_cast<Enum>(field.choice(names)); },
            [=](Enum value) { return names[static_cast<std::size_t>(value)]; }};
}

/// Text that `parse` reads and `print` writes.
template <typename Value>
KeyType<Value> parsed(Value (*parse)(std::string_view), std::function<Json(const Value&)> print = {}) {
    return {[=](const Field& field) { return field.parse_with(parse); }, std::move(print)};
}

KeyType<bool> yes_or_no();
KeyType<std::string> any_text();
KeyType<std::string> text_as_typed();
KeyType<IdSet> id_ranges();
/// "0.05%", as a share of 1.
KeyType<double> percentage();
/// For a value whose meaning depends on other keys: the game reads its field, and gives its canonical form.
KeyType<Json> in_context();

/// What `KeyTable::arrange` gives, as a job file.
std::string toml_text(const Json& tables);

/// Which rows of a sweep its file holds. The totals are exact under each.
enum class Keep { witnesses, verdicts, exceptions };

/// The keys of every game. Each game's table includes them.
struct CommonKeys : KeyTable {
    Key<std::string> name{this, "name", text_as_typed(), {.changes_answers = false}};
    Key<Json> game{this, "game", in_context(), {.example = "\"four-kings\""}};
    Key<Json> solver{this, "solver", in_context()};
    Key<std::uint64_t> nodes{this, "limits.nodes", whole_number<std::uint64_t>(1)};
    Key<std::string> memory{this, "limits.memory", any_text(), {.changes_answers = false}};
    Key<Keep> keep{this, "output.keep", one_of<Keep>({"witnesses", "verdicts", "exceptions"})};
    Key<std::string> play{this, "desk.play", any_text(), {.flag = "--play"}};
    Key<bool> review{this, "desk.review", yes_or_no(),
                     with_flag("--review", "With --play: name the first move that threw the win away").in({"solve"})};
    Key<std::string> html{
        this, "desk.html", text_as_typed(),
        with_flag("--html", "Also write a page that steps through the solution, to this file").in({"solve"})};
};

const CommonKeys& common_keys();

/// `limits.nodes`, or the solver's default.
std::uint64_t node_limit(const Job& job, std::uint64_t fallback);
/// The lesser of the two, with a remark if memory allows fewer nodes than were wanted. A sweep writes this as its
/// `limits.nodes`, so that runs with different budgets are different jobs.
std::uint64_t nodes_that_fit(const Job& job, std::uint64_t wanted, std::uint64_t fitting, std::uint64_t memory_wanted);

/// `limits.memory` in bytes, for each rank; 1 GiB unless the job or the solver says otherwise.
std::uint64_t memory_limit(const Job& job, std::uint64_t fallback = std::uint64_t{1} << 30);

}  // namespace patience
