#pragma once

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <unordered_map>

#include "games/described/rules/position.hpp"

namespace patience::described {

/// Brute force with the plain rules, and no pruning at all: the most cards that can come off from each position that
/// follows a start.
class GameGraph {
public:
    struct Solved {
        Position position;
        int most_cards_off;
    };

    /// It goes depth first, so even in a game that is too large it finishes the positions near the end.
    GameGraph(const Position& start, std::size_t most_positions) {
        std::vector<std::size_t> open{add(start).first};
        while (!open.empty() && nodes_.size() < most_positions) {
            const std::size_t index = open.back();
            open.pop_back();
            const Position position = nodes_[index].position;
            for (const Move move : position.is_won() ? std::vector<Move>() : position.legal_moves()) {
                Position next = position;
                next.play(move);
                const auto [child, is_new] = add(std::move(next));
                nodes_[index].moves.emplace_back(move, child);
                nodes_[child].parents.push_back(index);
                if (is_new) open.push_back(child);
            }
        }
        for (const std::size_t index : open) nodes_[index].most_off = unfinished;
        for (std::size_t index = 0; index < nodes_.size(); ++index) pass_up(index);
    }

    /// Nothing if the game was too large.
    std::optional<int> most_cards_off_from_start() const {
        return nodes_.front().most_off == unfinished ? std::nullopt : std::optional(nodes_.front().most_off);
    }

    /// Those on which wrong pruning would show: for each kind of move, up to `each` where such a move does harm, and
    /// as many where no other kind will do. And a few others.
    std::vector<Solved> telling_positions(std::size_t each, std::mt19937_64& random) const {
        std::map<int, std::vector<std::size_t>> by_kind;
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            const Node& node = nodes_[index];
            if (node.most_off == unfinished) continue;
            std::vector<int> best;
            for (const auto& [move, child] : node.moves) {
                const int kind = kind_of(move, node.position);
                if (nodes_[child].most_off < node.most_off) by_kind[-kind].push_back(index);
                if (nodes_[child].most_off == node.most_off && std::ranges::count(best, kind) == 0)
                    best.push_back(kind);
            }
            by_kind[best.size() == 1 && node.most_off > node.position.cards_off ? best.front() : 0].push_back(index);
        }
        std::vector<Solved> chosen;
        for (const auto& [kind, indices] : by_kind) {
            const std::size_t count = std::min(each, indices.size());
            const std::size_t first = random() % indices.size();
            for (std::size_t step = 0; step < count; ++step) {
                const Node& node = nodes_[indices[(first + step * indices.size() / count) % indices.size()]];
                chosen.push_back({node.position, node.most_off});
            }
        }
        return chosen;
    }

private:
    static constexpr int unfinished = most_cards + 1;

    struct Node {
        Position position;
        int most_off = position.cards_off;
        std::vector<std::pair<Move, std::size_t>> moves{};
        std::vector<std::size_t> parents{};
    };

    /// Above 0. A card that no foundation lags behind seems safe to send off, so that is a kind of its own.
    static int kind_of(Move move, const Position& position) {
        const std::optional<Card> card = position.card_moved(move);
        const bool seems_safe = move.to.zone == Zone::foundation && card && !position.foundations.empty() &&
                                position.height_for(*card) <= std::ranges::min(position.foundations) + 1;
        const int variety = seems_safe ? 2 : move.count > 1 ? 1 : 0;
        return 1 + (16 * static_cast<int>(move.from.zone) + static_cast<int>(move.to.zone)) * 3 + variety;
    }

    static std::string key_of(const Position& position) {
        std::string key;
        const auto add = [&](const std::vector<Card>& cards, int number) {
            for (const Card card : cards) key += static_cast<char>(card.index());
            key += static_cast<char>(deck_size + number);
        };
        for (const Pile& pile : position.piles) add(pile.cards, pile.hidden);
        for (const auto* singles : {&position.cells, &position.places}) {
            for (const std::optional<Card>& card : *singles) key += static_cast<char>(card ? card->index() : deck_size);
        }
        key += std::to_string(position.redeal_seed.value_or(RedealSeed()).drawn) + '~';
        add(position.reserve, position.pass);
        add(position.stock, position.redeals_left % Rules::endless);
        add(position.waste, position.hole.index());
        return key;
    }

    std::pair<std::size_t, bool> add(Position position) {
        const auto [entry, is_new] = indices_.emplace(key_of(position), nodes_.size());
        if (is_new) nodes_.push_back({std::move(position)});
        return {entry->second, is_new};
    }

    void pass_up(std::size_t index) {
        for (std::vector<std::size_t> raised{index}; !raised.empty();) {
            const Node& node = nodes_[raised.back()];
            raised.pop_back();
            for (const std::size_t parent : node.parents) {
                if (nodes_[parent].most_off >= node.most_off) continue;
                nodes_[parent].most_off = node.most_off;
                raised.push_back(parent);
            }
        }
    }

    std::vector<Node> nodes_;
    std::unordered_map<std::string, std::size_t> indices_;
};

}  // namespace patience::described
