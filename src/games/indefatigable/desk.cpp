#include "games/indefatigable/desk.hpp"

#include "games/indefatigable/keys.hpp"
#include "games/indefatigable/setup.hpp"
#include "games/indefatigable/text/notation.hpp"
#include "games/indefatigable/text/position_text.hpp"
#include "games/tabletop/table_game.hpp"
#include "games/tabletop/table_reader.hpp"
#include "work/guided_sitting.hpp"
#include "work/page.hpp"

namespace patience::indefatigable {

namespace {

Views why_lost(const Position& position, const ShownDeal::Search& search) {
    if (search.outcome.verdict != Verdict::lost) return {};
    return {{{"cards_off", search.outcome.cards_off}}, outcome_sentence(position, search) + '\n'};
}

class FanGame : public tabletop::TableGame<Position> {
public:
    FanGame(Setup setup, const Position& start, const Job& job) : TableGame(start, job), setup_(std::move(setup)) {
        setup_.method = Method::complete;
    }

    Views picture(const Moves& played) const override {
        const Position position = position_after(played);
        return {{{"piles", to_text(position)}, {"redeals_left", position.rules().redeals}}, diagram(position)};
    }

    Solution solve(const Moves& played, const std::stop_token& stop) const override {
        const Position position = position_after(played);
        DealSolver solver = setup_.make_solver(stop);
        const Outcome outcome = solver.solve(position);
        if (outcome.verdict != Verdict::won)
            return {outcome.verdict, {}, why_lost(position, {setup_.method, setup_.nodes, outcome})};
        solver.tidy();
        return {outcome.verdict, tabletop::move_texts(position, winning_line(position, solver.witness()))};
    }

    Settings start() const override {
        const Position dealt = position_after({});
        Settings settings = setup_.rule_settings();
        keys().redeals.write(settings, dealt.rules().redeals);
        keys().piles.write(settings, to_text(dealt));
        common_keys().nodes.write(settings, setup_.nodes);
        return settings;
    }

    std::string example_move() const override { return "7H-8H"; }

private:
    Setup setup_;
};

}  // namespace

Views solve_command(const Job& job, const std::optional<Document>& file, const OnProgress& /*on_progress*/) {
    const Setup setup(job);
    ShownDeal shown = setup.shown(setup.deal_in(job, file));
    const FanGame game(setup, shown.position, job);
    shown.folds_last_moves = tabletop::notation_in(job, false) == tabletop::Notation::brief;
    const std::vector<GivenMove> given = tabletop::play_given_moves(job, shown.position);
    shown.follows_moves = !given.empty();
    DealSolver solver = setup.make_solver();
    shown.search = {setup.method, setup.nodes, solver.solve(shown.position)};
    if (shown.search->outcome.verdict == Verdict::won) {
        solver.tidy();
        shown.line = winning_line(shown.position, solver.witness());
        shown.with_diagrams = tabletop::keys().diagrams.read(job).value_or(false);
    }
    shown.only_hint = tabletop::keys().hint.read(job).value_or(false);
    const OpenGame::Solution solution{shown.search->outcome.verdict, tabletop::move_texts(shown.position, shown.line),
                                      why_lost(shown.position, *shown.search)};
    return with_review_and_page(views_of(shown), {shown.game + shown.deal.heading(), game, given, solution}, job);
}

void read_printout(Job& job, std::optional<Document>& file) {
    if (!file || keys().redeals.field(job) != nullptr) return;
    for (const Document::Line& line : file->lines()) {
        if (const auto redeals = reading_at(line.place, [&] { return tabletop::redeals_stated_in(line.text); }))
            return job.set(keys().redeals.name, std::to_string(*redeals), line.place);
    }
}

std::unique_ptr<Sitting> sit_down(const Job& job, const std::optional<Document>& file, const std::stop_token& stop) {
    const Setup setup(job);
    tabletop::notation_in(job, false);
    const Position start = tabletop::start_of_sitting(setup.position_of(setup.deal_in(job, file)), job);
    return guided_sitting(std::make_unique<FanGame>(setup, start, job), job, stop);
}

}  // namespace patience::indefatigable
