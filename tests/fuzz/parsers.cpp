// Feeds any bytes to the parsers, which may only succeed or throw an InputError. The first byte chooses the parser.

#include <cstdlib>

#include "cli/games.hpp"
#include "core/id_set.hpp"
#include "core/numbers.hpp"
#include "games/described/check/prover.hpp"
#include "games/described/engines/engines.hpp"
#include "games/described/rules/deal.hpp"
#include "games/described/search/deal_solver.hpp"
#include "games/described/text/rules_reader.hpp"
#include "sweep/chunking.hpp"
#include "work/checked_job.hpp"

namespace patience {
namespace {

/// A job must also read back, from its stored form, as the same job.
void read_job(const Document& document) {
    Job job(document);
    if (job.find("deals") != nullptr || job.find("player.weights") != nullptr || job.find("rules.file") != nullptr)
        return;  // That would open any file that the input names.
    const CheckedJob checked(job, cli::all_games());
    if (checked.difference_from(CheckedJob(checked.stored(), "the stored job", cli::all_games()))) std::abort();
}

/// The first line is the game, and perhaps a layout. The second is the moves to play, and the rest a deal or a diagram.
void read_position(const Document& document) {
    const std::string& text = document.text;
    const std::size_t game_end = text.find('\n');
    const std::size_t moves_end = game_end == std::string::npos ? game_end : text.find('\n', game_end + 1);
    if (moves_end == std::string::npos) return;
    Job job;
    const std::size_t name_end = std::min(text.find(' '), game_end);
    job.set("game", text.substr(0, name_end), {"--game"});
    if (name_end < game_end) job.set("deals.layout", text.substr(name_end + 1, game_end - name_end - 1), {"--layout"});
    if (moves_end > game_end + 1) {
        job.set("desk.play", text.substr(game_end + 1, moves_end - game_end - 1), {"--play"});
        job.set("desk.review=true");
    }
    job.set("desk.html=unwritten");
    job.set("limits.nodes=20");
    job.set("limits.memory=16M");
    const Game& game = game_of(job, cli::all_games());
    std::optional position = Document{"position", text.substr(moves_end + 1)};
    game.read_printout(job, position);
    game.commands.at("solve")(job, position, {});
}

void read_rules(const Document& document) {
    described::RulesReader reader;
    reader.add_file(document);
    const described::Rules rules = reader.rules();
    described::DealSolver(searches_for(rules), 20).solve(described::dealt(rules, Shuffle::solvitaire, 1));
}

/// The first byte chooses a deal that can be won, and the rest are a proof that it cannot.
void read_proof(ByteView bytes) {
    using namespace described;
    static const auto games = [] {
        std::vector<Rules> all;
        for (const char* name :
             {"klondike", "canfield", "golf", "king-albert", "free-cell", "yukon", "east-haven", "scotch-patience"}) {
            RulesReader reader;
            reader.add_preset(name);
            all.push_back(reader.rules());
        }
        return all;
    }();
    static const auto winnable = [] {
        std::vector<Position> all;
        for (const Rules& rules : games) {
            Seed seed = 1;
            while (DealSolver(searches_for(rules), 3000).solve(dealt(rules, Shuffle::solvitaire, seed)).verdict !=
                   Verdict::won)
                ++seed;
            all.push_back(dealt(rules, Shuffle::solvitaire, seed));
        }
        return all;
    }();
    if (bytes.empty()) return;
    try {
        const check::Finding finding =
            check::Prover().check(winnable[bytes[0] % winnable.size()], decode_proof(bytes.subspan(1)), 400'000);
        if (finding.result == check::Finding::Result::proved) std::abort();
    } catch (const Failure&) {
        return;
    }
}

void read_values(const std::string& text) {
    const auto attempt = [&](auto parse) {
        try {
            parse(text);
        } catch (const InputError&) {
            return;
        }
    };
    attempt(parse_count);
    attempt(parse_bytes);
    attempt(parse_seconds);
    attempt(parse_ranks);
    attempt(parse_cards);
    attempt(parse_counted_ranks);
    attempt(Shard::parse);
    attempt([](const std::string& assignment) { Job().set(assignment); });
    const std::string canonical = IdSet::parse(text).text();
    if (IdSet::parse(canonical).text() != canonical) std::abort();
}

}  // namespace
}  // namespace patience

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace patience;
    if (size == 0) return 0;
    const std::string bytes(data + 1, data + size);
    try {
        if (data[0] == 'J') read_job(decode_document(bytes, "job"));
        if (data[0] == 'P') read_position(decode_document(bytes, "position"));
        if (data[0] == 'R') read_rules(decode_document(bytes, "rules"));
        if (data[0] == 'L') read_proof({data + 1, size - 1});
        if (data[0] == 'V') read_values(bytes);
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
