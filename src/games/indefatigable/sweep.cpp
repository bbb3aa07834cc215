#include "games/indefatigable/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/text.hpp"
#include "games/indefatigable/check/plain_search.hpp"
#include "games/indefatigable/rules/witness.hpp"
#include "games/indefatigable/setup.hpp"
#include "games/indefatigable/text/position_text.hpp"

namespace patience::indefatigable {
namespace {

enum : std::size_t { cards_off_column, redeals_used_column, column_count };

std::uint64_t deals_per_chunk(const Rules& rules) {
    // There is no playout for piles that build only as the foundations do, so their wins take longer to find.
    const bool buries_cards = rules.build == (rules.base == Rank::ace ? Build::up : Build::down);
    if (buries_cards) return 2048;
    return rules.build != Build::both && rules.redeals > 0 ? 8192 : 16384;
}

struct Deals {
    Setup setup;
    std::shared_ptr<const DealUnits> units;

    /// What `redeals_used` holds for a unit that is not won: more than any win can use.
    std::uint8_t not_won() const { return setup.rules.redeals + 1; }

    /// Calls `visit(index, position)` for each of the ids in turn.
    template <typename Visit>
    void for_each_position(std::span<const std::uint64_t> ids, Visit&& visit) const {
        if (!units->from_seeds()) {
            for (std::size_t index = 0; index < ids.size(); ++index)
                visit(index, setup.position_of(units->deal(ids[index])));
            return;
        }
        constexpr std::size_t decks_at_once = 128;
        for (std::size_t index = 0; index < ids.size();) {
            for (const Deck& deck :
                 shuffled_decks(units->shuffle(), ids.subspan(index, std::min(decks_at_once, ids.size() - index)))) {
                visit(index++, Position(setup.rules, deck, units->shuffle()));
            }
        }
    }

    std::vector<std::string> notes() const {
        std::vector<std::string> notes;
        if (setup.method == Method::greedy_redeal) {
            notes.emplace_back("greedy-redeal is a heuristic: a deal that it does not win is unknown, not lost.");
        }
        notes.push_back(fmt::format("A redeals_used of {} marks a {} that is not won.", not_won(), units->name()));
        // A deal that lacks a Two by mistake reads as one in which that card has come off.
        std::uint64_t count = 0;
        units->deals().for_each([&](std::string_view deal) {
            const auto is_of_a_card = [](unsigned char letter) { return std::isalnum(letter) != 0; };
            count += std::ranges::count_if(deal, is_of_a_card) < 2 * cards_in_play ? 1 : 0;
        });
        if (count > 0) {
            notes.push_back(fmt::format("In {}, the cards that the piles lack are taken to be on the foundations.",
                                        counted(count, "deal")));
        }
        return notes;
    }
};

struct FanSolver : SweepPart<Solver, Deals> {
    using SweepPart::SweepPart;

    Rows solve(std::span<const std::uint64_t> ids) override {
        Rows rows(column_count);
        rows.reserve(ids.size());
        DealSolver solver = question_.setup.make_solver(stop_);

        question_.for_each_position(ids, [&](std::size_t index, const Position& position) {
            const Outcome outcome = solver.solve(position);
            const bool is_won = outcome.verdict == Verdict::won;
            rows.add(ids[index], outcome.verdict, outcome.nodes,
                     is_won ? rows.add_witness(solver.witness()) : Rows::no_witness,
                     {static_cast<std::uint8_t>(outcome.cards_off),
                      is_won ? static_cast<std::uint8_t>(outcome.redeals) : question_.not_won()});
        });
        return rows;
    }
};

struct FanChecker : SweepPart<Checker, Deals> {
    using SweepPart::SweepPart;

    std::vector<Fault> replay(const Rows& rows) override {
        std::vector<Fault> faults;
        std::vector<std::size_t> won_rows;
        std::vector<std::uint64_t> won_ids;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const bool is_won = rows.verdict[row] == Verdict::won;
            if (is_won != (rows.columns[cards_off_column][row] == cards_in_play) ||
                is_won == (rows.columns[redeals_used_column][row] == question_.not_won())) {
                faults.push_back({rows.id[row], "cards_off or redeals_used does not agree with the verdict"});
            } else if (is_won) {
                won_rows.push_back(row);
                won_ids.push_back(rows.id[row]);
            }
        }
        question_.for_each_position(won_ids, [&](std::size_t index, const Position& position) {
            const std::optional<ByteView> witness = rows.witness_of(won_rows[index]);
            const std::optional<int> redeals = witness ? replay_witness(position, *witness) : std::nullopt;
            const int recorded = rows.columns[redeals_used_column][won_rows[index]];
            if (!redeals) {
                faults.push_back({won_ids[index], witness ? "its witness does not win" : "it has no witness"});
            } else if (*redeals != recorded) {
                faults.push_back(
                    {won_ids[index], fmt::format("redeals_used is {}, but its witness takes {}", recorded, *redeals)});
            }
        });
        return faults;
    }

    std::vector<Verdict> prove_again(std::span<const std::uint64_t> ids, std::uint64_t memory) override {
        std::vector<Verdict> verdicts;
        question_.for_each_position(ids, [&](std::size_t, const Position& position) {
            verdicts.push_back(decide_plainly(position, memory - memory / 8, stop_));
        });
        return verdicts;
    }
};

struct FanPresenter : SweepPart<Presenter, Deals> {
    using SweepPart::SweepPart;

    std::string line(std::uint64_t id) const override {
        return to_text(question_.setup.position_of(question_.units->deal(id)));
    }

    Views show(std::uint64_t id, std::optional<ByteView> witness) const override {
        ShownDeal shown = question_.setup.shown(question_.units->deal(id));
        if (witness) shown.line = winning_line(shown.position, *witness);
        return views_of(shown);
    }
};

}  // namespace

Workload read_sweep(const Job& job) {
    Setup setup(job);
    if (setup.memory_needed() > setup.memory)
        setup.nodes = nodes_that_fit(job, setup.nodes, setup.nodes_in_memory(), setup.memory_needed());
    if (const Field* position = job.find("position"))
        position->refuse("'run' takes [seeds] or [deals]; for one position, use 'patience solve'");
    const Deals deals{setup, std::make_shared<DealUnits>(job, setup.deal_reader())};
    Settings settings = setup.rule_settings();
    deals.units->write(settings);
    common_keys().nodes.write(settings, setup.nodes);
    return {settings, 1, deals.notes(),
            Sweep{deals.units,
                  {{"cards_off", cards_in_play, {cards_in_play, cards_in_play}, {0, cards_in_play - 1}},
                   {"redeals_used", deals.not_won(), {0, deals.not_won() - 1U}, {deals.not_won(), deals.not_won()}}},
                  deals_per_chunk(setup.rules),
                  setup.memory_needed(),
                  maker_of<FanSolver>(deals),
                  maker_of<FanChecker>(deals),
                  maker_of<FanPresenter>(deals)}};
}

}  // namespace patience::indefatigable
