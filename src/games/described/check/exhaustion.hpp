#pragma once

#include <deque>
#include <functional>

#include "core/stop.hpp"
#include "games/described/check/key_list.hpp"
#include "games/described/check/stock.hpp"

namespace patience::described::check {

/// What one proof may use, and has used.
struct Effort {
    Allowance memory;
    std::stop_token stop;
    /// It is told the number of positions now and then, and may throw.
    std::function<void(std::uint64_t)> on_progress;
    std::uint64_t positions = 0;
};

/// Makes a set of the game's states that has the start, and for each move from one of them has a state as good as
/// the one that it leads to. If the set has no win, there is none: its state nearest to one would have one nearer.
///
/// A state is its own key, and is read back from the set, so the key can leave nothing out. It is `game.bytes()` long,
/// and begins with its `turning`.
template <typename Game>
void exhaust(Game& game, Effort& effort) {
    using State = typename Game::State;
    constexpr std::uint64_t states_between_reports = 4096;
    KeyList seen(game.bytes() / sizeof(KeyList::Word), 1, sizeof(std::uint32_t), effort.memory);
    std::deque<std::uint32_t> open;
    std::vector<State> children{game.start()};
    std::vector<std::uint64_t> hashes;
    for (State state = children.front();;) {
        hashes.clear();
        for (const State& child : children) seen.prefetch(hashes.emplace_back(seen.hash_of(&child)));
        for (std::size_t index = 0; index < children.size(); ++index) {
            const State& child = children[index];
            bool is_covered = false;
            const std::uint32_t number = seen.find_or_add(&child, hashes[index], [&](KeyList::Word* known) {
                is_covered = game.leads_to(std::bit_cast<Turning>(*known), child.turning);
                if (is_covered || !game.leads_to(child.turning, std::bit_cast<Turning>(*known))) return is_covered;
                *known = std::bit_cast<KeyList::Word>(child.turning);
                return true;
            });
            if (!is_covered) open.push_back(number);
        }
        if (open.empty()) return;
        std::memcpy(static_cast<void*>(&state), seen[open.back()], game.bytes());
        open.pop_back();
        if (game.is_won(state)) throw Refuted{"the game that it names can be won"};
        if (++effort.positions % states_between_reports == 0) {
            throw_if_stopped(effort.stop);
            if (effort.on_progress) effort.on_progress(effort.positions);
        }
        children.clear();
        game.add_children(state, children);
    }
}

}  // namespace patience::described::check
