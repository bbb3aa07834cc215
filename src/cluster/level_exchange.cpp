#include "cluster/level_exchange.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "core/clock.hpp"
#include "core/stop.hpp"

// Each trade opens with a round in which the ranks tell each other their sizes. A rank that has failed joins one more
// such round, and says so in place of a size. The others meet it there at their next trade, so none is left waiting.

namespace patience::cluster {
namespace {

constexpr std::int64_t rank_interrupted = -1;
constexpr std::int64_t rank_failed = -2;

/// Unwinds the ranks that learn of another's trouble.
class Abandoned : public std::exception {};

class Trader {
public:
    explicit Trader(World& world) : world_(world) {}

    int ranks() const { return world_.size(); }

    std::vector<Bytes> trade(std::vector<Bytes> outgoing) {
        throw_if_stopped(world_.stop());
        if (std::ssize(outgoing) != ranks()) throw Failure("a trade needs one message for each rank; this is a bug");
        std::vector<std::int64_t> sizes;
        sizes.reserve(outgoing.size());
        for (const Bytes& bytes : outgoing) sizes.push_back(std::ssize(bytes));
        if (std::ranges::max(sizes) > std::numeric_limits<int>::max()) throw Failure("a message is larger than 2 GiB");
        open_round(sizes);
        if (is_abandoned()) throw Abandoned();
        return world_.trade_bytes(std::move(outgoing), last_round_);
    }

    /// Collective: ends the exchange with this rank's `status`, and on rank 0 throws if any rank had trouble.
    void close(std::int64_t status, const std::string& cause) {
        if (!is_abandoned()) open_round(std::vector(ranks(), status));
        if (!is_abandoned()) return;
        const auto failures = std::ranges::count(last_round_, rank_failed);
        const auto culprit = std::ranges::find(last_round_, rank_failed) - last_round_.begin();

        std::vector<Bytes> outgoing(ranks());
        std::vector<std::int64_t> sizes(ranks());
        outgoing[0].assign(cause.begin(), cause.end());
        sizes[0] = std::ssize(cause);
        const std::vector<Bytes> causes = world_.trade_bytes(std::move(outgoing), world_.trade_numbers(sizes));
        if (!world_.leads()) return;
        if (failures == 0) throw Interrupted();
        const std::string first(causes[culprit].begin(), causes[culprit].end());
        throw Failure(failures == ranks() ? first : fmt::format("rank {}: {}", culprit, first));
    }

    const double& seconds_waited() const { return seconds_waited_; }

private:
    void open_round(const std::vector<std::int64_t>& numbers) {
        const Stopwatch waiting;
        last_round_ = world_.trade_numbers(numbers);
        seconds_waited_ += waiting.seconds();
    }

    bool is_abandoned() const {
        return std::ranges::any_of(last_round_, [](std::int64_t size) { return size < 0; });
    }

    World& world_;
    std::vector<std::int64_t> last_round_;
    double seconds_waited_ = 0;
};

}  // namespace

void run_level_exchange(World& world, int threads,
                        const std::function<void(const Exchange&, const double& seconds_waited)>& body) {
    Trader trader(world);
    const Exchange exchange{world.rank(), world.size(), threads, std::bind_front(&Trader::trade, &trader),
                            world.stop()};
    std::int64_t status = 0;
    std::string cause;
    try {
        body(exchange, trader.seconds_waited());
    } catch (const Interrupted&) {
        status = rank_interrupted;
    } catch (const std::exception& error) {
        status = rank_failed;
        cause = cause_of(error);
    }
    trader.close(status, cause);
}

}  // namespace patience::cluster
