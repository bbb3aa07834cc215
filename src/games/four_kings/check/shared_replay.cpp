#include "games/four_kings/check/shared_replay.hpp"

namespace patience::four_kings {

void SharedReplay::begin(const Witness& witness) {
    witness_ = &witness;
    stages_.clear();
    next_.clear();
    if (const std::optional<Witness::Stage> first = witness.first_stage()) {
        stages_.push_back(*first);
        index_of_last();
    }
}

bool SharedReplay::wins(std::span<const Rank> stock) {
    if (stages_.size() + stock.size() > most_stages) begin(*witness_);
    if (stages_.empty()) return false;
    Index stage = 0;
    for (const Rank rank : stock) {
        const Index known = next_[stage][value_of(rank)];
        stage = known != unplayed ? known : after_turning(stage, rank);
        if (stage == illegal) return false;
    }
    return stages_[stage].position.is_won();
}

SharedReplay::Index SharedReplay::after_turning(Index from, Rank rank) {
    stages_.push_back(stages_[from]);
    const bool is_legal = witness_->turn(stages_.back(), rank);
    if (!is_legal) stages_.pop_back();
    const Index to = is_legal ? index_of_last() : illegal;
    return next_[from][value_of(rank)] = to;
}

/// Drops the last stage if it repeats an earlier one.
SharedReplay::Index SharedReplay::index_of_last() {
    const Witness::Stage& last = stages_.back();
    Index& latest = latest_[last.turned.hash() % latest_.size()];
    // The position's residue tells which cards were turned.
    if (latest < next_.size() && stages_[latest].built == last.built && stages_[latest].position == last.position) {
        stages_.pop_back();
    } else {
        latest = next_.size();
        next_.emplace_back().fill(unplayed);
    }
    return latest;
}

}  // namespace patience::four_kings
