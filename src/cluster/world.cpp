#include "cluster/world.hpp"

#include <boost/mpi/collectives/broadcast.hpp>
#include <boost/mpi/communicator.hpp>
#include <boost/mpi/environment.hpp>
#include <boost/serialization/vector.hpp>
#include <list>

#include "cluster/backoff.hpp"
#include "cluster/launcher.hpp"
#include "core/clock.hpp"

namespace patience::cluster {
namespace {

enum Tag : int { message_tag = 1, parcel_tag = 2 };

}  // namespace

struct World::Mpi {
    struct Sending {
        boost::mpi::packed_oarchive::buffer_type bytes;
        boost::mpi::request request;
    };

    // An exception on its way to main must not abort the job: rank 0 dismisses the others, then says what it was.
    boost::mpi::environment environment{boost::mpi::threading::funneled, /*abort_on_exception=*/false};
    boost::mpi::communicator ranks;
    std::list<Sending> sending;
};

World::World(std::stop_token stop, Ranks ranks) : stop_(std::move(stop)) {
    if (ranks == Ranks::one) return;
    if (is_under_launcher()) {
        mpi_ = std::make_unique<Mpi>();
        rank_ = mpi_->ranks.rank();
        size_ = mpi_->ranks.size();
    }
    refuse_split_world(size_);
}

World::~World() {
    if (!leads() && std::uncaught_exceptions() > 0) {
        // Leaving without MPI_Finalize lets main print the error, and makes the launcher end the other ranks.
        [[maybe_unused]] const Mpi* never_finalised = mpi_.release();
        return;
    }
    try {
        while (!leads() && !is_dismissed_) await_briefing();
        for (int rank = 1; leads() && rank < size_; ++rank) send(rank, {Message::Kind::dismiss});
        for (Backoff backoff; is_sending(); backoff.sleep()) poll();
    } catch (const std::exception&) {
        boost::mpi::environment::abort(1);
    }
}

void World::brief(Bytes briefing) {
    if (size_ == 1) return;
    for (int rank = 1; rank < size_; ++rank) send(rank, {Message::Kind::briefing});
    boost::mpi::broadcast(mpi_->ranks, briefing, 0);
}

std::optional<Bytes> World::await_briefing() {
    std::optional<Message> message;
    for (Backoff backoff; !(message = poll());) backoff.sleep();
    is_dismissed_ = message->kind == Message::Kind::dismiss;
    if (is_dismissed_) return std::nullopt;
    Bytes briefing;
    boost::mpi::broadcast(mpi_->ranks, briefing, 0);
    return briefing;
}

// Each message is one archive in one MPI message, received from the rank that the probe named. Boost's own
// serialized receives can mix up the senders when several are pending.

void World::send(int rank, const Message& message) {
    Mpi::Sending& sending = mpi_->sending.emplace_back();
    boost::mpi::packed_oarchive archive(mpi_->ranks, sending.bytes);
    archive << message;
    sending.request =
        mpi_->ranks.isend(rank, message_tag, sending.bytes.data(), static_cast<int>(sending.bytes.size()));
}

std::optional<Message> World::poll() {
    if (size_ == 1) return std::nullopt;
    mpi_->sending.remove_if([](Mpi::Sending& sending) { return sending.request.test().has_value(); });
    // A probe looks before it lets MPI make progress, so a message that has just come shows only on the second.
    auto status = mpi_->ranks.iprobe(boost::mpi::any_source, message_tag);
    if (!status) status = mpi_->ranks.iprobe(boost::mpi::any_source, message_tag);
    if (!status) return std::nullopt;

    int size = 0;
    BOOST_MPI_CHECK_RESULT(MPI_Get_count, (&static_cast<MPI_Status&>(*status), MPI_CHAR, &size));
    boost::mpi::packed_iarchive::buffer_type bytes(size);
    mpi_->ranks.recv(status->source(), message_tag, bytes.data(), size);
    boost::mpi::packed_iarchive archive(mpi_->ranks, bytes);
    Message message;
    archive >> message;
    message.sender = status->source();
    return message;
}

bool World::is_sending() const {
    return mpi_ && !mpi_->sending.empty();
}

std::vector<std::int64_t> World::trade_numbers(const std::vector<std::int64_t>& numbers) {
    if (size_ == 1) return numbers;
    // This is where a rank waits for slower ones. Most waits are shorter than the shortest sleep.
    constexpr double seconds_before_sleeping = 200e-6;
    std::vector<std::int64_t> incoming(size_);
    MPI_Request request = MPI_REQUEST_NULL;
    BOOST_MPI_CHECK_RESULT(MPI_Ialltoall,
                           (numbers.data(), 1, MPI_INT64_T, incoming.data(), 1, MPI_INT64_T, mpi_->ranks, &request));
    const Stopwatch waiting;
    Backoff backoff;
    for (int done = 0;;) {
        BOOST_MPI_CHECK_RESULT(MPI_Test, (&request, &done, MPI_STATUS_IGNORE));
        if (done != 0) return incoming;
        if (waiting.seconds() > seconds_before_sleeping) std::this_thread::sleep_for(backoff.next() / 4);
    }
}

// NOLINTNEXTLINE(bugprone-exception-escape): see the header.
std::vector<Bytes> World::trade_bytes(std::vector<Bytes> outgoing,
                                      const std::vector<std::int64_t>& incoming_sizes) noexcept {
    std::vector<Bytes> incoming(size_);
    std::vector<boost::mpi::request> requests;
    for (int rank = 0; rank < size_; ++rank) {
        if (rank == rank_) {
            incoming[rank] = std::move(outgoing[rank]);
            continue;
        }
        incoming[rank].resize(incoming_sizes[rank]);
        if (const int size = static_cast<int>(incoming[rank].size()); size > 0) {
            requests.push_back(mpi_->ranks.irecv(rank, parcel_tag, incoming[rank].data(), size));
        }
        if (const int size = static_cast<int>(outgoing[rank].size()); size > 0) {
            requests.push_back(mpi_->ranks.isend(rank, parcel_tag, outgoing[rank].data(), size));
        }
    }
    for (boost::mpi::request& request : requests) request.wait();
    return incoming;
}

}  // namespace patience::cluster
