// Every key that can change an answer is stored with the job, and is part of its identity.

#include <gmock/gmock.h>
#include <unistd.h>

#include <fstream>
#include <set>

#include "cli/games.hpp"
#include "core/text.hpp"
#include "support/data.hpp"
#include "work/checked_job.hpp"

namespace patience {
namespace {

/// A job, with ";" for a line's end; and settings, each of which makes it another job.
struct Changes {
    std::string job;
    std::vector<std::string> settings;
};

const std::string seeds = "seeds.range = '0-99999';";
const std::string ending = "game = 'four-kings'; position = {goals = '4 A 5 7', work = 'KKQT9/9K4J753/KTAA27698J'};";
const std::string release_2 = PATIENCE_SOURCE_DIR "/tests/data/release-2/";

std::vector<Changes> changes(const std::string& deals_file) {
    return {{seeds + "game = 'royal-family'",
             {"game=indefatigable", "solver=greedy-redeal", "limits.nodes=5", "output.keep=verdicts", "seeds.range=0-9",
              "seeds.shuffle=pysolfc", "seeds.precision=1%", "rules.redeals=2", "rules.build=up"}},
            {seeds + "game = 'royal-family'; seeds.precision = '1%'", {"seeds.at_least=50000"}},
            {"game = 'golf'; seeds.precision = '1%'", {"limits.most_nodes=1e6"}},
            {"game = 'delta-star'; deals.file = '" PATIENCE_SOURCE_DIR "/tests/data/format-1/deals.txt'",
             {"deals.file=" + deals_file}},
            {seeds + "game = 'four-kings'", {"rules.work_piles=5", "rules.seeded=true", "rules.hold_turned_card=true"}},
            {seeds + "game = 'four-kings'; solver = 'player'", {"player.effort=deep"}},
            {seeds + "game = 'yukon'; solver = 'player'", {"player.effort=deep", "player.method=greedy"}},
            {ending,
             {"position.goals=4 A 5 J", "position.work=KKQ9T/9K4J753/KTAA27698J", "position.play=8-W1",
              "orderings.range=0-9", "orderings.starts=8", "orderings.ends=8", "orderings.contains=8 6"}},
            {ending + "solver = 'expectimax'", {"output.depth=3", "limits.tolerance=1%"}},
            {"game = 'peg'; position = {board = 'triangle', vacate = 'a1'}",
             {"position.vacate=b2", "position.finish=a1", "position.play=a3-a1", "census.games=false"}},
            {"game = 'peg'; position.vacate = 'c3'; position.board = 'english'", {"position.board=french"}},
            {"game = 'peg'; position = {diagram = ['*', '* *', '. * *'], legend = '*._', lattice = 'triangular'}",
             {"position.diagram=['.', '* *', '* * *']", "position.legend=.*_", "position.lattice=square"}},
            {seeds + "game = 'custom'; rules.file = '" + release_2 + "carrier-rules.toml'",
             {"rules.file=" + release_2 + "like-fan-rules.toml"}},
            {seeds + "game = 'klondike'",
             {"rules.decks=2",
              "rules.piles=6",
              "rules.layout=rows",
              "rules.face_down=none",
              "rules.build=up",
              "rules.build_by=any-suit",
              "rules.move=one-card",
              "rules.runs_by=same-suit",
              "rules.runs_land_by=same-suit",
              "rules.spaces=none",
              "rules.refill=waste",
              "rules.base=5",
              "rules.foundations_build=down",
              "rules.foundations_start=one-card",
              "rules.take_back=false",
              "rules.cells=1",
              "rules.reserve=1",
              "rules.stock=20",
              "rules.draw=2",
              "rules.passes=2",
              "output.exact_cards_off=true"}},
            {seeds + "game = 'freecell'; rules.take_back = false",
             {"rules.cells_filled=1", "rules.ranks=12", "rules.goal=hole", "rules.redeals=1",
              "rules.foundations_by=same-colour"}},
            {seeds + "game = 'freecell'; rules.redeals = 1", {"rules.redeal_packet=2"}},
            {seeds + "game = 'golf'", {"rules.hole_starts=AS", "rules.hole_wraps=true", "rules.stock_goes_to=waste"}},
            {seeds + "game = 'canfield'", {"rules.reserve_plays=any-card"}},
            {seeds + "game = 'spider'", {"rules.deal_over_spaces=true", "rules.suits=2"}},
            {seeds + "game = 'cruel'",
             {"rules.build_step=2", "rules.build_wraps=true", "rules.sinks=K", "rules.foundations_step=2",
              "rules.redeal_order=buried-first"}},
            {seeds + "game = 'pyramid'",
             {"rules.shape=o.o.o.o.o.o.o/o.o.o.o.o.o.o/o.o.o.o.o.o.o/o.o.o.o.o.o.o", "rules.match=14",
              "rules.stock_top_plays=false", "rules.leftovers=false"}},
            {seeds + "game = 'aces-up'", {"rules.must_discard=false"}},
            {seeds + "game = 'montana'", {"rules.fixed_suits=true"}},
            {seeds + "game = 'accordion'", {"rules.row=20", "rules.jumps_left=2", "rules.jumps_right=1"}}};
}

Job job_of(std::string text) {
    std::ranges::replace(text, ';', '\n');
    return Job(Document{"job.toml", text});
}

void expect_another_job(const CheckedJob& before, const CheckedJob& after) {
    EXPECT_NE(after.fingerprint(), before.fingerprint());
    EXPECT_EQ(CheckedJob(after.stored(), "file", cli::all_games()).identity(), after.identity());
}

TEST(JobKeys, EachChangesTheIdentityAndIsStoredOrIsKnownToChangeNoAnswer) {
    std::set<std::string> tried{// These change no answer.
                                "name", "limits.memory",
                                // These only check other keys. The fingerprints stand in the identity for their files.
                                "position.residue", "deals.fingerprint", "player.fingerprint",
                                // This only says how the file of deals is to be read.
                                "deals.layout",
                                // These are for one position at a desk, and `run` refuses them.
                                "position.stock", "position.piles", "position.cards", "position.blind",
                                // These are tried below, and with trained weights by test_player.py.
                                "stipulate", "player.weights"};
    const std::string deals_file = testing::TempDir() + "/patience-deal-" + std::to_string(::getpid());
    std::ofstream(deals_file) << split(test::data_lines("delta-star.tsv")[1], '\t').back();
    for (const auto& [text, settings] : changes(deals_file)) {
        for (const std::string& setting : settings) {
            SCOPED_TRACE(setting);
            Job changed = job_of(text);
            changed.set(setting);
            EXPECT_NO_THROW(expect_another_job({job_of(text), cli::all_games()}, {changed, cli::all_games()}));
            tried.insert(setting.substr(0, setting.find('=')));
        }
    }
    std::filesystem::remove(deals_file);
    expect_another_job({job_of(ending), cli::all_games()},
                       {job_of(ending + "[[stipulate]]; turned = '8'; goes_to = 'W2'"), cli::all_games()});

    for (const Game& game : cli::all_games()) {
        for (const KeyEntry& key : game.keys->entries())
            EXPECT_TRUE(tried.contains(key.name) || key.name.starts_with("desk.")) << key.name;
    }
}

TEST(JobKeys, ThatChangeNoAnswerLeaveTheIdentity) {
    const CheckedJob plain(job_of(seeds + "game = 'fan'"), cli::all_games());
    const CheckedJob named(job_of(seeds + "game = 'fan'; name = 'x'; limits.memory = '3G'"), cli::all_games());
    EXPECT_EQ(named.fingerprint(), plain.fingerprint());
}

}  // namespace
}  // namespace patience
