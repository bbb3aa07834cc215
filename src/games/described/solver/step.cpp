#include "games/described/solver/step.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace patience::described {

namespace {

class Speller {
public:
    explicit Speller(Position position) : position_(std::move(position)) {}

    void add(const Step& step) {
        if (step.from == Zone::stock) return play(Move::draw());
        if (step.from == Zone::redeal) return play(Move::redeal());
        const Spot to = step.to == Zone::cell ? free_cell() : spot(step.to, step.to_pile);
        if (step.count > 1 && to.zone == Zone::pile && position_.rules->move == Movable::one_card)
            return carry(source_of(step), to, step.count);
        play({source_of(step), to, static_cast<std::uint8_t>(step.count)});
    }

    const std::vector<Move>& line() const { return line_; }

private:
    void play(Move move) {
        if (const char* cause = position_.obstacle(move))
            throw Failure(std::string("the solver's line does not replay: ") + cause);
        position_.play(line_.emplace_back(move));
    }

    Spot free_cell() const {
        return spot(Zone::cell,
                    std::find(position_.cells.begin(), position_.cells.end(), std::nullopt) - position_.cells.begin());
    }

    Spot source_of(const Step& step) {
        if (step.from == Zone::pile || step.from == Zone::reserve) return spot(step.from, step.index);
        const auto shows_card = [&](Spot where) { return position_.card_moved({where, where}) == step.card; };
        if (step.from == Zone::waste) {
            for (int turn = 0;
                 turn < 3 * most_cards &&
                 !(shows_card({Zone::waste}) && (step.index == 0 || step.index == std::ssize(position_.waste)));
                 ++turn)
                play(Move::draw());
            return {Zone::waste};
        }
        Spot where{step.from};
        while (where.index < most_cells && !shows_card(where)) ++where.index;
        return where;
    }

    /// Moves a run a card at a time. What the cells cannot hold waits in an empty pile.
    void carry(Spot from, Spot to, int count) {
        std::vector<Spot> spaces;
        for (std::size_t pile = 0; pile < position_.piles.size(); ++pile) {
            if (position_.piles[pile].cards.empty() && pile != to.index && pile != from.index)
                spaces.push_back(spot(Zone::pile, pile));
        }
        const int by_cells =
            1 + static_cast<int>(std::count(position_.cells.begin(), position_.cells.end(), std::nullopt));
        if (count > by_cells && !spaces.empty()) {
            // A card that waits alone in a pile moves only twice.
            const int spare = static_cast<int>(spaces.size()) - 1;
            const int waiting = count <= by_cells + spare + 1
                                    ? 1
                                    : std::max(count - (by_cells << spare), std::min(by_cells, count - by_cells));
            carry(from, spaces.front(), waiting);
            carry(from, to, count - waiting);
            return carry(spaces.front(), to, waiting);
        }
        if (count == 1) return play({from, to});
        const Spot cell = free_cell();
        play({from, cell});
        carry(from, to, count - 1);
        play({cell, to});
    }

    Position position_;
    std::vector<Move> line_;
};

}  // namespace

std::vector<Move> plain_line(Position position, const std::vector<Step>& steps) {
    Speller speller(std::move(position));
    for (const Step& step : steps) speller.add(step);
    return speller.line();
}

}  // namespace patience::described
