#include "games/four_kings/foresight/known_losses.hpp"

#include <algorithm>

namespace patience::four_kings {
namespace {

// These keep it within a few megabytes.
constexpr std::size_t most_known_patterns = 1 << 16;
constexpr std::size_t most_known_cases = 1 << 11;

}  // namespace

KnownLosses::KnownLosses(const Position& position, std::size_t fixed, std::uint64_t nodes_before_splitting)
    : length_(position.residue_size()),
      cards_(cards_to_promise(position)),
      nodes_before_splitting_(nodes_before_splitting),
      loosener_(position, fixed) {}

Lanes KnownLosses::lost_in(Case& within, const OrderingBlock& block, const Lanes& among) {
    const Lanes fit = fitting(within, block, among);
    if (within.cases.empty()) return fit;
    Lanes rest = among - fit;
    for (auto part = within.cases.begin(); part != within.cases.end() && !rest.is_empty(); ++part)
        rest = lost_in(*part, block, rest);
    return fit | rest;
}

/// A pattern that helps moves to the front.
Lanes KnownLosses::fitting(Case& within, const OrderingBlock& block, const Lanes& among) const {
    std::vector<Entry>& entries = within.entries;
    if (within.shortlisted_for != block.possible_for_a_while()) {
        within.shortlisted_for = block.possible_for_a_while();
        const auto may_fit = [&](const Entry& entry) { return (entry.needed - within.shortlisted_for).is_empty(); };
        within.shortlisted = std::partition(entries.begin(), entries.end(), may_fit) - entries.begin();
    }
    Lanes open = among;
    for (std::size_t index = 0, helpful = 0; index < within.shortlisted; ++index) {
        const auto& [needed, pattern] = entries[index];
        if (!(needed - block.possible()).is_empty()) continue;
        Lanes fit = open;
        std::optional<Tag> last_ordered;
        for (std::size_t place = 0; place < length_; ++place) {
            if (last_ordered) fit = fit & block.before(*last_ordered, pattern.tags[place]);
            if (!pattern.is_loose(place)) last_ordered = pattern.tags[place];
        }
        if (fit.is_empty()) continue;
        std::swap(entries[helpful++], entries[index]);
        open = open - fit;
        if (open.is_empty()) break;
    }
    return among - open;
}

bool KnownLosses::proves_lost(std::span<const Rank> ordering, const OrderingBlock& block, int lane, Budget& budget) {
    if (entries_ >= most_known_patterns) {
        root_ = {};
        entries_ = cases_ = 0;
    }
    Lanes only;
    only.insert(lane);
    return proves_lost_in(root_, ordering, block, only, budget);
}

bool KnownLosses::proves_lost_in(Case& within, std::span<const Rank> ordering, const OrderingBlock& block,
                                 const Lanes& lane, Budget& budget) {
    if (!fitting(within, block, lane).is_empty()) return true;
    if (within.cases.empty() && within.nodes >= nodes_before_splitting_) split(within, budget);
    if (!within.cases.empty()) {
        const auto open = std::ranges::find_if_not(
            within.cases, [&](Case& part) { return proves_lost_in(part, ordering, block, lane, budget); });
        if (open == within.cases.end()) return true;
        // The case that wins this ordering is likely to win the next.
        std::iter_swap(within.cases.begin(), open);
        return false;
    }
    const std::uint64_t nodes_before = budget.used();
    const std::optional<LosingPattern> pattern = loosener_.pattern_for(ordering, within.promises, budget);
    if (!pattern) return false;
    within.nodes += budget.used() - nodes_before;
    add(within, *pattern, block);
    return true;
}

std::vector<Reason> KnownLosses::reasons_for(std::span<const Rank> ordering, Budget& budget) {
    OrderingBlock block(ordering);
    block.load(ordering, 1);
    std::vector<Reason> reasons;
    Reason path;
    if (proves_lost(ordering, block, 0, budget)) collect(root_, block, path, reasons);
    return reasons;
}

void KnownLosses::collect(Case& within, const OrderingBlock& block, Reason& path, std::vector<Reason>& reasons) {
    if (!fitting(within, block, Lanes::first(1)).is_empty()) {
        reasons.push_back({path.splits, within.entries.front().pattern});
        return;
    }
    for (Case& part : within.cases) {
        const int card = cards_[within.next_card - 1];
        path.splits.emplace_back(card, part.promises[card].value_or(Goal{}));
        collect(part, block, path, reasons);
        path.splits.pop_back();
    }
}

void KnownLosses::add(Case& within, const LosingPattern& pattern, const OrderingBlock& block) {
    Pairs needed;
    for (std::size_t late = 0; late < length_; ++late) {
        for (std::size_t early = 0; early < late; ++early) {
            if (!pattern.is_loose(early)) needed.insert(block.pair(pattern.tags[early], pattern.tags[late]));
        }
    }
    within.entries.push_back({needed, pattern});
    std::swap(within.entries[within.shortlisted++], within.entries.back());
    ++entries_;
}

void KnownLosses::split(Case& whole, Budget& budget) {
    while (whole.next_card < cards_.size() && cases_ < most_known_cases) {
        const int card = cards_[whole.next_card++];
        std::vector<Case> parts;
        for (const Goal goal : all_goals) {
            Case part{whole.promises, whole.next_card};
            part.promises[card] = goal;
            if (!loosener_.is_hopeless(part.promises, budget)) parts.push_back(std::move(part));
        }
        if (parts.size() < 2) continue;
        cases_ += parts.size();
        whole.cases = std::move(parts);
        return;
    }
}

}  // namespace patience::four_kings
