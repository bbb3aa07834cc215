#include "games/indefatigable/check/plain_search.hpp"

#include <algorithm>
#include <array>
#include <queue>
#include <set>

#include "core/budget.hpp"

namespace patience::indefatigable {
namespace {

/// A whole position: the redeals left, then each pile's cards and an end mark.
using Record = std::array<std::uint8_t, 1 + cards_in_play + pile_count>;
constexpr std::uint8_t end_of_pile = deck_size;

/// With no redeal left, cards that can come off do, and the piles are sorted. Nothing else is pruned.
Record record_of(Position& position) {
    std::array<std::span<const Card>, pile_count> piles;
    const bool is_last_deal = position.rules().redeals == 0;
    if (is_last_deal) position.play_off_all();
    for (int pile = 0; pile < pile_count; ++pile) piles[pile] = position.cards(pile_at(pile));
    if (is_last_deal) {
        std::ranges::sort(piles, {}, [](auto pile) { return pile.empty() ? deck_size : pile.front().index(); });
    }
    Record record{static_cast<std::uint8_t>(position.rules().redeals)};
    std::size_t size = 1;
    for (const auto pile : piles) {
        for (const Card card : pile) record[size++] = card.index();
        record[size++] = end_of_pile;
    }
    return record;
}

/// `piles` gives the number of piles, and its memory.
Position position_from(const Record& record, Rules rules, Piles& piles) {
    rules.redeals = record.front();
    std::size_t place = 1;
    for (std::vector<Card>& pile : piles) {
        for (pile.clear(); record[place] != end_of_pile; ++place) pile.push_back(Card::at(record[place]));
        ++place;
    }
    return {rules, piles};
}

}  // namespace

Verdict decide_plainly(const Position& start, std::uint64_t memory, std::stop_token stop) {
    // A tree node and a queue entry, with what the allocator and a growing vector add.
    constexpr std::uint64_t bytes_per_position = 144;
    Budget budget(memory / bytes_per_position, std::move(stop));
    std::set<Record> seen;
    // The order only matters if the position is not lost after all: then it finds the win sooner.
    using Entry = std::pair<int, const Record*>;
    const auto less_promising = [](const Entry& one, const Entry& other) { return one.first < other.first; };
    std::priority_queue<Entry, std::vector<Entry>, decltype(less_promising)> open(less_promising);
    const auto reach = [&](Position position) {
        const auto [record, is_new] = seen.insert(record_of(position));
        if (!is_new) return true;
        int promise = position.cards_off() - 100 * position.rules().redeals;
        for (int pile = 0; pile < position.width(); ++pile) promise += position.cards(pile_at(pile)).empty() ? 3 : 0;
        open.emplace(promise, &*record);
        return budget.spend();
    };

    Piles piles(start.width());
    if (!reach(start)) return Verdict::unknown;
    while (!open.empty()) {
        const Position position = position_from(*open.top().second, start.rules(), piles);
        open.pop();
        if (position.is_won()) return Verdict::won;
        for (const Move move : position.legal_moves()) {
            Position next = position;
            next.play(move);
            if (!reach(next)) return Verdict::unknown;
        }
    }
    return Verdict::lost;
}

}  // namespace patience::indefatigable
