#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/four_kings/jobs/expectimax_tables.hpp"
#include "games/four_kings/rules/notation.hpp"

namespace patience::four_kings {

namespace {

bool can_both_hold(const Loss& one, const Loss& other) {
    return one.least <= other.most && other.least <= one.most;
}

/// Plays a row's moves, and says what is wrong with them, if anything.
std::string fault_in_moves(Position& position, const Advice& advice) {
    if (advice.card) position.reveal(*advice.card);
    const int cards_before = position.residue_size();
    for (const Move move : advice.best) {
        if (!position.allows(move)) return fmt::format("{} is illegal: {}", to_text(move), explain(position, move));
        position.play(move);
    }
    if (cards_before - position.residue_size() != (advice.card ? 1 : 0))
        return "its moves do not place just its own card";
    if (position.residue_size() == 0 && advice.loss.most != (position.is_won() ? 0 : 1)) {
        return "its count is not the outcome of its moves";
    }
    return {};
}

std::string fault_in_next(const Position& position, const Advice& advice, int depth) {
    std::vector<Rank> expected = depth > 0 ? position.residue() : std::vector<Rank>();
    expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
    if (!std::ranges::equal(advice.next, expected, {}, &Advice::card))
        return "it is not followed by each card that can come";

    Loss sum{0, 0};
    for (const Advice& next : advice.next) sum = {sum.least + next.loss.least, sum.most + next.loss.most};
    if (advice.next.empty() || can_both_hold(advice.loss, sum)) return {};
    return fmt::format("it loses {}, but the rows after it lose {}", loss_text(advice.loss), loss_text(sum));
}

std::string fault_against(const Advice& advice, const Advice& again) {
    if (!can_both_hold(advice.loss, again.loss)) {
        return fmt::format("it loses {}, but {} when solved again", loss_text(advice.loss), loss_text(again.loss));
    }
    if (advice.is_best_proved && again.is_best_proved && advice.best != again.best) {
        return fmt::format("the best moves are '{}', not '{}'", to_text(again.best), to_text(advice.best));
    }
    return {};
}

class TreeAuditor {
public:
    explicit TreeAuditor(bool strict) : strict_(strict) {}

    void check(Position position, const Advice& advice, int depth, const Advice* again, const std::string& cards) {
        ++rows_;
        std::string fault = fault_in(position, advice, depth, again);
        if (!fault.empty()) {
            audit_.faults.push_back(
                fmt::format("the row for {}: {}", cards.empty() ? "the start" : "the cards" + cards, fault));
            return;
        }
        const bool is_reproved = again != nullptr && advice.loss.least <= again->loss.least &&
                                 again->loss.most <= advice.loss.most &&
                                 (again->is_best_proved || !advice.is_best_proved);
        const bool follows_from_rules = !strict_ && (!advice.next.empty() || position.is_won());
        ++(is_reproved || follows_from_rules ? audit_.checked : audit_.unchecked);

        const bool same_line = again != nullptr && again->best == advice.best;
        for (std::size_t index = 0; index < advice.next.size(); ++index) {
            const Advice& next = advice.next[index];
            check(position, next, depth - 1, same_line ? &again->next[index] : nullptr,
                  cards + " " + to_text(next.card.value_or(Rank{})));
        }
    }

    Audit finish() {
        audit_.text = fmt::format("Checked the moves and the arithmetic of {}.\n", counted(rows_, "row"));
        audit_.text +=
            strict_
                ? fmt::format("Solving again confirmed {}.\n", counted(audit_.checked, "row"))
                : "Only solving again (--strict) can show that the deepest values are right and the moves are best.\n";
        return audit_;
    }

private:
    static std::string fault_in(Position& position, const Advice& advice, int depth, const Advice* again) {
        if (const Count orderings = count_orderings(position, advice.card); advice.orderings != orderings) {
            return fmt::format("it has {} orderings, not {}", count_text(orderings), count_text(advice.orderings));
        }
        if (advice.is_best_proved && !advice.loss.is_exact()) return "its move is called proved, but its value is not";
        std::string fault = fault_in_moves(position, advice);
        if (fault.empty()) fault = fault_in_next(position, advice, depth);
        if (fault.empty() && again != nullptr) fault = fault_against(advice, *again);
        return fault;
    }

    bool strict_;
    std::uint64_t rows_ = 0;
    Audit audit_;
};

}  // namespace

Audit audit_advice(const Position& position, const Advice& root, int depth, const std::optional<Advice>& again) {
    TreeAuditor auditor(again.has_value());
    auditor.check(position, root, depth, again ? &*again : nullptr, "");
    return auditor.finish();
}

}  // namespace patience::four_kings
