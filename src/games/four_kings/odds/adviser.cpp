#include "games/four_kings/odds/adviser.hpp"

#include <algorithm>

namespace patience::four_kings {

namespace {

/// Splitting costs some pruning, but a budget that goes to several probes leaves bounds for several lines.
constexpr std::uint64_t probes_in_budget = 8;

}  // namespace

Adviser::Adviser(const Position& root, std::uint64_t node_limit, std::uint64_t memory, Expectimax::Options options,
                 const std::stop_token& stop)
    : tree_(root, node_limit, node_limit / probes_in_budget + 1, memory_for_tree(memory), stop),
      solver_(memory - memory_for_tree(memory), stop, options) {}

Advice Adviser::advise(const Question& question, int depth) {
    OddsTree::Decision decision = tree_.ask(question);
    while (const std::optional<Probe> probe = goes_on_() ? tree_.next_probe(decision, depth) : std::nullopt) {
        tree_.fold(answer_probe(solver_, tree_.root(), *probe));
    }
    return tree_.take_advice(decision, depth);
}

Loss Adviser::test(const Question& question, const Loss& claim) {
    OddsTree::Decision decision = tree_.ask(question);
    while (true) {
        const Loss loss = decision.loss();
        const bool is_settled = loss.is_within(claim) || !loss.overlaps(claim);
        const std::optional<Probe> probe = is_settled ? std::nullopt : tree_.next_probe(decision, 0);
        if (!probe) return decision.loss();
        tree_.fold(answer_probe(solver_, tree_.root(), *probe));
    }
}

std::vector<std::vector<Rank>> Adviser::lost_orderings(const Question& question, std::size_t most) {
    std::vector<std::vector<Rank>> lost;
    add_lost(question, {}, most, lost);
    return lost;
}

/// Returns whether to go on.
bool Adviser::add_lost(Question question, std::vector<Rank> start, std::size_t most,
                       std::vector<std::vector<Rank>>& lost) {
    if (lost.size() >= most) return false;
    const Advice advice = advise(question, 0);
    if (advice.loss.most == 0) return true;
    if (!advice.is_best_proved) return false;

    if (question.card) start.push_back(*question.card);
    question.history.insert(question.history.end(), advice.best.begin(), advice.best.end());
    std::vector<Rank> rest = position_after(tree_.root(), question.history).residue();
    if (advice.loss.least == advice.orderings) {
        do {
            lost.push_back(start);
            lost.back().insert(lost.back().end(), rest.begin(), rest.end());
        } while (lost.size() < most && std::ranges::next_permutation(rest).found);
        return true;
    }
    rest.erase(std::unique(rest.begin(), rest.end()), rest.end());
    return std::ranges::all_of(rest, [&](Rank next) { return add_lost({question.history, next}, start, most, lost); });
}

}  // namespace patience::four_kings
