#include "games/described/player/player.hpp"

#include "core/error.hpp"
#include "games/described/engines/engines.hpp"

namespace patience::described::player {
namespace {

constexpr std::uint64_t nodes_once_all_is_seen = 1'000'000;

}  // namespace

Player::Player(const Rules& rules, const std::stop_token& stop)
    : solver_(searches_for(rules), nodes_once_all_is_seen, stop) {}

Advice Player::advise(const View& view, bool weighs) {
    if (view.table().is_won()) return {.verdict = Verdict::won};
    if (!view.is_settled()) return think(view, weighs);
    const Position position = view.filled(view.unseen());
    Outcome outcome = solver_.solve(position);
    nodes_ += outcome.nodes;
    if (outcome.line.empty()) return {.verdict = outcome.verdict};
    return {{{up_to_a_turn(view.table(), outcome.line), 1}}, Verdict::won};
}

std::vector<Move> up_to_a_turn(Position table, std::span<const Move> line) {
    std::size_t length = 0;
    while (length < line.size() && !play_and_turn(table, line[length++])) {
    }
    return {line.begin(), line.begin() + static_cast<std::ptrdiff_t>(length)};
}

PlayedGame play_out(Player& player, Position position) {
    std::vector<Move> moves;
    while (!position.is_won()) {
        const Advice advice = player.advise(View::of(position));
        if (advice.options.empty()) break;
        for (const Move move : advice.options.front().line) {
            if (const char* cause = position.obstacle(move))
                throw Failure(std::string("the player's move is illegal: ") + cause);
            position.play(moves.emplace_back(move));
        }
    }
    return {moves, position};
}

}  // namespace patience::described::player
