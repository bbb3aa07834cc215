#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/four_kings/check/plain_odds.hpp"
#include "games/four_kings/jobs/expectimax_tables.hpp"
#include "games/four_kings/text/notation.hpp"

namespace patience::four_kings {

namespace {

std::string fault_in_row(const std::string& cards, const std::string& fault) {
    return fmt::format("the row for {}: {}", cards.empty() ? "the start" : "the cards" + cards, fault);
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
    if (advice.next.empty() || advice.loss.overlaps(sum)) return {};
    return fmt::format("it loses {}, but the rows after it lose {}", loss_text(advice.loss), loss_text(sum));
}

class TreeAuditor {
public:
    explicit TreeAuditor(Adviser* again) : again_(again) {}

    void check(Position position, const Advice& advice, int depth, std::vector<Move> history,
               const std::string& cards) {
        ++rows_;
        std::string fault = fault_in(position, advice, depth);
        const Question question{history, advice.card};
        history.insert(history.end(), advice.best.begin(), advice.best.end());
        bool is_confirmed = !advice.next.empty() || position.is_won();
        if (fault.empty() && again_ != nullptr) fault = fault_on_searching(question, advice, history, is_confirmed);
        if (!fault.empty()) {
            audit_.faults.push_back(fault_in_row(cards, fault));
            return;
        }
        ++(is_confirmed ? audit_.checked : audit_.unchecked);
        for (const Advice& next : advice.next)
            check(position, next, depth - 1, history, cards + " " + to_text(next.card.value_or(Rank{})));
    }

    Audit finish() {
        audit_.text = fmt::format("Checked the moves and the arithmetic of {}.\n", counted(rows_, "row"));
        audit_.text +=
            again_ != nullptr
                ? fmt::format("Solving again confirmed {}.\n", counted(audit_.checked, "row"))
                : "Only solving again (--strict) can show that the deepest values are right and the moves are best.\n";
        return audit_;
    }

private:
    static std::string fault_in(Position& position, const Advice& advice, int depth) {
        if (const Count orderings = count_orderings(position, advice.card); advice.orderings != orderings) {
            return fmt::format("it has {} orderings, not {}", count_text(orderings), count_text(advice.orderings));
        }
        if (advice.is_best_proved && !advice.loss.is_exact()) return "its move is called proved, but its value is not";
        std::string fault = fault_in_moves(position, advice);
        if (fault.empty()) fault = fault_in_next(position, advice, depth);
        return fault;
    }

    /// A row claims that best play loses between its bounds, and that its own moves lose no more than the upper one.
    std::string fault_on_searching(const Question& question, const Advice& advice, const std::vector<Move>& history,
                                   bool& is_confirmed) {
        Loss best{0, 0};
        if (advice.is_best_proved) {
            const Advice found = again_->advise(question, 0);
            best = found.loss;
            if (found.is_best_proved && advice.loss.overlaps(best)) {
                is_confirmed = true;
                return found.best == advice.best ? ""
                                                 : fmt::format("the best moves are '{}', not '{}'", to_text(found.best),
                                                               to_text(advice.best));
            }
        } else {
            best = again_->test(question, advice.loss);
        }
        if (!advice.loss.overlaps(best))
            return fmt::format("it loses {}, but {} when solved again", loss_text(advice.loss), loss_text(best));

        const Loss allowed{0, advice.loss.most};
        const Loss achieved = again_->test({history, std::nullopt, std::vector<Move>()}, allowed);
        if (!allowed.overlaps(achieved))
            return fmt::format("it claims to lose at most {}, but its moves '{}' lose {}", count_text(allowed.most),
                               to_text(advice.best), loss_text(achieved));
        is_confirmed = !advice.is_best_proved && advice.loss.least <= best.least && achieved.is_within(allowed);
        return {};
    }

    Adviser* again_;
    std::uint64_t rows_ = 0;
    Audit audit_;
};

/// Calls `visit(position, advice, cards)` for each row that is `depth` cards deep, with its card revealed.
void for_each_row(Position position, const Advice& advice, int depth, const std::string& cards, const auto& visit) {
    if (advice.card) position.reveal(*advice.card);
    if (depth == 0) return visit(position, advice, cards);
    for (const Advice& next : advice.next) {
        for_each_row(position_after(position, advice.best), next, depth - 1,
                     cards + " " + to_text(next.card.value_or(Rank{})), visit);
    }
}

}  // namespace

Audit audit_advice(const Position& position, const Advice& root, int depth, Adviser* again) {
    TreeAuditor auditor(again);
    auditor.check(position, root, depth, {}, "");
    return auditor.finish();
}

void audit_plainly(const Position& position, const Advice& root, std::uint64_t memory, const std::stop_token& stop,
                   Audit& audit) {
    constexpr std::uint64_t most_nodes = 1'000'000;
    constexpr int most_cards_worth_trying = 10;
    Budget budget(std::min(most_nodes, memory / PlainOdds::bytes_per_node), stop);
    PlainOdds plain(budget);
    std::uint64_t confirmed = 0;
    std::optional<int> reach;
    const auto check = [&](const Position& shown, const Advice& advice, const std::string& cards) {
        const std::optional<std::uint64_t> loss = plain.loss(shown);
        if (!loss) return;
        ++confirmed;
        if (!Loss{*loss, *loss}.is_within(advice.loss)) {
            audit.faults.push_back(fault_in_row(cards, fmt::format("it loses {}, but {} by a plain search",
                                                                   loss_text(advice.loss), with_commas(*loss))));
        }
    };
    int depth = 0;
    for (const Advice* row = &root; !row->next.empty(); row = &row->next.front()) ++depth;
    for (; depth >= 0 && position.residue_size() - depth <= most_cards_worth_trying && budget.left() > 0; --depth) {
        for_each_row(position, root, depth, "", check);
        if (budget.left() > 0) reach = position.residue_size() - depth;
    }
    audit.text +=
        confirmed == 0
            ? "Every row has too many cards to come for the second, plain search; a larger output.depth gives rows "
              "with fewer.\n"
            : fmt::format("A second, plain search confirmed the values of {}{}.\n", counted(confirmed, "row"),
                          reach ? fmt::format(", among them all with up to {} to come", counted(*reach, "card")) : "");
}

}  // namespace patience::four_kings
