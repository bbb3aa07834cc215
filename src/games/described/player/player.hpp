#pragma once

#include <optional>

#include "games/described/rules/view.hpp"
#include "games/described/search/deal_solver.hpp"

namespace patience::described::player {

/// Some moves, of which only the last turns a card.
struct Option {
    std::vector<Move> line;
    std::optional<double> chance{};
    std::optional<double> won_with_foresight{};  ///< The share of the sampled deals.
};

struct Advice {
    std::vector<Option> options{};       ///< The best first. There is none if it sees no way on.
    Verdict verdict = Verdict::unknown;  ///< Whatever the unseen cards are.
};

/// It is given a view and nothing else, and keeps nothing from one to the next.
class Player {
public:
    static constexpr std::uint64_t most_memory = 64 << 20;

    Player(const Rules& rules, const std::stop_token& stop);
    virtual ~Player() = default;

    /// With `weighs`, it also gives some runners-up, and their chances; the best option is the same.
    Advice advise(const View& view, bool weighs = false);
    /// Of all its searches so far.
    virtual std::uint64_t nodes() const { return nodes_; }

protected:
    static constexpr std::size_t most_options = 4;

    /// The unseen cards of the view can lie in several ways.
    virtual Advice think(const View& view, bool weighs) = 0;

    std::uint64_t nodes_ = 0;

private:
    DealSolver solver_;
};

/// The start of the line, up to the first move that turns a card.
std::vector<Move> up_to_a_turn(Position table, std::span<const Move> line);

struct PlayedGame {
    std::vector<Move> moves;
    Position end;
};

/// Shows the player what the rules show, and makes its moves, until it wins or has none.
PlayedGame play_out(Player& player, Position position);

}  // namespace patience::described::player
