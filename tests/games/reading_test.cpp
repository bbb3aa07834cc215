// No game may answer a question that it has misread.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "cli/games.hpp"
#include "core/text.hpp"
#include "support/data.hpp"
#include "support/property.hpp"
#include "work/checked_job.hpp"

namespace patience {
namespace {

Job quick_job(const std::vector<std::string>& settings) {
    Job job;
    for (const std::string& setting : settings) job.set(setting);
    job.set("limits.nodes=2000");
    return job;
}

Views solved(Job job, std::optional<Document> file = {}) {
    const Game& game = game_of(job, cli::all_games());
    game.read_printout(job, file);
    return game.commands.at("solve")(job, file, {});
}

/// Some way along the solution, if one was found.
Views solved_midway(Job job, std::mt19937_64& random) {
    std::vector<std::string> moves = solved(job).json["moves"];
    moves.resize(random() % std::max<std::size_t>(moves.size(), 1));
    if (!moves.empty()) job.set(fmt::format("desk.play={}", fmt::join(moves, " ")));
    return solved(job);
}

void assert_reads_back(const Views& printed, const std::string& game, const std::vector<std::string>& keys) {
    RC_LOG() << printed.text;
    const Views again = solved(quick_job({"game=" + game}), Document{"printed", printed.text});
    for (const std::string& key : keys) RC_ASSERT(again.json.at(key).dump() == printed.json.at(key).dump());
}

TEST(Printouts, OfCardGamesReadBackAsTheSamePosition) {
    test::check_property(60, [] {
        auto random = test::draw_random();
        const std::string game = std::array{"four-kings", "calculation", "indefatigable", "royal-family"}[random() % 4];
        Job job = quick_job({"game=" + game, fmt::format("desk.seed={}", random() % 1000)});
        const bool has_work_piles = game == "four-kings" || game == "calculation";
        if (has_work_piles) job.set(fmt::format("rules.work_piles={}", 4 + random() % 3));
        assert_reads_back(solved_midway(job, random), game,
                          has_work_piles ? std::vector<std::string>{"position", "rules"}
                                         : std::vector<std::string>{"piles", "redeals_left"});
    });
}

TEST(Printouts, OfPegBoardsOfAnyShapeReadBackAsTheSamePosition) {
    test::check_property(150, [] {
        auto random = test::draw_random();
        const std::size_t width = 1 + random() % 7;
        const std::string symbols = std::array{"*._", "****.", "*", "*....__", "***._"}[random() % 5];
        std::string diagram;
        for (std::size_t cell = width * (1 + random() % 5); cell-- > 0;) {
            diagram += diagram.empty() ? '*' : symbols[random() % symbols.size()];
            if (cell % width == 0) diagram += '\n';
        }
        const Job job = quick_job({"game=peg", "position.legend=*._",
                                   random() % 3 == 0 ? "position.lattice=triangular" : "position.lattice=square"});
        const Views printed = solved(job, Document{"diagram", diagram});
        assert_reads_back(printed, "peg", {"verdict", "moves"});
        const auto board_in = [](const std::string& text) { return text.substr(0, text.find("Verdict")); };
        RC_ASSERT(board_in(solved(quick_job({"game=peg"}), Document{"printed", printed.text}).text) ==
                  board_in(printed.text));
    });
}

/// Four deals, in one of the ways in which people write them.
std::string file_of_deals(const std::string& game, std::mt19937_64& random) {
    const bool has_piles = game != "four-kings";
    const std::vector<std::string> lines = test::data_lines(has_piles ? "delta-star.tsv" : "four-kings-deals.tsv");
    const std::uint64_t style = random() % (has_piles ? 6 : 4);
    std::string text = random() % 2 == 0 ? "" : "My deals\n# Dealt by hand\n";
    for (int number = 1; number <= 4; ++number) {
        std::string deal(split(lines[1 + random() % (lines.size() - 1)], '\t').back());
        if (style == 1)
            std::erase_if(deal, [&](char letter) { return letter == ' ' || (letter == '/' && game != "alpha-star"); });
        if (style >= 4) std::ranges::replace(deal, '/', '\n');
        if (style == 2) text += fmt::format("Deal #{}: ", number);
        if (style == 5) text += fmt::format("\nDeal {}\n", number);
        text += deal + (style == 3 ? "  # a note\n" : "\n");
    }
    return text;
}

TEST(Deals, AfterOneSlipAreAsManyAsBeforeOrAreRefused) {
    const std::string path = fmt::format("{}/patience-deals-{}.txt", testing::TempDir(), ::getpid());
    int accepted = 0;
    test::check_property(100, [&] {
        auto random = test::draw_random();
        const std::string game = std::array{"delta-star", "four-kings", "alpha-star"}[random() % 3];
        const auto count_in = [&](const std::string& text) {
            std::ofstream(path) << text;
            return CheckedJob(quick_job({"game=" + game, "deals.file=" + path}), cli::all_games()).deals().size();
        };
        const std::string clean = file_of_deals(game, random);
        RC_ASSERT(count_in(clean) == 4U);
        for (int slip = 0; slip < 40; ++slip) {
            constexpr std::string_view keyboard = "0123456789AJQKTSHCDOlx #/:;,.-|\n";
            std::string text = clean;
            // Slips at the start of a line do the most harm.
            const std::size_t anywhere = random() % text.size();
            const std::size_t at = slip % 4 == 0 ? text.rfind('\n', anywhere - (anywhere > 0 ? 1 : 0)) + 1 : anywhere;
            const std::array changes{std::string(), std::string(2, text[at]),
                                     std::string(1, keyboard[random() % keyboard.size()])};
            text.replace(at, 1, changes[random() % changes.size()]);
            try {
                if (count_in(text) != 4U) RC_FAIL(text);
                ++accepted;
            } catch (const InputError& error) {
                RC_ASSERT(error.has_place());
            }
        }
    });
    EXPECT_GT(accepted, 100);
    std::filesystem::remove(path);
}

TEST(Deals, OfALongFileAreThoseOfItsPartsThoughLittleIsReadAtOnce) {
    const std::string path = fmt::format("{}/patience-long-{}.txt", testing::TempDir(), ::getpid());
    test::check_property(6, [&] {
        auto random = test::draw_random();
        const std::string game = std::array{"delta-star", "four-kings", "alpha-star"}[random() % 3];
        const auto deals_in = [&](const std::string& text) {
            std::ofstream(path) << text;
            return CheckedJob(quick_job({"game=" + game, "deals.file=" + path}), cli::all_games()).deals();
        };
        const std::string four = file_of_deals(game, random);
        const std::string untitled = four.starts_with("My") ? four.substr(four.find('\n') + 1) : four;
        std::string text = four;
        std::uint64_t count = 4;
        for (; text.size() < 600'000; count += 4) text += untitled;
        const DealList few = deals_in(four);
        const DealList many = deals_in(text);
        RC_ASSERT(many.size() == count);
        for (std::uint64_t index = 0; index < count; ++index) RC_ASSERT(many[index] == few[index % 4]);
    });
    std::filesystem::remove(path);
}

}  // namespace
}  // namespace patience
