#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "work/game.hpp"

namespace patience {

/// A job in the form that files and messages carry. It needs no other file.
struct StoredJob {
    std::string text;  ///< TOML, with every default written out.
    DealList deals;

    Job job() const;
    void encode(ByteWriter& writer) const;
    static StoredJob decode(ByteReader& reader);
};

/// A job that has been checked, with the workload that does it.
class CheckedJob {
public:
    CheckedJob(const Job& job, Games games);
    /// `origin` names the file that it came from. A job that does not read back is a Failure.
    CheckedJob(const StoredJob& stored, const std::string& origin, Games games);

    /// Calls whichever of the handlers takes the job's Sweep, TreeStudy or LevelStudy.
    template <typename... Handlers>
    decltype(auto) visit(Handlers... handlers) const {
        struct Overloads : Handlers... {
            using Handlers::operator()...;
        } overloads{handlers...};
        const auto unwrap = [&]<typename Work>(const Work& work) -> decltype(auto) {
            if constexpr (std::is_same_v<Work, Sweep>) {
                return overloads(work);
            } else {
                return overloads(*work);
            }
        };
        return std::visit(unwrap, workload_.work);
    }
    /// For what only a sweep can do: any other job is refused at `place`, for `cause`.
    const Sweep& sweep(const Place& place = {"the job"}, const std::string& cause = "is not a sweep") const;

    Games games() const { return games_; }
    std::string name() const { return settings_.contains("name") ? settings_.at("name").get<std::string>() : ""; }
    int solver_version() const { return workload_.solver_version; }
    /// Whether the answers that this version of the solver gave for the job can be taken over.
    bool trusts(std::uint64_t version) const;
    bool doubts_losses_of(std::uint64_t version) const {
        return std::cmp_less(version, workload_.oldest_sound_version);
    }
    const std::vector<std::string>& notes() const { return workload_.notes; }
    /// Those that came from a file.
    DealList deals() const;
    bool is_played() const { return std::holds_alternative<Sweep>(workload_.work) && sweep().is_played; }
    bool has_proofs() const { return std::holds_alternative<Sweep>(workload_.work) && sweep().has_proofs; }
    Keep keep() const { return keep_; }
    std::uint64_t memory() const { return memory_; }
    /// All that can change an answer, by job key.
    const Json& identity() const { return identity_; }
    /// The same by dotted key.
    Settings identity_by_key() const;
    /// "redeals = 2, build = both", for a heading.
    std::string rules_text() const;
    /// The rules in sentences.
    Json explanation() const { return game_->explain(stored().job()).json["explanation"]; }
    /// Tells this job's saved progress from another's.
    std::uint64_t fingerprint() const;

    /// `deals_file` is written as `deals.file`, for a copy of the job that is to be run from disk.
    StoredJob stored(const std::string& deals_file = {}) const;

    /// The first way in which `other` is another job, as "rules.redeals is 1 there and 2 here".
    std::optional<std::string> difference_from(const CheckedJob& other,
                                               const std::vector<std::string>& ignored_keys = {}) const;
    /// The same sweep, of just these ids.
    CheckedJob with_range(const IdSet& ids) const;
    /// The same job, with another value for one key.
    CheckedJob with(const KeyEntry& key, const std::string& value) const;
    /// Whether `seeds.precision` chooses its budget.
    bool has_rising_budget() const;
    /// Nothing if the job has no such limit.
    std::optional<std::uint64_t> node_limit() const;

private:
    Games games_;
    const Game* game_;
    std::uint64_t memory_;
    Workload workload_;
    Settings settings_;
    Json identity_;

    Keep keep_ = Keep::witnesses;
};

}  // namespace patience
