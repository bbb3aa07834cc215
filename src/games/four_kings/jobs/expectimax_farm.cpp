// A task is a probe, followed by facts that other ranks have proved.

#include "games/four_kings/jobs/expectimax_farm.hpp"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "games/four_kings/jobs/expectimax_tables.hpp"
#include "games/four_kings/odds/expectimax.hpp"

namespace patience::four_kings {
namespace {

// Positions recur all over the game tree, so ranks that kept their facts to themselves would repeat much of one
// another's work. A fact that is passed on is only a hint: any of them may be dropped.

/// The latest facts, up to some number of them.
class FactLog {
public:
    using Facts = std::shared_ptr<const std::vector<LossFact>>;

    explicit FactLog(std::uint64_t most_facts) : most_facts_(most_facts) {}

    void post(int author, std::vector<LossFact> facts) {
        if (facts.empty()) return;
        facts_ += facts.size();
        items_.push_back({author, std::make_shared<const std::vector<LossFact>>(std::move(facts))});
        for (; facts_ > most_facts_; ++dropped_) {
            facts_ -= items_.front().facts->size();
            items_.pop_front();
        }
    }

    /// What others have posted since `bookmark`, which starts at 0 and is moved on.
    std::vector<Facts> read(int reader, std::uint64_t& bookmark) const {
        std::vector<Facts> unread;
        for (bookmark = std::max(bookmark, dropped_); bookmark < dropped_ + items_.size(); ++bookmark) {
            const Item& item = items_[bookmark - dropped_];
            if (item.author != reader) unread.push_back(item.facts);
        }
        return unread;
    }

private:
    struct Item {
        int author;
        Facts facts;
    };

    std::uint64_t most_facts_;
    std::uint64_t facts_ = 0;
    std::uint64_t dropped_ = 0;
    std::deque<Item> items_;
};

/// The most facts that go with one task.
constexpr std::uint64_t most_relayed_facts = 1 << 18;
/// The log of facts takes so small a part of the memory, and those on their way as much again.
constexpr std::uint64_t share_for_facts = 16;
/// The author of the facts that every reader is to have.
constexpr int elsewhere = -1;

/// The start of a result. It has no padding.
struct ResultHead {
    std::uint64_t unused;  ///< All ones. Saved progress has it.
    Fingerprint key;
    std::uint64_t cards;
    std::uint64_t nodes;
    std::uint32_t is_too_big;
    std::uint32_t has_loss;
    odds::LossRange loss;
};

Bytes encode_result(const ProbeResult& result) {
    const ResultHead head{~std::uint64_t{0},
                          result.key,
                          result.cards,
                          result.nodes,
                          result.is_too_big,
                          result.loss.has_value(),
                          result.loss.value_or(odds::LossRange{})};
    return ByteWriter().put(head).put_list(result.facts).take();
}

ProbeResult decode_result(std::uint64_t ticket, ByteView bytes) {
    ByteReader reader(bytes);
    const auto head = reader.get<ResultHead>();
    ProbeResult result{ticket, head.key, head.cards, head.nodes, head.is_too_big != 0};
    if (head.has_loss != 0) result.loss = head.loss;
    result.facts = reader.get_list<LossFact>();
    return result;
}

class ExpectimaxPlanner : public TreePlanner {
public:
    ExpectimaxPlanner(const Position& position, int depth, Tolerance tolerance, std::uint64_t node_limit,
                      std::uint64_t memory)
        : tree_(position, node_limit, nodes_of_task, memory_for_tree(memory)),
          root_(tree_.ask({})),
          depth_(depth),
          log_(std::min(most_relayed_facts, memory / share_for_facts / sizeof(LossFact))) {
        tree_.tolerate(tolerance);
    }

    std::optional<Task> next(int mpi_rank) override {
        if (answer_) return std::nullopt;
        const std::optional<Probe> probe = tree_.next_probe(root_, depth_);
        if (!probe) {
            if (root_.settled_depth < depth_ && tree_.probes_out() > 0) return std::nullopt;
            if (root_.settled_depth < depth_ && tree_.is_out_of_memory())
                throw Failure("the tree of decisions would pass limits.memory: to go on, run the job again with more");
            answer_ = tree_.take_advice(root_, depth_);
            return std::nullopt;
        }
        most_out_ = std::max(most_out_, tree_.probes_out());
        ByteWriter writer;
        writer.put_list(probe->moves).put(probe->enough).put(probe->nodes).put(hard_nodes(*probe)).put(probe->slack);
        for (const FactLog::Facts& facts : log_.read(mpi_rank, bookmarks_[mpi_rank])) writer.put_list(*facts);
        return Task{probe->ticket, writer.take()};
    }

    void fold(std::uint64_t key, ByteView bytes, std::optional<int> mpi_rank) override {
        ProbeResult result = decode_result(key, bytes);
        tree_.fold(result);
        log_.post(mpi_rank.value_or(elsewhere), std::move(result.facts));
    }

    std::optional<Record> worth_saving(Record record) override {
        ProbeResult result = decode_result(0, record.bytes);
        std::erase_if(result.facts, [&](const LossFact& fact) { return fact.cards + 2 < result.cards; });
        return Record{record.key, record.timing, encode_result(result)};
    }

    bool finished() const override { return answer_.has_value(); }

    /// Counts that are too big for the progress bar go in parts per million.
    Progress progress() const override {
        constexpr std::uint64_t million = 1'000'000;
        const Loss loss = root_.loss();
        const Count decided = root_.orderings - (loss.most - loss.least);
        const bool fits = root_.orderings <= std::numeric_limits<std::uint64_t>::max();
        return {fits ? "ordering" : "millionth",
                static_cast<std::uint64_t>(fits ? decided : decided * million / root_.orderings),
                fits ? static_cast<std::uint64_t>(root_.orderings) : million, counts_json(root_.orderings, loss)};
    }

    Tables tables() const override { return tables_of(answer_.value()); }  // NOLINT(bugprone-unchecked-optional-access)

private:
    /// A lone rank's threads share a table, and have nobody to tell. Beyond that, the more threads there are, the less
    /// each reports, so that the master's traffic stays level.
    std::uint64_t hard_nodes(const Probe& probe) const {
        return bookmarks_.size() < 2 ? probe.hard_nodes : most_out_ / 2 + 1;
    }

    OddsTree tree_;
    OddsTree::Decision root_;
    int depth_;
    std::optional<Advice> answer_;

    FactLog log_;
    std::map<int, std::uint64_t> bookmarks_;  ///< By MPI rank.
    std::size_t most_out_ = 0;
};

class ExpectimaxWorker : public Worker {
public:
    ExpectimaxWorker(const Position& position, std::uint64_t memory, std::shared_ptr<odds::LossTable> table,
                     const std::stop_token& stop)
        : root_(position), solver_(memory, stop, {}, std::move(table)) {}

    Bytes solve(const Task& task) override {
        ByteReader reader(task.payload);
        const auto number = [&] { return reader.get<std::uint64_t>(); };
        const Probe probe{task.key, reader.get_list<Move>(), number(), number(), number(), number()};
        while (!reader.at_end()) solver_.learn(reader.get_list<LossFact>());
        return encode_result(answer_probe(solver_, root_, probe));
    }

private:
    Position root_;
    Expectimax solver_;
};

}  // namespace

std::unique_ptr<TreePlanner> make_expectimax_planner(const Position& position, int depth, Tolerance tolerance,
                                                     std::uint64_t node_limit, std::uint64_t memory) {
    return std::make_unique<ExpectimaxPlanner>(position, depth, tolerance, node_limit, memory);
}

Workers make_expectimax_workers(const Position& position, int threads, std::uint64_t memory,
                                const std::stop_token& stop) {
    const std::uint64_t for_solvers = memory - memory_for_tree(memory) - 2 * memory / share_for_facts;
    const auto table = Expectimax::table_for(for_solvers);
    Workers workers(threads);
    for (auto& worker : workers)
        worker = std::make_unique<ExpectimaxWorker>(position, for_solvers / threads, table, stop);
    return workers;
}

}  // namespace patience::four_kings
