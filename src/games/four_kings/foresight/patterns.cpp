#include "games/four_kings/foresight/patterns.hpp"

namespace patience::four_kings {

WinningPattern::WinningPattern(const Puzzle& puzzle, Solution& solution, std::span<const Tag> tags,
                               const OrderingBlock& block, int lane, const Lanes& wanted) {
    using Awaited = std::array<std::uint8_t, most_work_piles>;
    Awaited awaited{};
    std::vector<std::pair<Step*, Awaited>> choices;
    choices.reserve(tags.size());
    turns_.reserve(tags.size());
    for (Step& step : solution) {
        if (step.card < puzzle.on_table) {
            awaited[index_of(step.pile)] = turns_.size();
        } else {
            turns_.push_back({tags[step.card - puzzle.on_table], step.pile, awaited[index_of(step.pile)]});
            choices.emplace_back(&step, awaited);
        }
    }

    Lanes judged = wanted;
    judged.insert(lane);
    int most_won = wins(block, judged).size();
    for (std::size_t index = 0; index < turns_.size(); ++index) {
        const auto& [step, awaited_on] = choices[index];
        Turn best = turns_[index];
        const Pile original = best.pile;
        for (int pile = 0; pile < puzzle.pile_count; ++pile) {
            if (pile_at(pile) == original || !holds(puzzle.cards[step->card].piles, pile)) continue;
            turns_[index] = {best.tag, pile_at(pile), awaited_on[pile]};
            const Lanes won = wins(block, judged);
            if (won.contains(lane) && std::pair(won.size(), best.awaited) > std::pair(most_won, awaited_on[pile])) {
                best = turns_[index];
                most_won = won.size();
            }
        }
        turns_[index] = best;
        step->pile = best.pile;
    }
}

Lanes WinningPattern::wins(const OrderingBlock& block, Lanes among) const {
    for (std::size_t index = 1; index < turns_.size(); ++index) {
        const Turn turn = turns_[index];
        Lanes is_early;  // This card comes before one of those that have been passed.
        std::size_t other = 0;
        for (; other < turn.awaited; ++other) is_early = is_early | block.before(turn.tag, turns_[other].tag);
        among = among - is_early;
        for (; other < index; ++other) {
            const Lanes& comes_first = block.before(turn.tag, turns_[other].tag);
            if (turns_[other].pile == turn.pile) among = among - (is_early - comes_first);
            is_early = is_early | comes_first;
        }
        if (among.is_empty()) break;
    }
    return among;
}

LosingPattern::LosingPattern(std::span<const Rank> stock, std::span<const Tag> tags, std::size_t fixed,
                             ForwardSearch& search, Budget& budget)
    : tags_(tags.begin(), tags.end()) {
    for (const Rank rank : stock) arrivals_.push_back({rank});
    const auto is_lost = [&] { return search.decide(arrivals_, budget) == Verdict::lost; };

    for (std::size_t place = arrivals_.size(); place-- > fixed;) {
        arrivals_[place].is_loose = true;
        arrivals_[place].is_loose = is_lost();
    }
    // Each loose card moves forward, past one ordered card at a time.
    for (std::size_t place = fixed; place < arrivals_.size(); ++place) {
        for (std::size_t at = place; at > fixed && arrivals_[at].is_loose; --at) {
            std::swap(arrivals_[at - 1], arrivals_[at]);
            if (!arrivals_[at].is_loose && !is_lost()) {
                std::swap(arrivals_[at - 1], arrivals_[at]);
                break;
            }
            std::swap(tags_[at - 1], tags_[at]);
        }
    }
}

Lanes LosingPattern::loses(const OrderingBlock& block, Lanes among) const {
    std::optional<Tag> last_ordered;
    for (std::size_t place = 0; place < tags_.size(); ++place) {
        if (last_ordered) among = among & block.before(*last_ordered, tags_[place]);
        if (!arrivals_[place].is_loose) last_ordered = tags_[place];
    }
    return among;
}

}  // namespace patience::four_kings
