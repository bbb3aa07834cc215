#include "games/four_kings/foresight/loosener.hpp"

#include <algorithm>

namespace patience::four_kings {

Loosener::Loosener(const Position& position, std::size_t fixed)
    : residue_(position.residue()), fixed_(fixed), search_(Puzzle(position, residue_)) {}

std::optional<LosingPattern> Loosener::pattern_for(std::span<const Rank> ordering, const Promises& promises,
                                                   Budget& budget) {
    search_.promise(promises);
    LosingPattern pattern;
    std::vector<Arrival> arrivals;
    for (const Rank rank : ordering) {
        pattern.tags[arrivals.size()] = std::ranges::lower_bound(residue_, rank) - residue_.begin() +
                                        std::ranges::count(arrivals, rank, &Arrival::rank);
        arrivals.push_back({rank});
    }
    const auto is_lost = [&] { return search_.decide(arrivals, budget) == Verdict::lost; };
    if (!is_lost()) return std::nullopt;
    for (std::size_t place = arrivals.size(); place-- > fixed_;) {
        arrivals[place].is_loose = true;
        arrivals[place].is_loose = is_lost();
    }
    // Each loose card moves forward, past one ordered card at a time.
    for (std::size_t place = fixed_; place < arrivals.size(); ++place) {
        for (std::size_t at = place; at > fixed_ && arrivals[at].is_loose; --at) {
            std::swap(arrivals[at - 1], arrivals[at]);
            if (!arrivals[at].is_loose && !is_lost()) {
                std::swap(arrivals[at - 1], arrivals[at]);
                break;
            }
            std::swap(pattern.tags[at - 1], pattern.tags[at]);
        }
    }
    for (std::size_t place = 0; place < arrivals.size(); ++place)
        pattern.loose |= (arrivals[place].is_loose ? 1U : 0U) << place;
    return pattern;
}

bool Loosener::is_hopeless(const Promises& promises, Budget& budget) {
    search_.promise(promises);
    std::vector<Arrival> all_loose;
    for (const Rank rank : residue_) all_loose.push_back({rank, true});
    return search_.decide(all_loose, budget) == Verdict::lost;
}

}  // namespace patience::four_kings
