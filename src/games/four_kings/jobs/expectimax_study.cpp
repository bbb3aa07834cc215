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

std::uint64_t count_rows(const Position& position, int depth) {
    std::array<int, rank_count> copies{};
    for (const Rank rank : position.residue()) ++copies[value_of(rank) - 1];
    return count_rows(copies, depth);
}

int read_depth(const Job& job, const Position& position) {
    const int depth = keys().depth.read(job).value_or(default_tree_depth);
    if (count_rows(position, depth) > most_tree_rows) {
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
          tolerance_(keys().tolerance.read(job).value_or(0)),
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
        if (tolerance_ > 0) keys().tolerance.write(settings, tolerance_);
        return {settings, 1, setup_.notes(), std::make_shared<ExpectimaxStudy>(*this)};
    }

    std::unique_ptr<TreePlanner> make_planner() const override {
        return make_expectimax_planner(setup_.position, depth_, Tolerance(tolerance_), nodes_, memory_beside_rows());
    }

    Workers make_workers(int threads, const std::stop_token& stop) const override {
        return make_expectimax_workers(setup_.position, threads, memory_beside_rows(), stop);
    }

    Views summarise(const Tables& tables) const override {
        return views_of(odds_from(setup_, advice_in(tables), Tolerance(tolerance_)));
    }

    Listing list(const Tables& tables, const std::optional<std::string>& after) const override {
        return list_advice(advice_in(tables), after);
    }

    /// Of moves that are equally good, which one is stored is not part of the answer.
    Tables exact_values(Tables tables) const override {
        Tables exact;
        for (const char* name : {"cards", "total", "lost", "unknown"})
            exact.insert(tables.extract(std::string("expectimax/") + name));
        return exact;
    }

    Audit audit(const Tables& tables, const AuditRequest& request) const override {
        std::optional<Advice> stored;
        try {
            stored = advice_in(tables);
        } catch (const Failure& failure) {
            return {{failure.what()}, 0, 0, ""};
        }
        // A run that ended at its budget proved its bounds in an order that no other run repeats, so this one gets
        // more.
        constexpr std::uint64_t allowance = 8;
        constexpr std::uint64_t fewest_nodes = 1'000'000;
        std::optional<Adviser> again;
        if (request.strict) {
            again.emplace(setup_.position, allowance * std::clamp(nodes_, fewest_nodes, ~std::uint64_t{0} / allowance),
                          memory_beside_rows(), Expectimax::Options{}, request.stop);
            if (!stored->is_best_proved) again->pace(std::min(nodes_, nodes_of_task), [] { return true; });
        }
        Audit audit = audit_advice(setup_.position, *stored, depth_, again ? &*again : nullptr);
        again.reset();
        if (request.strict && audit.faults.empty())
            audit_plainly(setup_.position, *stored, memory_beside_rows(), request.stop, audit);
        compare_tables(tables, tables_of(*stored), audit);
        return audit;
    }

private:
    /// What is left for searching, once there is room for the answer.
    std::uint64_t memory_beside_rows() const {
        constexpr std::uint64_t bytes_per_row = 400;
        const std::uint64_t rows = count_rows(setup_.position, depth_);
        if (rows * bytes_per_row <= memory_) return std::max(memory_ - rows * bytes_per_row, memory_ / 4);
        throw Failure(fmt::format(
            "the {} rows of output.depth {} need {}, which is more than limits.memory: raise that, as with --set "
            "limits.memory={}M",
            with_commas(rows), depth_, bytes_text(rows * bytes_per_row), (2 * rows * bytes_per_row >> 20) + 1));
    }

    Setup setup_;
    int depth_;
    double tolerance_;
    std::uint64_t nodes_;
    std::uint64_t memory_;
};

}  // namespace

Workload read_expectimax_study(const Job& job) {
    return ExpectimaxStudy(job).workload();
}

}  // namespace patience::four_kings
