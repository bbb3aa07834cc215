#include <utility>

#include "cluster/backoff.hpp"
#include "cluster/task_farm.hpp"

namespace patience::cluster {

void serve_farm(World& world, const WorkerFactory& make_workers) {
    std::optional<WorkerPool> pool;
    try {
        pool.emplace(make_workers);
        world.send(0, {Message::Kind::ready, pool->size()});
    } catch (const std::exception& error) {
        pool.emplace();
        world.send(0, failure_message(error));
    }

    Backoff backoff;
    for (bool told_of_signal = false;;) {
        if (world.stop().stop_requested() && !std::exchange(told_of_signal, true))
            world.send(0, {Message::Kind::interrupted});
        if (std::optional<Message> order = world.poll()) {
            if (order->kind == Message::Kind::stop) break;
            if (order->kind == Message::Kind::share) pool->share_soon();
            if (order->kind == Message::Kind::task) pool->add({order->key, std::move(order->payload)});
            continue;
        }
        // A long message moves only while its sender polls, and rank 0 waits for it.
        const auto wait = world.is_sending() ? backoff.next() / 4 : backoff.next();
        for (const Message& message : pool->take_messages(wait)) {
            world.send(0, message);
            backoff.reset();
        }
    }
    pool.reset();
    world.send(0, {Message::Kind::stopped});
}

}  // namespace patience::cluster
