#include "job/job.hpp"

#include "cli/games.hpp"
#include "support/data.hpp"
#include "support/property.hpp"
#include "sweep/chunking.hpp"
#include "work/checked_job.hpp"

namespace patience {
namespace {

using test::is_refused_with;

CheckedJob checked(const std::string& text, const std::vector<std::string>& settings = {}) {
    Job job(decode_document(text, "job.toml"));
    for (const std::string& setting : settings) job.set(setting);
    return CheckedJob(job, cli::all_games());
}

const std::string clean_job = "game = \"royal-family\"\n[seeds]\nrange = \"0-999\"\n[limits]\nnodes = 1000000\n";

TEST(Job, IsTheSameJobHoweverItIsTyped) {
    for (const char* text : {
             "My first job\n\ngame = royal-family  # no quotes\n[seeds]\nrange = 0-999\n[limits]\nnodes = 1,000,000\n",
             "Game = “Royal Family”\r\n[Seeds]\r\n\trange = '0 - 999'\r\n[limits]\r\nnodes = 1e6\r\n",
             "// aside\ngame = 'royal_family'\nseeds = {range = ['0-499', '500-999']}\nlimits.nodes = '1_000_000'",
             "name = 'x'\ngame = 'royal-family'\nsolver = 'omniscient'\nseeds.range = '0-999'\n"
             "seeds.shuffle = 'politaire'\nlimits = {nodes = 1_000_000, memory = '2G'}\noutput.keep = 'witnesses'",
         }) {
        EXPECT_EQ(checked(text).difference_from(checked(clean_job)), std::nullopt) << text;
    }
}

TEST(Job, TakesOverAnOlderSolversVerdictsButNoOlderPlayersGames) {
    std::vector<Game> later(cli::all_games().begin(), cli::all_games().end());
    for (Game& game : later) {
        for (SolverEntry& solver : game.solvers) {
            solver.read = [read = solver.read](const Job& job) {
                Workload workload = read(job);
                ++workload.solver_version;
                return workload;
            };
        }
    }
    for (const std::string solver : {"omniscient", "player"}) {
        const std::string text = "game = 'golf'\nseeds.range = '1-9'\nsolver = " + solver;
        const CheckedJob job(Job(decode_document(text, "job.toml")), later);
        EXPECT_TRUE(job.trusts(job.solver_version()));
        EXPECT_EQ(job.trusts(checked(text).solver_version()), solver == "omniscient");
    }
}

TEST(Job, ADifferenceNamesItsKey) {
    for (const std::string setting : {"rules.redeals=2", "seeds.range=0-998", "limits.nodes=5", "output.keep=verdicts",
                                      "solver=greedy-redeal", "game=indefatigable"}) {
        const auto difference = checked(clean_job, {setting}).difference_from(checked(clean_job));
        EXPECT_THAT(difference.value_or(""), testing::StartsWith(setting.substr(0, setting.find('='))));
    }
}

TEST(Job, ReadsBackFromItsStoredForm) {
    const CheckedJob job =
        checked(clean_job, {"name=a \"b\" \\ c", "limits.nodes=18446744073709551615", "limits.memory=3G"});
    const CheckedJob again(job.stored(), "file", cli::all_games());
    EXPECT_EQ(again.stored().text, job.stored().text);
    EXPECT_EQ(again.fingerprint(), job.fingerprint());
    EXPECT_EQ(again.memory(), std::uint64_t{3} << 30);
}

TEST(Job, RefusalsNameThePlaceAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {clean_job + "memroy = '1G'", "job.toml:6: unknown key 'limits.memroy'; did you mean 'limits.memory'?"},
        {clean_job + "keep = 'verdicts'", "job.toml:6: unknown key 'limits.keep'; did you mean 'output.keep'?"},
        {clean_job + "[outptu]", "job.toml:6: unknown key 'outptu'; did you mean 'output'?"},
        {clean_job + "[[output]]\nkeep = 'verdicts'", "job.toml:6: output: must be one table"},
        {clean_job + "Nodes = 5", "is given twice"},
        {clean_job + "memory = '1G", "job.toml:6: not valid TOML"},
        {clean_job + "stray words", "job.toml:6: not valid TOML"},
        {clean_job + "memory = 512", "job.toml:6: limits.memory: must be at least 1M"},
        {"gmae = 'peg'", "job.toml:1: unknown key 'gmae'; did you mean 'game'?"},
        {"game = 'royal-famly'", "job.toml:1: game: 'royal-famly' is not known; did you mean 'royal-family'?"},
        {"", "job.toml: game is missing"},
        {"a = " + std::string(100'000, '['), "nest more than 8 deep"},
        {"a.a.a.a.a.a.a.a.a.a = 1", "nest more than 8 deep"},
    };
    for (const auto& refusal : cases) EXPECT_THAT([&] { checked(refusal.first); }, is_refused_with(refusal.second));
    EXPECT_THAT([] { checked(clean_job, {"seeds.range=5-1"}); },
                is_refused_with("--set: seeds.range: the range '5-1' is reversed"));
    EXPECT_THAT([] { checked(clean_job, {"seeds.range"}); }, is_refused_with("is not KEY=VALUE"));
}

TEST(Job, AWindowsPathKeepsItsBackslashes) {
    const Job job(Document{"job.toml", R"(file = "data\my deals.txt")"}, "jobs");
    EXPECT_EQ(job.path_in(*job.find("file")), "jobs/data/my deals.txt");
}

TEST(Chunking, ShardsShareOutEveryChunkOnce) {
    test::check_property(300, [] {
        auto random = test::draw_random();
        const std::uint64_t units = std::max<std::uint64_t>(random() >> random() % 64, 1);
        Chunking chunking{units, random() % 70'000 + 1, {0, random() % 40 + 1}};
        std::uint64_t next_chunk = 0;
        std::uint64_t covered = 0;
        for (; chunking.shard.index < chunking.shard.count; ++chunking.shard.index) {
            RC_ASSERT(chunking.begin() == next_chunk);
            next_chunk = chunking.end();
            covered += chunking.units();
        }
        RC_ASSERT(covered == units);
    });
}

TEST(Json, ACountAboveTwoToThe53IsAString) {
    EXPECT_EQ(json_count(std::uint64_t{1} << 53).dump(), "9007199254740992");
    EXPECT_EQ(json_count((std::uint64_t{1} << 53) + 1).dump(), "\"9007199254740993\"");
    EXPECT_EQ(json_count("12").dump(), "12");
    EXPECT_EQ(json_count("577116156815309849672").dump(), "\"577116156815309849672\"");
}

}  // namespace
}  // namespace patience
