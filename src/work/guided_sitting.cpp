#include "work/guided_sitting.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"

namespace patience {

namespace {

using Moves = OpenGame::Moves;

class GuidedSitting : public Sitting {
public:
    GuidedSitting(std::unique_ptr<const PlayableGame> game, const Moves& played, std::stop_token stop)
        : game_(std::move(game)), stop_(std::move(stop)) {
        for (auto end = played.begin(); end != played.end(); ++end) steps_.push_back({{played.begin(), end}});
        steps_.push_back({played});
    }

    Views show() override { return answer({}, ""); }

    Views take(std::string_view line) override {
        const Moves moves = game_->read_moves(steps_.back().played, line);
        if (moves.empty())
            throw InputError(fmt::format("{} is not a move, such as {}", in_quotes(line), game_->example_move()));
        const Solution before = solution();
        make(moves);
        const bool threw_it_away = before.verdict == Verdict::won && solution().verdict == Verdict::lost;
        Views views = answer(
            moves, threw_it_away
                       ? fmt::format("That threw the win away; {} would have kept it. Type undo to take it back.\n",
                                     before.moves.front())
                       : "");
        views.json["threw_win_away"] = threw_it_away;
        return views;
    }

    Views next() override {
        const Moves moves{winning_move()};
        make(moves);
        return answer(moves, "");
    }

    Views hint(std::string_view about) override {
        if (!about.empty()) throw InputError("hint takes nothing after it in this game");
        const std::string move = winning_move();
        Views views{answer({}, "").json, fmt::format("{} keeps the win.\n", move)};
        views.json["advice"] = Moves{move};
        return views;
    }

    bool undo() override {
        if (steps_.size() == 1) return false;
        steps_.pop_back();
        return true;
    }

    std::string help() const override {
        return fmt::format(
            "  {:<12}make that move, or several\n  next        make the next move of a solution; so does an empty "
            "line\n"
            "  hint        name one move that keeps the win\n",
            game_->example_move());
    }

    Settings start() const override { return game_->start(); }
    std::string moves() const override { return fmt::format("{}", fmt::join(steps_.back().played, " ")); }

private:
    using Solution = OpenGame::Solution;

    struct Step {
        Moves played;
        std::optional<Solution> solution{};  ///< Found when it is first needed.
    };

    const Solution& solution() {
        Step& step = steps_.back();
        return step.solution ? *step.solution : step.solution.emplace(game_->solve(step.played, stop_));
    }

    std::string winning_move() {
        if (solution().verdict == Verdict::lost) throw InputError("no move wins from here; type undo to go back");
        if (solution().verdict == Verdict::unknown)
            throw InputError("no win was found within the limits; start again with a higher --set limits.nodes");
        if (solution().moves.empty()) throw InputError("the game is won");
        return solution().moves.front();
    }

    /// What is known carries over if the position was lost, or the moves are those of its solution.
    void make(const Moves& moves) {
        const Solution known = solution();
        Step step{steps_.back().played};
        step.played.insert(step.played.end(), moves.begin(), moves.end());
        const auto [own, rest] = std::ranges::mismatch(moves, known.moves);
        if (known.verdict == Verdict::lost || own == moves.end())
            step.solution = {known.verdict, {rest, known.moves.end()}};
        steps_.push_back(std::move(step));
    }

    Views answer(const Moves& moves, const std::string& warning) {
        const auto& [verdict, rest, why_lost, blockers] = solution();
        const bool is_over = verdict == Verdict::won && rest.empty();
        Views views = game_->picture(steps_.back().played);
        views.text.insert(0, moves.empty() ? "" : fmt::format("{}\n\n", fmt::join(moves, " ")));
        views.text += '\n' + (!warning.empty()          ? warning
                              : is_over                 ? "Won.\n"
                              : verdict == Verdict::won ? "It can be won.\n"
                              : verdict == Verdict::lost
                                  ? "It cannot be won from here.\n"
                                  : "It is not known whether it can be won: the search reached its limits.\n");
        views.text += why_lost.text;
        views.json.update(why_lost.json);
        const bool is_exact = verdict != Verdict::unknown;
        views.json.update({{"moves", moves},
                           {"chance", is_exact ? Json(verdict == Verdict::won ? 1 : 0) : Json()},
                           {"exact", is_exact},
                           {"claim", nullptr},
                           {"state", is_over                    ? "won"
                                     : verdict == Verdict::lost ? "lost"
                                                                : "playing"},
                           {"verdict", name_of(verdict)}});
        return views;
    }

    std::unique_ptr<const PlayableGame> game_;
    std::stop_token stop_;
    std::vector<Step> steps_;
};

}  // namespace

std::unique_ptr<Sitting> guided_sitting(std::unique_ptr<const PlayableGame> game, const Job& job,
                                        const std::stop_token& stop) {
    Moves played;
    if (const Field* field = common_keys().play.field(job))
        played = field->parse_with([&](const std::string& text) { return game->read_moves({}, text); });
    return std::make_unique<GuidedSitting>(std::move(game), played, stop);
}

}  // namespace patience
