#include <fmt/format.h>

#include "core/text.hpp"
#include "games/described/deals.hpp"
#include "games/described/rules/witness.hpp"
#include "games/described/seating.hpp"
#include "games/described/sweep.hpp"
#include "games/described/text/notation.hpp"
#include "games/described/text/position_text.hpp"
#include "games/tabletop/table_game.hpp"

namespace patience::described {
namespace {

constexpr int player_version = 1;

struct PlayedDeals {
    Deals deals;
    Seating seating;
};

class PlayerSolver : public SweepPart<Solver, PlayedDeals> {
public:
    using SweepPart::SweepPart;

    Rows solve(std::span<const std::uint64_t> ids) override {
        if (!player_) player_ = question_.seating.make_player(stop_);
        Rows rows(1);
        for (const std::uint64_t id : ids) {
            throw_if_stopped(stop_);
            const std::uint64_t nodes_before = player_->nodes();
            const auto [moves, end] = play_out(*player_, question_.deals.position(id));
            rows.add(id, end.is_won() ? Verdict::won : Verdict::unknown, player_->nodes() - nodes_before,
                     end.is_won() ? rows.add_witness(encode_witness(moves)) : Rows::no_witness,
                     {static_cast<std::uint8_t>(end.cards_off)});
        }
        return rows;
    }

private:
    std::unique_ptr<player::Player> player_;  ///< Only a check that plays again needs the weights.
};

struct PlayerChecker : SweepPart<Checker, PlayedDeals> {
    using SweepPart::SweepPart;

    std::vector<Fault> replay(const Rows& rows) override { return question_.deals.replay(rows); }

    std::vector<Verdict> prove_again(std::span<const std::uint64_t> ids, std::uint64_t /*memory*/) override {
        std::vector<Verdict> verdicts(ids.size(), Verdict::unknown);
        return verdicts;
    }
};

struct PlayerPresenter : SweepPart<Presenter, PlayedDeals> {
    using SweepPart::SweepPart;

    std::string line(std::uint64_t id) const override { return to_text(question_.deals.position(id)); }

    Views show(std::uint64_t id, std::optional<ByteView> witness) const override {
        Views views = question_.deals.show(id, witness);
        if (witness) return views;
        try {
            const Position deal = question_.deals.position(id);
            const auto [moves, end] = play_out(*question_.seating.make_player({}), deal);
            std::vector<tabletop::PrintedMove> printed;
            for (const std::string& move : tabletop::move_texts(deal, moves)) printed.push_back({move});
            views.json["played"] = tabletop::move_texts(deal, moves);
            views.text +=
                fmt::format("\nVerdict: {} by today's player, after {}:\n{}", end.is_won() ? "won" : "not won",
                            counted(moves.size(), "move"), wrapped_moves(printed));
        } catch (const Failure& failure) {
            views.warnings.push_back(
                fmt::format("the game cannot be played again, to show its moves: {}", failure.what()));
        }
        return views;
    }
};

}  // namespace

Workload read_player_sweep(const Job& job) {
    for (const Field* budget : {common_keys().nodes.field(job), budget_keys().most_nodes.field(job)}) {
        if (budget != nullptr) budget->refuse("the player has no node limit: choose its player.effort");
    }
    if (const Field* exact = keys().exact_cards_off.field(job)) exact->refuse("it needs solver = \"omniscient\"");
    const Setup setup(job, Setup::Use::sweep);
    const Seating seating(job, setup);
    const PlayedDeals played{Deals(job, setup), seating};

    Settings settings = played.deals.settings();
    seating.write(settings);
    if (seating.method() == PlayerMethod::learned)
        learning::player_keys().fingerprint.write(settings, seating.fingerprint());
    std::vector<std::string> notes = played.deals.notes();
    notes.push_back(seating.knowledge());
    constexpr std::array<std::uint64_t, 3> games_per_chunk_by_effort{32, 4, 1};
    return {settings, player_version, notes,
            Sweep{played.deals.units,
                  {played.deals.cards_off()},
                  games_per_chunk_by_effort[static_cast<int>(seating.effort())],
                  player::Player::most_memory,
                  maker_of<PlayerSolver>(played),
                  maker_of<PlayerChecker>(played),
                  maker_of<PlayerPresenter>(played),
                  true},
            setup.changes};
}

}  // namespace patience::described
