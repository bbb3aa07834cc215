#include <fmt/format.h>

#include "games/four_kings/check/move_witness.hpp"
#include "games/four_kings/jobs/units.hpp"
#include "games/four_kings/jobs/workloads.hpp"
#include "games/four_kings/player/player.hpp"
#include "games/four_kings/text/keys.hpp"
#include "games/four_kings/text/player_choice.hpp"
#include "games/four_kings/text/solution.hpp"

namespace patience::four_kings {

namespace {

struct Deals {
    Position position;
    std::shared_ptr<const Units> units;
    PlayerChoice player;

    std::vector<Rank> stock(std::uint64_t id) const { return units->ranks({&id, 1}); }
};

/// A player, and the goal moves with which it opens every game.
class Seat {
public:
    Seat(const Deals& deals, const std::stop_token& stop)
        : player_(deals.player.weights().network, deals.position, deals.player.effort(), stop),
          opening_(player_.choose(player_.situation_at(deals.position), std::nullopt)) {}

    player::PlayedGame play(std::span<const Rank> stock) {
        player::PlayedGame game = player::play_out(player_, opening_.next, stock);
        game.moves.insert(game.moves.begin(), opening_.moves.begin(), opening_.moves.end());
        return game;
    }

    std::uint64_t nodes() const { return player_.nodes(); }

private:
    player::Player player_;
    player::Choice opening_;
};

class PlayerSolver : public SweepPart<Solver, Deals> {
public:
    using SweepPart::SweepPart;

    Rows solve(std::span<const std::uint64_t> ids) override {
        if (!seat_) seat_ = std::make_unique<Seat>(question_, stop_);
        Rows rows(1);
        for (const std::uint64_t id : ids) {
            const std::uint64_t nodes_before = seat_->nodes();
            const player::PlayedGame game = seat_->play(question_.stock(id));
            rows.add(id, game.is_won ? Verdict::won : Verdict::unknown, seat_->nodes() - nodes_before,
                     game.is_won ? rows.add_witness(encode_moves(game.moves)) : Rows::no_witness,
                     {static_cast<std::uint8_t>(game.cards_placed)});
        }
        return rows;
    }

private:
    std::unique_ptr<Seat> seat_;  ///< Only a check that plays again needs the weights.
};

struct PlayerChecker : SweepPart<Checker, Deals> {
    using SweepPart::SweepPart;

    std::vector<Fault> replay(const Rows& rows) override {
        std::vector<Fault> faults;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (rows.verdict[row] != Verdict::won) continue;
            const std::vector<Rank> stock = question_.stock(rows.id[row]);
            if (!winning_moves(question_.position, stock, rows.witness_of(row).value_or(ByteView()))) {
                faults.push_back({rows.id[row], "its moves are not legal, or do not win"});
            } else if (rows.columns[0][row] != stock.size()) {
                faults.push_back({rows.id[row], fmt::format("it places {} cards, but cards_placed is {}", stock.size(),
                                                            rows.columns[0][row])});
            }
        }
        return faults;
    }

    std::vector<Verdict> prove_again(std::span<const std::uint64_t> ids, std::uint64_t /*memory*/) override {
        std::vector<Verdict> verdicts(ids.size(), Verdict::unknown);
        return verdicts;
    }
};

struct PlayerPresenter : SweepPart<Presenter, Deals> {
    using SweepPart::SweepPart;

    std::string line(std::uint64_t id) const override { return to_text(question_.stock(id)); }

    Views show(std::uint64_t id, std::optional<ByteView> witness) const override {
        KnownGame game{question_.position, question_.stock(id)};
        if (witness) {
            game.moves = winning_moves(game.position, game.stock, *witness);
            if (!game.moves) throw Failure("the witness does not replay to a win");
            return views_of(game);
        }
        try {
            game.played = Seat(question_, {}).play(game.stock).moves;
            return views_of(game);
        } catch (const Failure& failure) {
            return {json_of(game),
                    text_of(game),
                    {fmt::format("the game cannot be played again, to show its moves: {}", failure.what())}};
        }
    }
};

}  // namespace

Workload read_player_sweep(const Job& job) {
    const bool has_deals = job.find("seeds") != nullptr || job.find("deals") != nullptr;
    if (!has_deals && job.find("position") == nullptr)
        throw InputError("the player has nothing to play: give [seeds] or [deals]");
    if (const Field* orderings = job.find("orderings"); has_deals && orderings != nullptr)
        orderings->refuse("a job takes it, or [seeds] or [deals], but not both");
    if (const Field* tolerance = keys().tolerance.field(job)) tolerance->refuse("it needs solver = \"expectimax\"");
    if (const Field* nodes = common_keys().nodes.field(job))
        nodes->refuse("the player has no node limit: choose its player.effort");

    const Setup setup = read_setup(job);
    if (setup.position.residue_size() == 0)
        job.find("position")->refuse("no card is left to turn: use 'patience solve'");
    Settings settings = setup.is_whole_deal ? setup.rule_settings() : setup.settings();
    const Deals deals{setup.position, (has_deals ? read_deals : read_orderings)(job, setup, settings),
                      PlayerChoice(job, weights_for(setup.start.rules()))};
    deals.player.write(settings);
    learning::player_keys().fingerprint.write(settings, deals.player.fingerprint());

    constexpr std::array<std::uint64_t, 3> games_per_chunk_by_effort{64, 2, 1};
    constexpr std::uint64_t memory_per_thread = 16 << 20;
    const auto cards = static_cast<std::uint8_t>(setup.position.residue_size());
    // The last few cards of a game take little time.
    const std::uint64_t games_per_chunk =
        games_per_chunk_by_effort[static_cast<int>(deals.player.effort())] * (cards <= rank_count ? 16 : 1);
    return {settings, 1, setup.notes(),
            Sweep{deals.units,
                  {{"cards_placed", cards, {cards, cards}, {0, cards}}},
                  games_per_chunk,
                  memory_per_thread,
                  maker_of<PlayerSolver>(deals),
                  maker_of<PlayerChecker>(deals),
                  maker_of<PlayerPresenter>(deals),
                  true}};
}

}  // namespace patience::four_kings
