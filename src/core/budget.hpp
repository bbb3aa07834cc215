#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "core/stop.hpp"

namespace patience {

/// Counts a search's nodes. Budgets count nodes, not seconds, so that answers repeat on any machine.
class Budget {
public:
    static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

    explicit Budget(std::uint64_t limit = unlimited, std::stop_token stop = {})
        : limit_(limit), stop_(std::move(stop)) {}

    /// Takes one node; false when there is none left. Now and then it also looks at the stop token.
    [[nodiscard]] bool spend() {
        if (used_ >= limit_) return false;
        if ((used_++ & nodes_between_checks) == 0) throw_if_stopped(stop_);
        return true;
    }

    /// Takes nodes for work that was counted elsewhere, or all that are left if those are fewer.
    void charge(std::uint64_t nodes) { used_ += std::min(nodes, left()); }

    /// Calls `search` with a budget of its own, of at most `nodes`, and takes what it used.
    template <typename Search>
    auto lend(std::uint64_t nodes, Search&& search) {
        Budget share(std::min(nodes, left()), stop_);
        auto result = search(share);
        charge(share.used());
        return result;
    }

    /// Gives back every node, for the next search.
    void refill() { used_ = 0; }

    const std::stop_token& stop() const { return stop_; }
    std::uint64_t used() const { return used_; }
    std::uint64_t left() const { return limit_ - used_; }

private:
    static constexpr std::uint64_t nodes_between_checks = 0xFFF;

    std::uint64_t limit_;
    std::uint64_t used_ = 0;
    std::stop_token stop_;
};

}  // namespace patience
