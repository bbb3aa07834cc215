#include "games/peg/open_game.hpp"

#include "games/peg/rules/rules.hpp"
#include "games/peg/text/keys.hpp"
#include "games/peg/text/notation.hpp"
#include "games/peg/text/pictures.hpp"
#include "games/peg/text/setup.hpp"

namespace patience::peg {

namespace {

/// Far fewer than `solve` has, as someone is waiting for each answer.
constexpr std::uint64_t default_nodes = 3'000'000;

Scene scene_of(const Board& board, HoleSet pegs, const Jump* next) {
    const std::vector<std::size_t> steps = half_steps(board);
    Scene scene{std::vector<Scene::Band>(board.rows())};
    for (const Hole hole : holes_in(board.holes())) {
        const Point point = board.point_of(hole);
        std::vector<Token> peg(has(pegs, hole) ? 1 : 0, {"*", false, next != nullptr && next->from == hole});
        scene.bands[point.row].push_back({name_of(board, hole), std::move(peg), Stack::Lie::hole,
                                          static_cast<int>(steps[index_of(hole)]),
                                          next != nullptr && next->to == hole});
    }
    return scene;
}

class PegGame : public PlayableGame {
public:
    PegGame(Problem start, std::vector<std::string> assumptions, Limits limits)
        : start_(std::move(start)),
          board_(start_.board),
          assumptions_(std::move(assumptions)),
          limits_(std::move(limits)) {}

    Moves read_moves(const Moves& played, std::string_view typed) const override {
        Line jumps;
        for (const Line& move : parse_moves(board_, problem_after(played).pegs, typed))
            jumps.insert(jumps.end(), move.begin(), move.end());
        return jump_texts(board_, jumps);
    }

    Views picture(const Moves& played) const override {
        const Problem problem = problem_after(played);
        std::string text;
        for (const std::string& assumption : played.empty() ? assumptions_ : Moves()) text += assumption + '\n';
        return {{{"position", keys().arrange(position_settings(problem))["position"]}},
                text + describe(problem) + ":\n\n" + picture_text(draw(board_, problem.pegs))};
    }

    Solution solve(const Moves& played, const std::stop_token& stop) const override {
        const Problem problem = problem_after(played);
        const Answer answer = peg::solve(problem, {limits_.nodes, limits_.memory, stop});
        return {answer.verdict, jump_texts(board_, answer.line), why_lost(problem, answer)};
    }

    std::vector<Scene> scenes(const Moves& line) const override {
        std::vector<Scene> all;
        HoleSet pegs = start_.pegs;
        for (const Jump& jump : jumps_of(start_, line))
            all.push_back(scene_of(board_, std::exchange(pegs, after(pegs, jump)), &jump));
        all.push_back(scene_of(board_, pegs, nullptr));
        return all;
    }

    Settings start() const override { return position_settings(start_); }
    std::string example_move() const override { return "d2-d4"; }

private:
    Problem problem_after(const Moves& played) const {
        return start_.from(replay(board_, start_.pegs, jumps_of(start_, played)).value_or(0));
    }

    Problem start_;
    const Board& board_;
    std::vector<std::string> assumptions_;
    Limits limits_;
};

}  // namespace

std::unique_ptr<PlayableGame> open_game(const Problem& start, std::vector<std::string> assumptions, Limits limits) {
    return std::make_unique<PegGame>(start, std::move(assumptions), std::move(limits));
}

std::unique_ptr<Sitting> sit_down(const Job& job, const std::optional<Document>& file, const std::stop_token& stop) {
    const Limits limits{node_limit(job, default_nodes), memory_limit(job, Limits().memory)};
    const Setup setup = read_start(job, file);
    return guided_sitting(open_game(setup.problem, setup.assumptions, limits), job, stop);
}

}  // namespace patience::peg
