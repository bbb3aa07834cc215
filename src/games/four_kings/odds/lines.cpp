#include "games/four_kings/odds/lines.hpp"

#include <algorithm>
#include <set>

#include "games/four_kings/odds/judges.hpp"

namespace patience::four_kings {

namespace {

std::vector<Move> followed_by(std::vector<Move> moves, Move move) {
    moves.push_back(move);
    return moves;
}

/// Goes breadth first through the plain rules, which meets the lines in order of preference.
class LineLister {
public:
    LineLister(const Position& position, const Question& question, odds::OpenHand& open_hand)
        : start_(position),
          card_(question.card),
          opening_(question.opening.value_or(std::vector<Move>())),
          open_hand_(open_hand) {
        if (card_) start_.reveal(*card_);
    }

    Lines list() {
        if (start_.residue_size() == (card_ ? 1 : 0)) return {{finishing_line()}};
        // With very many lines, those that wait with a forced move are given up, though one of them might tie.
        const bool is_complete = explore(false) || explore(true);
        if (lines_.empty()) lines_.push_back(shortest_line());
        return {std::move(lines_), is_complete};
    }

    Line shortest_line() {
        Position position = position_after(start_, opening_);
        if (!position.turned()) return line_of(opening_);
        return line_of(followed_by(opening_, position.placements(*card_).front()));
    }

private:
    static constexpr std::size_t most_lines = 2000;

    Line line_of(std::vector<Move> moves) {
        const odds::Layout layout(position_after(start_, moves));
        return {std::move(moves), layout.start().key, open_hand_.is_alive(layout, layout.start())};
    }

    std::vector<Move> next_moves(const Position& position) const {
        std::vector<Move> moves = position.turned() ? position.placements(*card_) : std::vector<Move>();
        for (const Move move : position.goal_moves()) moves.push_back(move);
        return moves;
    }

    /// Once the last card is known, every move that stays alive wins.
    Line finishing_line() {
        Line line = line_of(opening_);
        for (bool moved = line.is_alive; moved;) {
            std::vector<Move> moves = next_moves(position_after(start_, line.moves));
            std::stable_partition(moves.begin(), moves.end(),
                                  [](Move move) { return move.kind == Move::Kind::turn_to_goal; });
            moved = std::ranges::any_of(moves, [&](Move move) {
                Line longer = line_of(followed_by(line.moves, move));
                if (!longer.is_alive) return false;
                line = std::move(longer);
                return true;
            });
        }
        return line.is_alive ? line : shortest_line();
    }

    std::vector<Move> forced_moves(const Position& position) {
        odds::Layout layout(position);
        odds::SearchJudge judge(layout, open_hand_);
        std::vector<Move> moves = position.goal_moves();
        std::erase_if(moves, [&](Move move) {
            return odds::is_floor(layout.start().top[index_of(move.pile)]) ||
                   !judge.is_forced(layout.start(), index_of(move.pile), index_of(move.goal), 0);
        });
        return moves;
    }

    void enqueue(std::vector<Move> moves) {
        Line line = line_of(std::move(moves));
        if (line.is_alive && seen_.emplace(line.key.low, line.key.high).second) queue_.push_back(std::move(line));
    }

    bool explore(bool always_force) {
        queue_.clear();
        seen_.clear();
        const bool holds = start_.rules().hold_turned_card;
        if (card_ && opening_.empty() && !holds) {
            for (const Move move : start_.placements(*card_)) enqueue({move});
        } else {
            enqueue(opening_);
        }

        for (std::size_t next = 0; next < queue_.size(); ++next) {
            if (next == most_lines) return false;
            Line line = queue_[next];
            const Position position = position_after(start_, line.moves);
            // One who may hold the next card can put off every other move until it is seen.
            if (holds && !position.turned()) {
                lines_.push_back(std::move(line));
                continue;
            }
            const std::vector<Move> forced = forced_moves(position);
            if (always_force && !forced.empty()) {
                enqueue(followed_by(line.moves, forced.front()));
                continue;
            }
            for (const Move move : position.goal_moves()) enqueue(followed_by(line.moves, move));
            line.is_dominated = !forced.empty();
            if (holds) {
                place_held_card(position, line.moves, forced, always_force || line.moves.size() == opening_.size());
            } else {
                lines_.push_back(std::move(line));
            }
        }
        return true;
    }

    /// A goal move that does not uncover the card's pile can wait, and so can the card's own move to a goal.
    void place_held_card(const Position& position, const std::vector<Move>& moves, const std::vector<Move>& forced,
                         bool on_any_pile) {
        for (const Move move : position.placements(*card_)) {
            if (move.kind == Move::Kind::turn_to_goal || (!on_any_pile && move.pile != moves.back().pile)) continue;
            Line line = line_of(followed_by(moves, move));
            line.is_dominated = std::ranges::count(forced, move.pile, &Move::pile) > 0;
            if (line.is_alive) lines_.push_back(std::move(line));
        }
    }

    Position start_;
    std::optional<Rank> card_;
    std::vector<Move> opening_;
    odds::OpenHand& open_hand_;
    std::vector<Line> queue_;
    std::set<std::pair<std::uint64_t, std::uint64_t>> seen_;
    std::vector<Line> lines_;
};

}  // namespace

Lines list_lines(const Position& position, const Question& question, odds::OpenHand& open_hand) {
    LineLister lister(position, question, open_hand);
    if (question.opening && question.opening->empty()) return {{lister.shortest_line()}};
    return lister.list();
}

std::vector<Question> alternatives_to(const Position& position, const Question& question) {
    std::vector<Question> alternatives;
    const auto add = [&](std::vector<Move> opening) {
        alternatives.push_back({question.history, question.card, std::move(opening)});
    };
    if (question.card) {
        for (const Move move : position.placements(*question.card)) add({move});
    } else if (position.residue_size() > 0) {
        add({});
    }
    if (!question.card || position.rules().hold_turned_card) {
        for (const Move move : position.goal_moves()) add({move});
    }
    return alternatives;
}

Position position_after(Position position, std::span<const Move> moves) {
    for (const Move move : moves) position.play(move);
    return position;
}

}  // namespace patience::four_kings
