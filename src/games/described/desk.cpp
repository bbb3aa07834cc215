#include "games/described/desk.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/text.hpp"
#include "games/described/answer.hpp"
#include "games/described/blind_desk.hpp"
#include "games/described/losses.hpp"
#include "games/described/seating.hpp"
#include "games/described/text/lines.hpp"
#include "games/described/text/position_text.hpp"
#include "games/described/text/scene.hpp"
#include "games/described/text/standard_notation.hpp"
#include "games/described/text/written_position.hpp"
#include "games/tabletop/table_game.hpp"
#include "work/guided_sitting.hpp"
#include "work/page.hpp"

namespace patience::described {

namespace {

Outcome solve_briefly(const Setup& setup, const Position& position, const std::stop_token& stop,
                      const OnProgress& on_progress = {}) {
    DealSolver solver = setup.make_solver(stop);
    Outcome outcome = solver.solve(position, [&](std::uint64_t nodes) {
        if (on_progress) on_progress({"node", nodes, std::min(setup.nodes, setup.nodes_in_memory())});
    });
    if (outcome.verdict == Verdict::won) outcome.line = solver.shortened(position, outcome.line);
    return outcome;
}

/// The prover checks each loss at the desk.
Views why_lost(const Setup& setup, const Position& position, const Outcome& outcome, const std::stop_token& stop,
               const OnProgress& on_progress = {}) {
    if (outcome.verdict != Verdict::lost) return {};
    Losses losses(setup, stop);
    return views_of_proof(
        position, losses.check(position, losses.best_proof(position, outcome.proof), setup.memory, on_progress));
}

OpenGame::Solution solution_of(const Position& position, const Outcome& outcome, const Views& why_lost) {
    const Json proof = why_lost.json.value("proof", Json());
    return {outcome.verdict, tabletop::move_texts(position, outcome.line), why_lost,
            proof.contains("cards") ? proof["cards"].get<std::vector<std::string>>() : std::vector<std::string>()};
}

/// The standard notation has no way to take a card back, so a line that does is replaced if it can be.
std::vector<WrittenMove> line_in(tabletop::Notation notation, const Setup& setup, const Position& position,
                                 const std::vector<Move>& line, const Job& job) {
    const auto takes_back = [](Move move) { return move.from.zone == Zone::foundation; };
    if (notation < tabletop::Notation::standard || std::ranges::none_of(line, takes_back))
        return written_line(position, line, notation);
    Rules rules = *setup.rules;
    rules.take_back = false;
    Setup stricter = setup;
    stricter.rules = std::make_shared<Rules>(rules);
    Position start = position;
    start.rules = stricter.rules.get();
    const Outcome outcome = solve_briefly(stricter, start, {});
    if (outcome.verdict == Verdict::won) return written_line(position, outcome.line, notation);
    job.remarks.add({"--notation"},
                    "this win takes a card back from a foundation, which the standard notation cannot say");
    return written_line(position, line, tabletop::Notation::brief);
}

/// A table shows how many suits its pack has, so it need not be said.
void take_suits_from(const Document& file, Job& job) try {
    const Setup setup(job, Setup::Use::desk);
    if (setup.rules->goal != Goal::whole_suits || job.find("rules.suits") != nullptr) return;
    setup.deal_reader(Setup::Unseen::allowed)({file.origin, file.text});
} catch (const OtherSuits& other) {
    job.set("rules.suits", std::to_string(other.suits), {file.origin});
    job.remarks.add({file.origin},
                    fmt::format("its pack has {}, so the game is played with those", counted(other.suits, "suit")));
} catch (const InputError&) {
    return;  // The command will meet it again, with its remarks.
}

/// Obeys the changes to the rules that follow the game's name.
void read_heading(const Document::Line& heading, Job& job) {
    const std::string_view name = heading.text.substr(0, heading.text.find_first_of(" ,"));
    if (std::ranges::count(described_names(), name) == 0 || !heading.text.substr(name.size()).starts_with(" with "))
        return;
    // Lists of numbers have no space after their commas.
    for (std::string_view rest = heading.text.substr(name.size() + 6); !rest.empty();) {
        const std::string_view change = rest.substr(0, rest.find(", "));
        rest.remove_prefix(std::min(change.size() + 2, rest.size()));
        const std::size_t equals = change.find(" = ");
        const std::string key = fmt::format("rules.{}", change.substr(0, equals));
        if (equals != std::string_view::npos && job.find(key) == nullptr)
            job.set(key, change.substr(equals + 3), heading.place);
    }
    job.check_keys(keys().names("solve"));
}

class DescribedGame : public tabletop::TableGame<Position> {
public:
    DescribedGame(Setup setup, const Position& start, const Job& job)
        : TableGame(start, job), setup_(std::move(setup)) {}

    Views picture(const Moves& played) const override {
        const Position position = position_after(played);
        return {{{"position", to_text(position)}}, diagram(position)};
    }

    Solution solve(const Moves& played, const std::stop_token& stop) const override {
        const Position position = position_after(played);
        const Outcome outcome = solve_briefly(setup_, position, stop);
        return solution_of(position, outcome, why_lost(setup_, position, outcome, stop));
    }

    Settings start() const override {
        Settings settings = setup_.rule_settings();
        keys().cards.write(settings, to_text(position_after({})));
        common_keys().nodes.write(settings, setup_.nodes);
        return settings;
    }

    std::string example_move() const override { return example_move_in(*setup_.rules); }

private:
    Setup setup_;
};

}  // namespace

Views solve_command(const Job& job, const std::optional<Document>& file, const OnProgress& on_progress) {
    const Setup setup(job, Setup::Use::desk);
    const Deal deal = setup.deal_in(job, file);
    Answer answer{setup, deal, setup.position_of(deal)};
    const DescribedGame game(setup, answer.position, job);
    const tabletop::Notation notation = tabletop::notation_in(job, has_standard_notation(*setup.rules));
    const std::vector<GivenMove> given = tabletop::play_given_moves(job, answer.position);
    answer.follows_moves = !given.empty();
    Outcome& outcome = answer.outcome.emplace(solve_briefly(setup, answer.position, {}, on_progress));
    answer.why_lost = why_lost(setup, answer.position, outcome, {}, on_progress);
    if (outcome.verdict == Verdict::lost && setup.skips_dead_ends()) {
        // The verdict is known, so this aside gets little time, unless `output.exact_cards_off` is set.
        constexpr std::uint64_t nodes_for_cards_off = 1'000'000;
        Setup thorough = setup;
        thorough.nodes = std::min(setup.nodes, nodes_for_cards_off);
        thorough.techniques.dead_ends = false;
        const Outcome best = thorough.make_solver().solve(answer.position);
        outcome.cards_off = std::max(outcome.cards_off, best.cards_off);
        answer.is_cards_off_exact = best.verdict == Verdict::lost;
    }
    answer.line = line_in(notation, setup, answer.position, outcome.line, job);
    answer.only_hint = tabletop::keys().hint.read(job).value_or(false);
    answer.with_diagrams = tabletop::keys().diagrams.read(job).value_or(false);
    const Solved solved{setup.title() + deal.heading(),
                        game,
                        given,
                        solution_of(answer.position, outcome, answer.why_lost),
                        {foresight_note(*setup.rules)}};
    return with_review_and_page(views_of(answer), solved, job);
}

std::unique_ptr<Sitting> sit_down(const Job& job, const std::optional<Document>& file, const std::stop_token& stop) {
    const Setup setup(job, Setup::Use::desk);
    const View start = setup.view_of(setup.deal_in(job, file, Setup::Unseen::allowed));
    const bool is_blind = !start.is_whole() || keys().blind.read(job).value_or(names_player(job));
    if (const Field* notation = tabletop::keys().notation.field(job); notation != nullptr && is_blind)
        notation->refuse("without foresight, moves are written card by card");
    if (is_blind) return sit_down_blind(job, setup, start, stop);
    tabletop::notation_in(job, has_standard_notation(*setup.rules));
    return guided_sitting(std::make_unique<DescribedGame>(setup, tabletop::start_of_sitting(start.table(), job), job),
                          job, stop);
}

void read_printout(Job& job, std::optional<Document>& file) {
    const std::vector<Document::Line> lines = file ? file->lines() : std::vector<Document::Line>();
    if (lines.empty()) return;
    read_heading(lines.front(), job);
    if (file && keys().file.read(job) != "-") take_suits_from(*file, job);
}

}  // namespace patience::described
