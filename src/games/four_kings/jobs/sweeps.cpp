#include <fmt/format.h>

#include <unordered_map>

#include "games/four_kings/check/proved_losses.hpp"
#include "games/four_kings/check/second_opinion.hpp"
#include "games/four_kings/check/shared_replay.hpp"
#include "games/four_kings/foresight/omniscient.hpp"
#include "games/four_kings/foresight/ordering_solver.hpp"
#include "games/four_kings/jobs/units.hpp"
#include "games/four_kings/jobs/workloads.hpp"
#include "games/four_kings/sat/formula.hpp"
#include "games/four_kings/text/solution.hpp"

namespace patience::four_kings {
namespace {

/// Raise it when a change alters node counts or witnesses, so that `verify` does not expect those of older files again.
constexpr int search_revision = 2;

/// What orderings and whole deals share: each unit is one stock for the same position.
struct Stocks {
    Position position;
    std::shared_ptr<const Units> units;
    std::uint64_t nodes;
    std::size_t length = units->ranks_per_unit();

    std::span<const Rank> at(std::span<const Rank> stocks, std::size_t unit) const {
        return stocks.subspan(unit * length, length);
    }

    /// How many cards all the orderings begin with.
    std::size_t fixed_cards() const {
        const std::vector<Rank> first = units->ranks(units->ids(0, 1));
        const std::vector<Rank> last = units->ranks(units->ids(units->count() - 1, 1));
        return std::ranges::mismatch(first, last).in1 - first.begin();
    }
};

struct BlockSolver : SweepPart<Solver, Stocks> {
    using SweepPart::SweepPart;

    Rows solve(std::span<const std::uint64_t> ids) override {
        const OrderingAnswers answers = solver_.solve(question_.units->ranks(ids), ids.size());
        Rows rows;
        rows.reserve(ids.size());
        std::vector<Rows::WitnessRef> refs;
        refs.reserve(answers.witnesses.size());
        for (const Bytes& witness : answers.witnesses) refs.push_back(rows.add_witness(witness));
        for (std::size_t unit = 0; unit < ids.size(); ++unit) {
            const auto [verdict, witness, nodes] = answers.entries[unit];
            rows.add(ids[unit], verdict, nodes, verdict == Verdict::won ? refs[witness] : Rows::no_witness);
        }
        return rows;
    }

private:
    OrderingSolver solver_{question_.position, question_.fixed_cards(), question_.nodes, stop_};
};

struct DealSolver : SweepPart<Solver, Stocks> {
    using SweepPart::SweepPart;

    Rows solve(std::span<const std::uint64_t> ids) override {
        const std::vector<Rank> stocks = question_.units->ranks(ids);
        Rows rows;
        for (std::size_t unit = 0; unit < ids.size(); ++unit) {
            const Puzzle puzzle(question_.position, question_.at(stocks, unit));
            Budget budget(question_.nodes, stop_);
            const Answer answer = solve_puzzle(puzzle, budget);
            const bool is_won = answer.verdict == Verdict::won;
            rows.add(ids[unit], answer.verdict, budget.used(),
                     is_won ? rows.add_witness(encode_witness(puzzle, answer.solution)) : Rows::no_witness);
        }
        return rows;
    }
};

struct StockChecker : SweepPart<Checker, Stocks> {
    using SweepPart::SweepPart;

    std::vector<Fault> replay(const Rows& rows) override {
        const std::vector<Rank> stocks = question_.units->ranks(rows.id);
        std::unordered_map<Rows::WitnessRef, std::vector<std::size_t>> rows_by_witness;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (rows.verdict[row] == Verdict::won) rows_by_witness[rows.witness[row]].push_back(row);
        }
        std::vector<Fault> faults;
        for (const auto& [ref, sharers] : rows_by_witness) {
            const std::optional<ByteView> bytes = rows.witness_of(sharers.front());
            const Witness witness(question_.position, bytes.value_or(ByteView()));
            shared_.begin(witness);
            for (const std::size_t row : sharers) {
                const std::span<const Rank> stock = question_.at(stocks, row);
                if (!bytes) {
                    faults.push_back({rows.id[row], "it is said to be won, but has no witness"});
                } else if (!(sharers.size() == 1 ? witness.wins(stock) : shared_.wins(stock))) {
                    faults.push_back({rows.id[row], "its witness does not replay to a win"});
                }
            }
        }
        std::ranges::sort(faults, {}, &Fault::id);
        return faults;
    }

    std::vector<Verdict> prove_again(std::span<const std::uint64_t> ids, std::uint64_t memory) override {
        // The second searches are plainer, so they get more nodes than the solver had.
        constexpr std::uint64_t allowance = 8;
        const std::uint64_t nodes =
            nodes_within(memory, allowance * std::clamp(question_.nodes, default_nodes, Budget::unlimited / allowance));
        const std::vector<Rank> stocks = question_.units->ranks(ids);
        std::vector<Verdict> verdicts;
        for (std::size_t unit = 0; unit < ids.size(); ++unit) {
            Budget budget(nodes, stop_);
            verdicts.push_back(second_opinion(question_.position, question_.at(stocks, unit), search_, budget));
        }
        return verdicts;
    }

private:
    SharedReplay shared_;
    BackwardSearch search_{question_.position};
};

/// The solver's code suggests why orderings are lost, and the checker's proves it.
struct OrderingChecker : StockChecker {
    using StockChecker::StockChecker;

    std::vector<Verdict> prove_again(std::span<const std::uint64_t> ids, std::uint64_t memory) override {
        constexpr std::uint64_t bytes_per_node = 200;
        constexpr std::uint64_t most_nodes = 4'000'000;
        const auto prompter = [&](std::span<const Rank> ordering) {
            if (!suggestions_) suggestions_.emplace(question_.position, question_.fixed_cards());
            Budget budget(most_nodes, stop_);
            return suggestions_->reasons_for(ordering, budget);
        };
        Budget budget(std::min(most_nodes, memory / bytes_per_node), stop_);
        const std::vector<bool> is_lost = proved_.prove(question_.units->ranks(ids), ids.size(), prompter, budget);
        std::vector<Verdict> verdicts(ids.size(), Verdict::lost);
        for (std::size_t unit = 0; unit < ids.size(); ++unit) {
            if (!is_lost[unit]) verdicts[unit] = StockChecker::prove_again(ids.subspan(unit, 1), memory).front();
        }
        return verdicts;
    }

private:
    std::optional<KnownLosses> suggestions_;
    ProvedLosses proved_{question_.position};
};

struct StockPresenter : SweepPart<Presenter, Stocks> {
    using SweepPart::SweepPart;

    std::string line(std::uint64_t id) const override { return to_text(question_.units->ranks({&id, 1})); }

    Views show(std::uint64_t id, std::optional<ByteView> witness) const override {
        return views_of(replayed_game(question_.position, question_.units->ranks({&id, 1}), witness));
    }
};

}  // namespace

Workload read_omniscient_sweep(const Job& job) {
    const Field* position = job.find("position");
    const bool has_deals = job.find("seeds") != nullptr || job.find("deals") != nullptr;
    if (!has_deals && position == nullptr)
        throw InputError("the job has nothing to solve: give [position], [seeds] or [deals]");
    if (has_deals && position != nullptr)
        position->refuse(
            "[seeds] and [deals] give whole deals, so the job cannot have a position too, unless solver = \"player\"");
    if (const Field* player = job.find("player"); player != nullptr && common_keys().solver.field(job) == nullptr)
        player->refuse("it needs solver = \"player\", at the top of the job");
    if (const Field* tolerance = keys().tolerance.field(job)) tolerance->refuse("it needs solver = \"expectimax\"");
    if (const Field* orderings = job.find("orderings"); has_deals && orderings != nullptr)
        orderings->refuse("it needs a [position], not whole deals");

    const Setup setup = read_setup(job);
    Settings settings = has_deals ? setup.rule_settings() : setup.settings();
    const std::uint64_t wanted = node_limit(job, default_nodes);
    const std::uint64_t nodes =
        nodes_that_fit(job, wanted, nodes_within(memory_limit(job), wanted), memory_for_nodes(wanted));
    common_keys().nodes.write(settings, nodes);
    const Stocks stocks{setup.position, (has_deals ? read_deals : read_orderings)(job, setup, settings), nodes};
    // As many orderings as possible, because those of a chunk share what is learnt.
    constexpr std::uint64_t orderings_per_chunk = 65'536;
    Sweep sweep{stocks.units,
                {},
                orderings_per_chunk,
                memory_for_nodes(nodes),
                maker_of<BlockSolver>(stocks),
                maker_of<OrderingChecker>(stocks),
                maker_of<StockPresenter>(stocks)};
    sweep.library = fmt::format("{}, search {}", sat_library(), search_revision);
    sweep.shares_work = !has_deals;
    sweep.depends_on_cut = !has_deals && nodes < default_nodes;
    if (has_deals) {
        constexpr std::array<std::uint64_t, 5> deals_per_chunk_by_piles{128, 1, 64, 512, 2048};
        sweep.units_per_chunk = deals_per_chunk_by_piles[std::min(setup.start.pile_count(), 5) - 1];
        sweep.make_solver = maker_of<DealSolver>(stocks);
        sweep.make_checker = maker_of<StockChecker>(stocks);
    }
    return {settings, 1, setup.notes(), sweep};
}

}  // namespace patience::four_kings
