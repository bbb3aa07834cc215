#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/four_kings/jobs/expectimax_farm.hpp"
#include "games/four_kings/jobs/expectimax_tables.hpp"
#include "games/four_kings/jobs/workloads.hpp"

namespace patience::four_kings {

namespace {

/// For the whole job: some hours of one core.
constexpr std::uint64_t default_job_nodes = 10'000'000'000;
constexpr int default_tree_depth = 2;
constexpr std::uint64_t most_tree_rows = 200'000;

/// The rows of a tree that goes `depth` cards deep; it stops counting above `most_tree_rows`.
std::uint64_t count_rows(std::array<int, rank_count>& copies, int depth) {
    std::uint64_t rows = 1;
    for (int& left : copies) {
        if (depth == 0 || left == 0 || rows > most_tree_rows) continue;
        --left;
        rows += count_rows(copies, depth - 1);
        ++left;
    }
    return rows;
}

int read_depth(const Job& job, const Position& position) {
    const int depth = keys().depth.read(job).value_or(default_tree_depth);
    std::array<int, rank_count> copies{};
    for (const Rank rank : position.residue()) ++copies[value_of(rank) - 1];
    if (count_rows(copies, depth) > most_tree_rows) {
        keys().depth.field(job)->refuse(
            fmt::format("a tree that deep would have more than {} rows", with_commas(most_tree_rows)));
    }
    return depth;
}

class ExpectimaxStudy : public TreeStudy {
public:
    explicit ExpectimaxStudy(const Job& job)
        : setup_(read_setup(job)),
          depth_(read_depth(job, setup_.position)),
          nodes_(node_limit(job, default_job_nodes)),
          memory_(memory_limit(job)) {
        for (const char* key : {"orderings", "seeds", "deals"}) {
            if (const Field* field = job.find(key)) {
                field->refuse(
                    "expectimax counts every ordering of one position; to fix the first cards, use position.play");
            }
        }
    }

    Workload workload() const {
        Settings settings = setup_.settings();
        // Saved progress knows its job by this spelling, in which a limit above 2^53 is a string.
        settings[common_keys().nodes.name] = json_count(nodes_);
        keys().depth.write(settings, depth_);
        return {settings, 1, setup_.notes(), std::make_shared<ExpectimaxStudy>(*this)};
    }

    std::unique_ptr<TreePlanner> make_planner() const override {
        return make_expectimax_planner(setup_.position, depth_, nodes_);
    }

    Workers make_workers(int threads, const std::stop_token& stop) const override {
        return make_expectimax_workers(setup_.position, threads, memory_, stop);
    }

    Views summarise(const Tables& tables) const override { return views_of(odds_from(setup_, advice_in(tables))); }

    Listing list(const Tables& tables, const std::optional<std::string>& after) const override {
        return list_advice(advice_in(tables), after);
    }

    Audit audit(const Tables& tables, bool strict, const std::stop_token& stop) const override {
        std::optional<Advice> stored;
        try {
            stored = advice_in(tables);
        } catch (const Failure& failure) {
            return {{failure.what()}, 0, 0, ""};
        }
        std::optional<Advice> again;
        if (strict) again = Adviser(setup_.position, nodes_, memory_, {}, stop).advise({}, depth_);
        Audit audit = audit_advice(setup_.position, *stored, depth_, again);
        for (const auto& [path, values] : tables_of(*stored)) {
            const auto found = tables.find(path);
            if (found == tables.end() || found->second != values) {
                audit.faults.push_back(fmt::format("/{} does not agree with the other datasets", path));
            }
        }
        return audit;
    }

private:
    Setup setup_;
    int depth_;
    std::uint64_t nodes_;
    std::uint64_t memory_;
};

}  // namespace

Workload read_expectimax_study(const Job& job) {
    return ExpectimaxStudy(job).workload();
}

}  // namespace patience::four_kings
