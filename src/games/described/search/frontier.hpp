#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace patience::described {

/// The nodes that wait to be expanded. The stages take turns, and each gives its node with the lowest score; of equal
/// ones, the latest.
class Frontier {
public:
    void clear(std::uint32_t turn_length) {
        for (Stage& stage : stages_) stage.clear();
        turn_ = 0;
        left_in_turn_ = turn_length_ = turn_length;
        waiting_ = 0;
        used_ = 1;
    }

    /// `link` is the node's own room for a number, which `pop` is given back.
    [[gnu::always_inline]] void push(std::uint32_t node, std::uint32_t& link, std::size_t stage, int score) {
        used_ = std::max(used_, stage + 1);
        if (stages_.size() < used_) stages_.resize(used_);
        Stage& own = stages_[stage];
        const std::size_t queue = std::clamp(score, 0, highest_score);
        if (own.queues.size() <= queue) own.queues.resize(queue + spare_queues, none);
        link = std::exchange(own.queues[queue], node);
        own.lowest = std::min(own.lowest, queue);
        ++own.waiting;
        ++waiting_;
    }

    bool is_empty() const { return waiting_ == 0; }

    template <typename LinkOf>
    std::uint32_t pop(LinkOf&& link_of) {
        while (left_in_turn_ == 0 || stages_[turn_].waiting == 0) {
            turn_ = turn_ + 1 < used_ ? turn_ + 1 : 0;
            left_in_turn_ = turn_length_;
        }
        --left_in_turn_;
        Stage& own = stages_[turn_];
        while (own.queues[own.lowest] == none) ++own.lowest;
        --own.waiting;
        --waiting_;
        return std::exchange(own.queues[own.lowest], link_of(own.queues[own.lowest]));
    }

private:
    static constexpr std::uint32_t none = ~0U;
    static constexpr std::size_t spare_queues = 32;
    static constexpr int highest_score = 1 << 14;

    struct Stage {
        /// For each score, the last node that got it, which links to the one before.
        std::vector<std::uint32_t> queues;
        std::size_t lowest = highest_score;
        std::uint64_t waiting = 0;

        void clear() {
            queues.clear();
            lowest = highest_score;
            waiting = 0;
        }
    };

    std::vector<Stage> stages_;
    std::size_t used_ = 1;
    std::size_t turn_ = 0;
    std::uint32_t turn_length_ = 1;
    std::uint32_t left_in_turn_ = 0;
    std::uint64_t waiting_ = 0;
};

}  // namespace patience::described
