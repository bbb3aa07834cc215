#pragma once

#include <array>

#include "games/four_kings/player/labelling.hpp"

namespace patience::four_kings::player {

/// Which slots must be filled after which, under a labelling.
///
/// The slots of a goal are in order, so all that follows a slot is told by the lowest height that follows it on each
/// goal. For a pair of goals that is a table of 13 bytes, and following one table by another is one instruction. A
/// shortest path visits each goal once, so Floyd and Warshall's method on the four goals closes the whole order.
class SlotOrder {
public:
    static constexpr std::uint8_t no_height = rank_count;

    /// `next` has, for each slot, the one that its pile says must follow it.
    explicit SlotOrder(const SlotBytes& next) {
#pragma GCC unroll 4
        for (int from = 0; from < goal_count; ++from) {
#pragma GCC unroll 4
            for (int to = 0; to < goal_count; ++to) {
                // A slot of another goal wraps round to a height that is too great.
                const ByteLanes height = next.goals[from] - in_each_lane(to * lane_count);
                if (from == to) {
                    backwards_ |= lanes_where(height < lane_numbers);
                    first_[from][to] = least(lane_numbers, in_each_lane(no_height));
                } else {
                    first_[from][to] = no_height - join_upwards(excess(in_each_lane(no_height), height), most);
                }
            }
        }
#pragma GCC unroll 4
        for (int via = 0; via < goal_count; ++via) {
#pragma GCC unroll 16
            for (int pair = 0; pair < goal_count * goal_count; ++pair) {
                const int from = pair / goal_count;
                const int to = pair % goal_count;
                if (from == to || from == via || to == via) continue;
                first_[from][to] = least(first_[from][to], look_up(first_[via][to], first_[from][via]));
            }
        }
    }

    bool has_cycle() const {
        ByteLanes returns{};
        for (int from = 0; from < goal_count; ++from) {
            for (int to = 0; to < from; ++to) {
                returns |= excess(lane_numbers + 1, look_up(first_[to][from], first_[from][to]));
            }
        }
        return (backwards_ | lanes_where((returns != 0) & (lane_numbers < no_height))) != 0;
    }

    /// For each height of one goal, the lowest on another that cannot be filled before it; or `no_height`.
    ByteLanes first_after(int from, int to) const {
        return first_[from][to];
    }

private:
    std::array<std::array<ByteLanes, goal_count>, goal_count> first_;
    std::uint64_t backwards_ = 0;
};

}  // namespace patience::four_kings::player
