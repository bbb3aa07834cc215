#include "games/four_kings/player/lookahead.hpp"

namespace patience::four_kings::player {

Outlook Lookahead::outlook(const Beam& beam, std::span<const Ply> plies) {
    const SlotSet unseen = beam.front().free_slots();
    Outlook outlook;
    for (int value = 1; value <= rank_count; ++value) {
        const int copies = std::popcount(unseen & slots_of_rank[value]);
        if (copies > 0) outlook.by_rank[value] = chance_after(beam, rank_of_value(value), plies);
        outlook.mean += copies * outlook.by_rank[value];
    }
    outlook.mean /= std::popcount(unseen);
    return outlook;
}

Chance Lookahead::chance_after(const Beam& beam, Rank turned, std::span<const Ply> plies) {
    LabelSearch& search = searches_[plies.size() - 1];
    search.place(beam, turned, plies.front().breadth);
    if (plies.size() == 1 || std::abs(search.best_score()) == sure_win) return chance_of(search.best_score());
    Chance best = 0;
    for (const Outcome& outcome : search.outcomes(plies.front().tables, plies.front().margin)) {
        best = std::max(best, outlook(search.beam_of(outcome, plies[1].breadth.parents), plies.subspan(1)).mean);
    }
    return best;
}

void Lookahead::forget_exchanges() {
    for (LabelSearch& search : searches_) search.forget_exchanges();
}

std::uint64_t Lookahead::scored() const {
    std::uint64_t sum = 0;
    for (const LabelSearch& search : searches_) sum += search.scored();
    return sum;
}

}  // namespace patience::four_kings::player
