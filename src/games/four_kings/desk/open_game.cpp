#include "games/four_kings/desk/open_game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "games/four_kings/foresight/crowding.hpp"
#include "games/four_kings/foresight/omniscient.hpp"

namespace patience::four_kings {
namespace {

std::vector<Token> tokens_of(std::span<const Rank> ranks) {
    std::vector<Token> tokens;
    for (const Rank rank : ranks) tokens.push_back({to_text(rank)});
    return tokens;
}

Scene scene_of(const Position& position, std::span<const Rank> stock, const Move* next) {
    Scene scene{{{}, {{"Stock, next card first", tokens_of(stock), Stack::Lie::across}}, {}}};
    Scene::Band& goals = scene.bands.front();
    Scene::Band& piles = scene.bands.back();
    for (const Goal goal : all_goals) {
        const int height = position.height(goal);
        goals.push_back({to_text(goal)});
        if (height > 0) goals.back().tokens.push_back({to_text(rank_wanted(goal, height - 1))});
        scene.facts += height == rank_count
                           ? fmt::format("{} is complete. ", to_text(goal))
                           : fmt::format("{} needs {}. ", to_text(goal), with_article(rank_wanted(goal, height)));
    }
    for (int pile = 0; pile < position.pile_count(); ++pile)
        piles.push_back({to_text(pile_at(pile)), tokens_of(position.cards(pile_at(pile)))});
    if (next == nullptr) return scene;
    (next->turns_card() ? scene.bands[1].front().tokens.front() : piles[index_of(next->pile)].tokens.back()).is_moving =
        true;
    (next->kind == Move::Kind::turn_to_pile ? piles[index_of(next->pile)] : goals[index_of(next->goal)]).is_target =
        true;
    return scene;
}

std::vector<Move> parsed_moves(const OpenGame::Moves& texts) {
    return texts.empty() ? std::vector<Move>() : parse_moves(fmt::format("{}", fmt::join(texts, " ")));
}

}  // namespace

GameWithForesight::GameWithForesight(const Setup& after_play, std::uint64_t nodes) : start_(after_play), nodes_(nodes) {
    for (const Move move : after_play.play) {
        if (move.turns_card()) stock_.push_back(move.rank);
    }
    for (const Rank rank : after_play.stock.value_or(std::vector<Rank>())) stock_.push_back(rank);
}

Setup GameWithForesight::after(const Moves& played) const {
    Setup setup = start_;
    setup.play = parsed_moves(played);
    setup.position = setup.start;
    play_all(setup.position, setup.play);
    setup.stock.emplace(stock_.end() - setup.position.residue_size(), stock_.end());
    return setup;
}

void GameWithForesight::decide(SolveResult& result) const {
    const std::vector<Rank> stock = result.setup.stock.value_or(std::vector<Rank>{});
    const Puzzle puzzle(result.setup.position, stock);
    Budget budget(nodes_);
    const Answer answer = solve_puzzle(puzzle, budget);
    const Bytes witness = encode_witness(puzzle, answer.solution);
    result.verdict = answer.verdict;
    result.nodes = budget.used();
    result.piles_needed = piles_needed(puzzle);
    result.game = replayed_game(result.setup.position, stock,
                                answer.verdict == Verdict::won ? std::optional<ByteView>(witness) : std::nullopt);
}

OpenGame::Solution GameWithForesight::solution_of(const SolveResult& result) {
    Solution solution{result.verdict, {}};
    for (const Move move : result.game.moves.value_or(std::vector<Move>())) solution.moves.push_back(to_text(move));
    if (result.verdict == Verdict::lost) solution.why_lost.text = verdict_text(result);
    return solution;
}

Views GameWithForesight::picture(const Moves& played) const {
    const Setup setup = after(played);
    const KnownGame game{setup.position, setup.stock.value_or(std::vector<Rank>())};
    return {{{"position", json_of(game)["position"]}}, text_of(game)};
}

OpenGame::Solution GameWithForesight::solve(const Moves& played, const std::stop_token& /*stop*/) const {
    SolveResult result{after(played)};
    decide(result);
    return solution_of(result);
}

std::vector<Scene> GameWithForesight::scenes(const Moves& line) const {
    std::vector<Scene> all;
    Position position = start_.start;
    const auto stock = [&] { return std::span(stock_).last(position.residue_size()); };
    for (const Move& move : parsed_moves(line)) {
        all.push_back(scene_of(position, stock(), &move));
        position.play(move);
    }
    all.push_back(scene_of(position, stock(), nullptr));
    return all;
}

}  // namespace patience::four_kings
