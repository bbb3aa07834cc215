#include "games/four_kings/odds/tree.hpp"

#include <algorithm>

namespace patience::four_kings {

namespace {

using Decision = OddsTree::Decision;
using Turn = OddsTree::Turn;

constexpr std::uint64_t nodes_of_line = 4;
constexpr std::uint64_t open_hand_steps_of_node = 16;
constexpr std::uint64_t tree_verdict_bytes = 1 << 18;
/// With what the allocator adds; a turn's has its share of its decision.
constexpr std::uint64_t bytes_of_knowledge = sizeof(OddsTree::Knowledge) + 96;
constexpr std::uint64_t bytes_of_turn = sizeof(Turn) + 160;

void tighten(std::optional<Loss>& known, const Loss& loss) {
    known = known ? Loss{std::max(known->least, loss.least), std::min(known->most, loss.most)} : loss;
}

/// The sum over the next card, which also tightens what is known of a turn that has been split.
Loss add_up(Turn& turn) {
    Loss sum{0, 0};
    for (const Decision& decision : turn.next) {
        const Loss loss = decision.loss();
        sum = {sum.least + loss.least, sum.most + loss.most};
    }
    if (!turn.next.empty()) tighten(turn.known->loss, sum);
    return sum;
}

int probes_below(const Decision& decision) {
    int probes = 0;
    for (const Turn& turn : decision.turns) probes += turn.probes_out;
    return probes;
}

/// The first turn that may lose no more than `least`.
auto first_candidate(auto& turns, const Count& least) {
    return std::ranges::find_if(turns, [&](const Turn& turn) { return turn.loss().least <= least; });
}

}  // namespace

Loss Decision::loss() const {
    Loss best{has_every_turn ? orderings : 0, orderings};
    for (const Turn& turn : turns) {
        if (!turn.line.is_dominated) best.least = std::min(best.least, turn.loss().least);
        best.most = std::min(best.most, turn.loss().most);
    }
    return best;
}

bool Decision::is_best_proved() const {
    const Loss value = loss();
    return value.is_exact() && first_candidate(turns, value.least)->loss().most == value.most;
}

Turn& Decision::best() {
    if (is_best_proved()) return *first_candidate(turns, loss().least);
    return *std::ranges::min_element(turns, {}, [](const Turn& turn) {
        return std::tuple(turn.loss().most, turn.line.is_dominated, turn.loss().least);
    });
}

OddsTree::OddsTree(const Position& root, std::uint64_t node_limit, std::uint64_t probe_nodes, std::uint64_t memory,
                   std::stop_token stop)
    : root_(root),
      node_limit_(node_limit),
      probe_nodes_(probe_nodes),
      memory_(memory),
      open_hand_(tree_verdict_bytes, std::move(stop)) {}

const std::shared_ptr<OddsTree::Knowledge>& OddsTree::knowledge_of(Fingerprint key) {
    std::shared_ptr<Knowledge>& known = knowledge_[key];
    if (known) return known;
    bytes_ += bytes_of_knowledge;
    return known = std::make_shared<Knowledge>();
}

/// What no turn refers to can be proved again, so it is the first to go.
void OddsTree::keep_within_memory() {
    if (bytes_ <= memory_ || is_out_of_memory_) return;
    const auto count_bytes = [&] {
        bytes_ = 0;
        for (const auto& entry : knowledge_)
            bytes_ += bytes_of_knowledge + (entry.second.use_count() - 1) * bytes_of_turn;
        return bytes_;
    };
    const std::uint64_t nearly_full = memory_ - memory_ / 8;
    if (count_bytes() < nearly_full) return;
    std::erase_if(knowledge_,
                  [](const auto& entry) { return entry.second.use_count() == 1 && !entry.second->is_probed; });
    is_out_of_memory_ = count_bytes() >= nearly_full;
}

void OddsTree::learn(Fingerprint key, const Loss& loss) {
    tighten(knowledge_of(key)->loss, loss);
}

Decision OddsTree::ask(Question question) {
    const Position position = position_after(root_, question.history);
    Lines lines = list_lines(position, question, open_hand_);
    nodes_ += lines.lines.size() * nodes_of_line + open_hand_.take_steps() / open_hand_steps_of_node;

    const int cards_after = position.residue_size() - (question.card ? 1 : 0);
    const Count orderings = count_orderings(position, question.card);
    Decision decision{std::move(question), orderings, cards_after, {}, lines.is_complete};
    decision.turns.reserve(lines.lines.size());
    for (Line& line : lines.lines) {
        learn(line.key, {line.is_alive ? 0 : orderings, line.is_alive && cards_after == 0 ? 0 : orderings});
        const std::shared_ptr<Knowledge>& known = knowledge_of(line.key);
        decision.turns.push_back({std::move(line), known});
    }
    bytes_ += decision.turns.size() * bytes_of_turn;
    keep_within_memory();
    return decision;
}

void OddsTree::split(const Decision& decision, Turn& turn) {
    if (!turn.next.empty()) return;
    std::vector<Move> history = decision.question.history;
    history.insert(history.end(), turn.line.moves.begin(), turn.line.moves.end());
    const Position position = position_after(root_, history);
    for (int value = 1; value <= rank_count; ++value) {
        if (position.in_residue(rank_of_value(value)) > 0) turn.next.push_back(ask({history, rank_of_value(value)}));
    }
}

std::vector<Decision>& OddsTree::next_decisions(const Decision& decision, Turn& turn) {
    turn.is_kept = true;
    split(decision, turn);
    add_up(turn);
    return turn.next;
}

bool OddsTree::answers(const Loss& loss, const Count& enough, const Decision& decision) const {
    return loss.least >= enough || tolerance_.accepts(loss, decision.orderings);
}

/// Where there is slack, any line that comes within it will do, and ties are left alone.
bool OddsTree::is_near_enough(const Decision& decision) const {
    return tolerance_.slack(decision.orderings) > 0 && tolerance_.accepts(decision.loss(), decision.orderings);
}

std::optional<Probe> OddsTree::next_probe(Decision& decision, int depth) {
    if (decision.settled_depth >= depth || nodes_left() == 0) return std::nullopt;
    if (std::optional<Probe> probe = probe_value(decision, decision.orderings)) return probe;
    if (!is_near_enough(decision)) {
        if (std::optional<Probe> probe = probe_ties(decision)) return probe;
        if (!decision.is_best_proved()) return std::nullopt;
    }

    bool is_settled = true;
    Turn& best = decision.best();
    if (depth > 0) {
        for (Decision& next : next_decisions(decision, best)) {
            if (std::optional<Probe> probe = next_probe(next, depth - 1)) return probe;
            is_settled = is_settled && next.settled_depth >= depth - 1;
        }
    }
    if (is_settled && probes_below(decision) == 0) {
        decision.settled_turn = &best - decision.turns.data();
        decision.settled = take_advice(decision, depth).next;
        decision.settled_depth = depth;
    }
    return std::nullopt;
}

Advice OddsTree::take_advice(Decision& decision, int depth) {
    Turn& best = decision.settled_turn ? decision.turns[*decision.settled_turn] : decision.best();
    std::vector<Advice> next = std::exchange(decision.settled, {});
    if (depth > 0 && next.empty()) {
        std::vector<Decision>& later = next_decisions(decision, best);
        next.reserve(later.size());
        for (Decision& one : later) next.push_back(take_advice(one, depth - 1));
    }
    const bool is_proved = decision.is_best_proved() && &decision.best() == &best;
    if (probes_out_.empty() ||
        ((is_proved || is_near_enough(decision)) && probes_below(decision) == 0 &&
         std::ranges::all_of(best.next, [](const Decision& one) { return one.settled_depth >= 0; }))) {
        for (Turn& turn : decision.turns) turn.next = std::vector<Decision>();
    }
    Loss loss = decision.loss();
    if (decision.settled_turn) loss.most = best.loss().most;
    return {decision.question.card, decision.orderings, loss, best.line.moves, is_proved, std::move(next)};
}

// As in the solver, the line with the lowest proved loss is worked on until that is well past the runner-up's.
std::optional<Probe> OddsTree::probe_value(Decision& decision, const Count& enough) {
    const Count slack = tolerance_.slack(decision.orderings);
    for (Loss loss = decision.loss(); !answers(loss, enough, decision); loss = decision.loss()) {
        // A position too big to search is worth one look for a claim before any other is split.
        const auto standing = [&](const Turn& turn) {
            const bool was_looked_at = decision.cards_after > odds::largest_searched_residue && turn.known->is_too_big;
            return std::tuple(turn.line.is_dominated, was_looked_at, turn.loss().least);
        };
        const Count wanted = std::min<Count>(enough, loss.most - slack);
        Turn* leader = nullptr;
        for (Turn& turn : decision.turns) {
            if (turn.loss().least < wanted && (leader == nullptr || standing(turn) < standing(*leader))) leader = &turn;
        }
        if (leader == nullptr || leader->line.is_dominated) break;

        Count runner_up = wanted;
        for (const Turn& turn : decision.turns) {
            if (&turn != leader && !turn.line.is_dominated) runner_up = std::min(runner_up, turn.loss().least);
        }
        runner_up = std::max(runner_up, leader->loss().least);
        const Count limit = std::min(wanted, odds::widened_bound(runner_up, decision.orderings));
        if (std::optional<Probe> probe = probe_turn(decision, *leader, limit)) return probe;
        if (!answers(leader->loss(), limit, decision)) break;
    }
    return std::nullopt;
}

std::optional<Probe> OddsTree::probe_ties(Decision& decision) {
    const Loss value = decision.loss();
    if (!value.is_exact()) return std::nullopt;
    for (Turn& turn : decision.turns) {
        if (turn.loss().least > value.least) continue;
        learn(turn.line.key, {value.least, decision.orderings});
        if (std::optional<Probe> probe = probe_turn(decision, turn, value.least + 1)) return probe;
        if (turn.loss().most == value.least || !answers(turn.loss(), value.least + 1, decision)) break;
    }
    return std::nullopt;
}

std::optional<Probe> OddsTree::probe_turn(const Decision& decision, Turn& turn, const Count& enough) {
    if (answers(turn.loss(), enough, decision) || nodes_left() == 0) return std::nullopt;
    if (turn.known->is_too_big) split(decision, turn);
    if (turn.next.empty() && turn.known->is_probed) return std::nullopt;

    std::optional<Probe> probe =
        turn.next.empty() ? make_probe(decision, turn, enough) : probe_below(decision, turn, enough);
    if (probe) {
        ++turn.probes_out;
        probes_out_[probe->ticket].path.push_back(&turn);
    }
    return probe;
}

// Probes that are out at the same time are spread over the cards, all of which count; never over rival lines, of which
// most turn out not to. Otherwise the card that has lost the greatest share comes first.
std::optional<Probe> OddsTree::probe_below(const Decision& decision, Turn& turn, const Count& enough) {
    std::vector<std::tuple<int, double, Decision*>> order;
    for (Decision& next : turn.next) {
        const double share = next.loss().least.convert_to<double>() / next.orderings.convert_to<double>();
        order.emplace_back(probes_below(next), -share, &next);
    }
    std::ranges::sort(order);

    Loss sum = add_up(turn);
    for (const auto& [probes, share, next] : order) {
        if (answers(turn.loss(), enough, decision)) break;
        if (std::optional<Probe> probe = probe_value(*next, enough - (sum.least - next->loss().least))) return probe;
        sum = add_up(turn);
    }
    return std::nullopt;
}

Probe OddsTree::make_probe(const Decision& decision, Turn& turn, const Count& enough) {
    Probe probe{next_ticket_++, decision.question.history, 0, std::min(probe_nodes_, nodes_left())};
    probe.moves.insert(probe.moves.end(), turn.line.moves.begin(), turn.line.moves.end());
    if (decision.cards_after <= odds::largest_searched_residue) {
        probe.enough = enough.convert_to<std::uint64_t>();
        probe.slack = tolerance_.slack(decision.orderings).convert_to<std::uint64_t>();
    }
    turn.known->is_probed = true;
    probes_out_[probe.ticket].nodes = probe.nodes;
    nodes_promised_ += probe.nodes;
    return probe;
}

void OddsTree::fold(const ProbeResult& result) {
    nodes_ += result.nodes;
    next_ticket_ = std::max(next_ticket_, result.ticket + 1);
    if (result.loss) learn(result.key, {result.loss->least, result.loss->most});
    knowledge_of(result.key)->is_too_big |= result.is_too_big;
    for (const LossFact& fact : result.facts) {
        if (result.is_too_big && fact.cards + 1 == result.cards) learn(fact.key, {fact.loss.least, fact.loss.most});
    }

    const auto out = probes_out_.extract(result.ticket);
    if (out.empty()) return keep_within_memory();
    nodes_promised_ -= out.mapped().nodes;
    knowledge_of(result.key)->is_probed = false;
    for (Turn* turn : out.mapped().path) {
        add_up(*turn);
        if (--turn->probes_out == 0 && turn->loss().is_exact() && !turn->is_kept) turn->next = std::vector<Decision>();
    }
}

}  // namespace patience::four_kings
