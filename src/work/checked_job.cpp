#include "work/checked_job.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/hash.hpp"
#include "work/deal_units.hpp"

namespace patience {
namespace {

/// Refuses a key that the job's game does not have.
const Game& game_with_all_keys(const Job& job, Games games) {
    // Without `game`, the likeliest cause is that the key itself is mistyped.
    const Game* chosen = common_keys().game.field(job) != nullptr ? &game_of(job, games) : nullptr;
    KeyTable keys;
    for (const Game& game : games) {
        if (chosen == nullptr || chosen == &game) keys.include(*game.keys);
    }
    job.check_keys(keys.names());
    return game_of(job, games);
}

const SolverEntry& solver_of(const Job& job, const Game& game) {
    const Field* field = common_keys().solver.field(job);
    if (field == nullptr) return game.solvers.front();
    std::vector<std::string> names;
    for (const SolverEntry& solver : game.solvers) names.push_back(solver.name);
    return game.solvers[field->choice(names)];
}

}  // namespace

Job StoredJob::job() const {
    Job job(Document{"its job", text});
    job.stored_deals = deals;
    return job;
}

void StoredJob::encode(ByteWriter& writer) const {
    deals.encode(writer.put_list(text));
}

StoredJob StoredJob::decode(ByteReader& reader) {
    return {reader.get_text(), DealList::decode(reader)};
}

CheckedJob::CheckedJob(const Job& job, Games games)
    : games_(games),
      game_(&game_with_all_keys(job, games)),
      memory_(memory_limit(job)),
      workload_(reading_at(job.place(), [&] { return solver_of(job, *game_).read(job); })),
      settings_(workload_.settings) {
    const CommonKeys& keys = common_keys();
    keys.game.write(settings_, game_name_of(job, games));
    keys.solver.write(settings_, solver_of(job, *game_).name);
    for (const auto* key : {&keys.name, &keys.memory}) {
        if (const std::string text = key->read(job).value_or(""); !text.empty()) key->write(settings_, text);
    }
    keep_ = keys.keep.read(job).value_or(keep_);
    if (std::holds_alternative<Sweep>(workload_.work)) keys.keep.write(settings_, keep_);
    identity_ = game_->keys->identity(settings_);
}

CheckedJob::CheckedJob(const StoredJob& stored, const std::string& origin, Games games) try
    : CheckedJob(stored.job(), games) {
} catch (const InputError& error) {
    throw Failure(fmt::format("{}: {}", origin, error.what()));
}

const Sweep& CheckedJob::sweep(const Place& place, const std::string& cause) const {
    if (!std::holds_alternative<Sweep>(workload_.work)) throw InputError(place, cause);
    return std::get<Sweep>(workload_.work);
}

DealList CheckedJob::deals() const {
    return visit([](const Sweep& work) { return work.units->deals(); }, [](const Study&) { return DealList(); });
}

bool CheckedJob::trusts(std::uint64_t version) const {
    // Any sound solver's verdict is a fact about its deal. But two players' games would make a rate that is neither's,
    // and a study's saved records are its solver's own business.
    const bool has_facts = std::holds_alternative<Sweep>(workload_.work) && !sweep().is_played;
    return std::cmp_equal(version, solver_version()) ||
           (has_facts && std::cmp_less(version, solver_version()) && !doubts_losses_of(version));
}

Settings CheckedJob::identity_by_key() const {
    Settings values;
    for (const auto& [key, value] : identity_.items()) {
        if (!value.is_object()) {
            values[key] = value;
            continue;
        }
        for (const auto& [name, member] : value.items()) values[fmt::format("{}.{}", key, name)] = member;
    }
    return values;
}

std::string CheckedJob::rules_text() const {
    const Json rules = identity_.value("rules", Json::object());
    std::vector<std::string> all;
    for (const auto& [name, value] : rules.items())
        all.push_back(name + " = " + (value.is_string() ? value.get<std::string>() : value.dump()));
    return fmt::format("{}", fmt::join(workload_.rules_to_name.value_or(all), ", "));
}

std::uint64_t CheckedJob::fingerprint() const {
    return fingerprint_of(identity_.dump());
}

StoredJob CheckedJob::stored(const std::string& deals_file) const {
    Settings settings = settings_;
    if (!deals_file.empty()) deal_keys().file.write(settings, deals_file);
    return {toml_text(game_->keys->arrange(settings)), deals()};
}

CheckedJob CheckedJob::with_range(const IdSet& ids) const {
    Job job = stored().job();
    job.set(sweep().units->range_key(), ids.text(), job.place());
    job.erase(deal_keys().precision.name);
    job.erase(deal_keys().at_least.name);
    job.erase(budget_keys().most_nodes.name);
    return {job, games_};
}

CheckedJob CheckedJob::with(const KeyEntry& key, const std::string& value) const {
    Job job = stored().job();
    job.set(key.name, value, job.place());
    return {job, games_};
}

bool CheckedJob::has_rising_budget() const {
    return settings_.contains(budget_keys().most_nodes.name);
}

std::optional<std::uint64_t> CheckedJob::node_limit() const {
    const auto nodes = settings_.find(common_keys().nodes.name);
    return nodes == settings_.end() ? std::nullopt : std::optional(std::stoull(count_digits(nodes->second)));
}

std::optional<std::string> CheckedJob::difference_from(const CheckedJob& other,
                                                       const std::vector<std::string>& ignored_keys) const {
    std::map<std::string, std::string> here;
    std::map<std::string, std::string> there;
    for (const auto& [key, value] : identity_by_key()) here[key] = value.dump();
    for (const auto& [key, value] : other.identity_by_key()) there[key] = value.dump();
    for (const auto& entry : there) here.try_emplace(entry.first, "absent");
    const auto describe = [&](const std::string& key) -> std::optional<std::string> {
        const std::string& theirs = there.try_emplace(key, "absent").first->second;
        if (std::ranges::count(ignored_keys, key) > 0 || theirs == here[key]) return std::nullopt;
        if (key == "deals.fingerprint") return "the deals differ";
        if (theirs.size() + here[key].size() > 200) return key + " differs";
        return fmt::format("{} is {} there and {} here", key, theirs, here[key]);
    };
    // Another game or solver explains all the other differences.
    for (const char* key : {"game", "solver"}) {
        if (auto difference = describe(key)) return difference;
    }
    for (const auto& entry : here) {
        if (auto difference = describe(entry.first)) return difference;
    }
    return std::nullopt;
}

}  // namespace patience
