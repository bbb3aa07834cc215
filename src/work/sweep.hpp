#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/cards.hpp"
#include "core/id_set.hpp"
#include "job/deal_list.hpp"
#include "work/rows.hpp"
#include "work/views.hpp"

namespace patience {

/// A column that a game adds to the results. Files keep a histogram of it, even when they drop the rows.
struct Column {
    std::string name;
    std::uint8_t largest;
    /// The values that go with a win, and with any other verdict.
    IdRange if_won;
    IdRange if_not_won;

    /// Whether the value only marks a unit as not won, and counts nothing.
    bool means_not_won(std::uint64_t value) const {
        return value == if_not_won.first && value == if_not_won.last && value > if_won.last;
    }
};

/// What a check found wrong with one unit.
struct Fault {
    std::uint64_t id;
    std::string cause;
};

/// What a sweep goes through. Its members are called from several threads at once.
class Units {
public:
    virtual ~Units() = default;

    /// "ordering", "seed" or "deal".
    virtual std::string name() const = 0;
    virtual std::uint64_t count() const = 0;
    /// The ids of `count` units, from the `first`-th unit on. Ids ascend.
    virtual std::vector<std::uint64_t> ids(std::uint64_t first, std::uint64_t count) const = 0;
    /// Whether they are a random sample, so that a win rate has a confidence interval.
    virtual bool is_sample() const { return false; }
    /// If the sweep ends once its rate is known well enough, the half-width of that interval.
    virtual std::optional<double> precision() const { return std::nullopt; }
    /// It does not end so before this many units.
    virtual std::uint64_t fewest_for_precision() const { return 0; }
    /// The job key that holds the ids as ranges; empty if they are the places in a file.
    virtual std::string range_key() const { return {}; }
    /// The deals that came from a file, for the results file to carry.
    virtual DealList deals() const { return {}; }

    /// If each unit is a sequence of ranks, its length: `query` can then filter and group by them.
    virtual std::size_t ranks_per_unit() const { return 0; }
    /// Those sequences, end to end. Called for every row of a query, so it must be quick for consecutive ids.
    virtual std::vector<Rank> ranks(std::span<const std::uint64_t> /*ids*/) const { return {}; }

    /// Gives each unit's id to the visitor, and whether it is lost.
    using Scan = std::function<void(const std::function<void(std::uint64_t id, bool is_lost)>&)>;
    /// Patterns, as `query --contains` takes them, that account for the losses; nothing if the game cannot find any.
    virtual std::optional<std::vector<std::vector<Rank>>> loss_patterns(const Scan& /*scan*/) const { return {}; }

    std::uint64_t id_at(std::uint64_t position) const { return ids(position, 1).front(); }
    /// How many units have a lower id.
    std::uint64_t position_of(std::uint64_t id) const {
        std::uint64_t low = 0;
        for (std::uint64_t high = count(); low < high;) {
            const std::uint64_t middle = low + (high - low) / 2;
            if (id_at(middle) < id) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
};

/// Each thread has its own.
class Solver {
public:
    virtual ~Solver() = default;

    /// `ids` is a chunk, or any part of one, in order, and the rows depend on it alone. Every win has a witness.
    virtual Rows solve(std::span<const std::uint64_t> ids) = 0;
};

/// It shares no search with the solver. Each thread has its own.
class Checker {
public:
    virtual ~Checker() = default;

    /// Replays the witness of each won row with the plain rules, and checks the row's columns against the replay.
    /// The ids are this sweep's, but the witnesses may be any bytes, or missing.
    virtual std::vector<Fault> replay(const Rows& rows) = 0;
    /// Decides units that are said to be lost; unknown if it gives up, as it does rather than pass `memory` bytes.
    virtual std::vector<Verdict> prove_again(std::span<const std::uint64_t> ids, std::uint64_t memory) = 0;

    struct ProofCheck {
        Verdict verdict;  ///< Won if the loss is refused.
        std::string cause{};
    };
    /// For a sweep that `has_proofs`. The proof may be any bytes; without one, as in an old file, it looks for one.
    virtual ProofCheck check_proof(std::uint64_t /*id*/, std::optional<ByteView> /*proof*/, std::uint64_t /*memory*/) {
        return {Verdict::unknown};
    }
};

class Presenter {
public:
    virtual ~Presenter() = default;

    /// The unit on one line: its cards.
    virtual std::string line(std::uint64_t id) const = 0;
    /// The unit's position and, given its witness, the winning line (`moves` in the JSON).
    virtual Views show(std::uint64_t id, std::optional<ByteView> witness) const = 0;
    /// Why a unit is lost, if the game can say.
    virtual Views explain_loss(std::uint64_t /*id*/, std::optional<ByteView> /*proof*/) const { return {}; }
};

/// A question about many independent units. Chunks, ranks, files, resuming, shards, `verify` and `query` are the same
/// for every game.
struct Sweep {
    static constexpr std::uint64_t most_units_per_chunk = 65'536;

    std::shared_ptr<const Units> units;
    std::vector<Column> columns;
    /// About a fifth of a second of work, if that is known. It depends on the job alone.
    std::uint64_t units_per_chunk;
    /// The most that a solver can need under the job's node limit, which the game lowers until one fits in
    /// `limits.memory`. A rank runs only as many threads as fit, so answers do not depend on threads.
    std::uint64_t memory_per_thread;

    // Each is made only by a command that needs it.
    std::function<std::unique_ptr<Solver>(const std::stop_token&)> make_solver;
    std::function<std::unique_ptr<Checker>(const std::stop_token&)> make_checker;
    std::function<std::unique_ptr<Presenter>()> make_presenter;

    /// Each unit is a game for a player who does not see the cards to come. One that it does not win is not proved
    /// lost, so its verdict is unknown; but the result is the player's rate of winning.
    bool is_played = false;
    /// The library, with its version, on which the solver's node counts depend; empty if there is none.
    std::string library{};
    /// The units of a chunk share their searches, so it is solved in one go. Otherwise each row depends on its id
    /// alone.
    bool shares_work = false;
    /// Whether a unit is decided can depend on the others in its chunk, so only the job's own cut gives its answer.
    bool depends_on_cut = false;
    /// Each loss has a proof where a win has its witness, and plain `verify` checks it.
    bool has_proofs = false;
    /// With `seeds.precision`: the budget to go on with, if unknown units stand in the way and there is a larger one.
    std::optional<std::uint64_t> next_budget{};
};

/// A base for a solver, checker or presenter that holds a copy of what the game read from the job.
template <typename Interface, typename Question>
class SweepPart : public Interface {
public:
    explicit SweepPart(Question question, std::stop_token stop = {})
        : question_(std::move(question)), stop_(std::move(stop)) {}

protected:
    Question question_;
    std::stop_token stop_;
};

template <typename Part, typename Question>
auto maker_of(Question question) {
    return [question](const auto&... stop) { return std::make_unique<Part>(question, stop...); };
}

}  // namespace patience
