#include "games/four_kings/check/proved_losses.hpp"

#include <algorithm>
#include <numeric>

namespace patience::four_kings {
namespace {

LosingPattern all_loose() {
    LosingPattern pattern{.loose = ~0U};
    std::iota(pattern.tags.begin(), pattern.tags.end(), 0);
    return pattern;
}

}  // namespace

std::vector<bool> ProvedLosses::prove(std::span<const Rank> orderings, std::size_t count, const Prompter& prompter,
                                      Budget& budget) {
    constexpr std::size_t most_patterns = 100'000;
    const std::size_t length = residue_.size();
    std::vector<bool> is_lost(count);
    if (length > BackwardSearch::longest_stock) return is_lost;
    for (std::size_t first = 0; first < count; first += batch_size) {
        throw_if_stopped(budget.stop());
        if (patterns_ > most_patterns) {
            whole_ = {};
            patterns_ = 0;
        }
        const std::size_t size = std::min(batch_size, count - first);
        load(orderings.subspan(first * length), size);
        const Batch all = ~Batch{0} >> (batch_size - size);
        Batch lost = lost_in(whole_, all);
        for (std::size_t member = 0; member < size; ++member) {
            const Batch ordering = Batch{1} << member;
            if ((lost & ordering) == 0) {
                for (const Reason& reason : prompter(orderings.subspan((first + member) * length, length)))
                    examine(reason, ordering, budget);
                lost |= lost_in(whole_, all & ~lost);
            }
            is_lost[first + member] = (lost & ordering) != 0;
        }
    }
    return is_lost;
}

void ProvedLosses::load(std::span<const Rank> orderings, std::size_t count) {
    const std::size_t length = residue_.size();
    std::array<Tag, rank_count + 1> first_tag{};
    for (std::size_t tag = length; tag-- > 0;) first_tag[value_of(residue_[tag])] = tag;
    comes_before_ = {};
    for (std::size_t member = 0; member < count; ++member) {
        auto next_tag = first_tag;
        std::array<Tag, LosingPattern::most_cards> tags{};
        for (std::size_t place = 0; place < length; ++place) {
            const Tag tag = tags[place] = next_tag[value_of(orderings[member * length + place])]++;
            for (const Tag earlier : std::span(tags).first(place)) comes_before_[earlier][tag] |= Batch{1} << member;
        }
    }
}

ProvedLosses::Batch ProvedLosses::lost_in(Case& within, Batch among) const {
    const Batch fit = fitting(within, among);
    Batch lost_in_every_part = within.parts.empty() ? 0 : among & ~fit;
    for (Case& part : within.parts) {
        if (lost_in_every_part != 0) lost_in_every_part = lost_in(part, lost_in_every_part);
    }
    return fit | lost_in_every_part;
}

ProvedLosses::Batch ProvedLosses::fitting(Case& within, Batch among) const {
    Batch open = among;
    auto helpful = within.proved.begin();
    for (auto pattern = helpful; pattern != within.proved.end() && open != 0; ++pattern) {
        Batch fit = open;
        std::optional<Tag> last_ordered;
        for (std::size_t place = 0; place < residue_.size() && fit != 0; ++place) {
            if (last_ordered) fit &= comes_before_[*last_ordered][pattern->tags[place]];
            if (!pattern->is_loose(place)) last_ordered = pattern->tags[place];
        }
        open &= ~fit;
        if (fit != 0) std::iter_swap(helpful++, pattern);
    }
    return among & ~open;
}

void ProvedLosses::examine(const Reason& reason, Batch ordering, Budget& budget) {
    Case* within = &whole_;
    Promises promises{};
    for (const auto& [card, goal] : reason.splits) {
        if (promises.at(card)) return;
        if (within->parts.empty() || within->card != card) {
            within->card = card;
            within->parts.assign(goal_count, {});
            for (const Goal each : all_goals) {
                promises[card] = each;
                try_to_prove(all_loose(), within->parts[index_of(each)], promises, budget);
            }
        }
        promises[card] = goal;
        within = &within->parts.at(index_of(goal));
    }
    if (fitting(*within, ordering) == 0) try_to_prove(reason.pattern, *within, promises, budget);
}

void ProvedLosses::try_to_prove(const LosingPattern& pattern, Case& within, const Promises& promises, Budget& budget) {
    const auto tags = std::span(pattern.tags).first(residue_.size());
    const bool names_each_card = std::is_permutation(tags.begin(), tags.end(), all_loose().tags.begin());
    if (!names_each_card || std::ranges::count(within.unproved, pattern) != 0) return;
    std::vector<Arrival> stock;
    for (const Tag tag : tags) stock.push_back({residue_[tag], pattern.is_loose(stock.size())});
    budget.refill();
    (search_.decide(stock, budget, promises) == Verdict::lost ? within.proved : within.unproved).push_back(pattern);
    ++patterns_;
}

}  // namespace patience::four_kings
