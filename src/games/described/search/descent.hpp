#pragma once

#include <algorithm>

#include "core/random.hpp"
#include "games/described/search/engine.hpp"
#include "games/described/search/lean_set.hpp"

namespace patience::described {

/// A depth-first search of a series of games, with exact keys. It stops at the first game that is lost. In each, it
/// passes over the positions that are lost in the game before.
///
/// As no position comes twice in a line, whatever it has settled stays true. So it can start afresh as often as it
/// likes, in another order, at no cost to a proof; and that finds the wins that one order would be slow to reach.
template <SeriesEngine TheEngine>
class Descent final : public Search {
public:
    template <typename... Arguments>
    explicit Descent(const Arguments&... for_engine) : engine_(for_engine...) {}

    void start(const Position& position, const Plan& plan) override {
        root_ = engine_.start(position);
        last_game_ = engine_.games() - 1;
        if (has_easier_tables_) settled_.clear();  // They may be large.
        settled_.resize(engine_.games());
        settled_.back().clear();
        game_ = 0;
        attempts_ = kept_ = 0;
        plan_ = plan;
        is_noisy_ = has_easier_tables_ = false;
        turn_ = first_turn;
        noise_ = Random(0);
        most_off_ = position.cards_off;
        line_.clear();
    }

    Verdict run(std::uint64_t nodes, Budget& budget) override {
        budget_ = &budget;
        const std::uint64_t end = budget.used() + nodes;
        while (!is_exhausted() && budget.used() < end && budget.left() > 0) {
            if (is_unaided_turn()) {
                const Verdict verdict = attempt(last_game_, false);
                if (verdict != Verdict::unknown) return verdict;
                continue;
            }
            if (!std::exchange(has_easier_tables_, true))
                std::for_each(settled_.begin(), settled_.end() - 1, [](auto& set) { set.clear(); });
            const Verdict verdict = attempt(game_, true);
            if (verdict == Verdict::lost) return verdict;
            game_ += verdict == Verdict::won ? 1 : 0;
        }
        return is_exhausted() && engine_.ends_in_real_game() ? Verdict::won : Verdict::unknown;
    }

    bool is_exhausted() const override { return game_ > last_game_; }
    int most_cards_off() const override { return most_off_; }
    Proof proof() const override { return engine_.proof(lost_game_); }
    std::vector<Move> winning_line() override { return engine_.spell({line_.rbegin(), line_.rend()}); }

private:
    using State = typename TheEngine::State;
    static constexpr std::uint64_t first_turn = 300;
    /// After an attempt that ran out of nodes, up to this much is added to each move's promise.
    static constexpr int most_noise = 128;
    static constexpr std::size_t children_for_each_node = 32;

    struct Entry {
        std::uint64_t key : 63;
        std::uint64_t is_won : 1;

        static std::uint64_t hash_of(std::uint64_t of_key) { return mix_bits(of_key & TheEngine::key_of_cards); }
        std::uint64_t hash() const { return hash_of(key); }
        bool is_empty() const { return key == 0; }
    };

    /// In some deals the easier games cost more than they save, so some turns do without them. In the hardest deals
    /// they always pay.
    bool is_unaided_turn() const {
        constexpr std::uint64_t nodes_with_many = 100'000;
        constexpr std::uint64_t nodes_with_some = 1'000'000;
        const std::uint64_t used = budget_->used();
        return engine_.ends_in_real_game() && plan_.nodes_before_testing > 0 && used < nodes_with_some &&
               attempts_ % (used < nodes_with_many ? 2 : 8) == 0;
    }

    std::uint64_t most_kept() const { return plan_.keeping.most_after(budget_->used()); }

    /// What the other games have settled only saves time, so it can be forgotten. If that frees too little, the budget
    /// pays for more room.
    void make_room() {
        for (int game = 0; game <= last_game_; ++game) {
            if (game != game_) settled_[game].clear();
        }
        kept_ = settled_[game_].size();
        if (const std::uint64_t wanted = kept_ + kept_ / 4; wanted > most_kept())
            budget_->charge(wanted * plan_.keeping.nodes_for_each - budget_->used());
    }

    Verdict attempt(int game, bool asks_easier_games) {
        asks_easier_games_ = asks_easier_games;
        end_of_turn_ = budget_->used() + turn_;
        has_given_up_ = false;
        State root = root_;
        engine_.see_in(game, root);
        const bool is_won = wins(game, root);
        lost_game_ = game;
        is_noisy_ = has_given_up_ && (asks_easier_games || last_game_ == 0);
        if (!has_given_up_) return is_won ? Verdict::won : Verdict::lost;
        ++attempts_;
        turn_ += turn_ / 8;
        return Verdict::unknown;
    }

    bool wins(int game, const State& state) {
        const bool is_real = game == last_game_ && engine_.ends_in_real_game();
        if (is_real) most_off_ = std::max(most_off_, engine_.cards_off(state));
        const bool is_won = engine_.is_won(game, state) || wins_by_search(game, state);
        if (is_won && is_real) line_.push_back(state);
        return is_won;
    }

    bool wins_by_search(int game, const State& state) {
        const std::uint64_t key = engine_.key(game, state);
        const auto has_same_cards = [&](const Entry& entry) {
            return ((entry.key ^ key) & TheEngine::key_of_cards) == 0;
        };
        const Entry* known = settled_[game].find(Entry::hash_of(key), [&](const Entry& entry) {
            return has_same_cards(entry) &&
                   (entry.is_won ? engine_.is_as_good(key, entry.key) : engine_.is_as_good(entry.key, key));
        });
        if (known != nullptr) return known->is_won;
        if (engine_.is_dead(state) || is_lost_in_easier_game(game, state)) return false;
        has_given_up_ = has_given_up_ || budget_->used() >= end_of_turn_ || !budget_->spend();
        const bool is_won = !has_given_up_ && any_child_wins(game, state);
        if (has_given_up_) return false;
        const Entry fresh{key, is_won};
        Entry* outdone = settled_[game].find_or_add(fresh, [&](const Entry& entry) {
            return !is_won && !entry.is_won && has_same_cards(entry) && engine_.is_as_good(key, entry.key);
        });
        if (outdone != nullptr) *outdone = fresh;
        if (outdone == nullptr && ++kept_ > most_kept()) make_room();
        return is_won;
    }

    bool is_lost_in_easier_game(int game, const State& state) {
        if (game == 0 || !asks_easier_games_) return false;
        State easier = state;
        engine_.see_in(game - 1, easier);
        return !wins(game - 1, easier);
    }

    bool any_child_wins(int game, const State& state) {
        const std::size_t first = children_.size();
        engine_.add_children(game, state, children_);
        // So that a budget bounds the time even where a position has thousands of moves.
        budget_->charge((children_.size() - first) / children_for_each_node);
        for (State& child : std::span(children_).subspan(first)) {
            settled_[game].prefetch(Entry::hash_of(engine_.key(game, child)));
            if (is_noisy_) child.promise += static_cast<int>(noise_.below(most_noise));
        }
        bool is_won = false;
        while (children_.size() > first && !is_won && !has_given_up_) {
            State& best = *std::ranges::max_element(children_.begin() + first, children_.end(), {}, &State::promise);
            const State child = std::exchange(best, children_.back());
            children_.pop_back();
            is_won = wins(game, child);
        }
        children_.resize(first);
        return is_won;
    }

    TheEngine engine_;
    Plan plan_{};
    State root_{};
    int last_game_ = 0;
    int game_ = 0;                         ///< The first that is not known to be won.
    int lost_game_ = 0;                    ///< After a loss, the game in which it was shown.
    std::vector<LeanSet<Entry>> settled_;  ///< By game.
    std::vector<State> children_;          ///< Those still to try, of every position of the line.
    std::vector<State> line_;              ///< Of a real win, from its end.
    int most_off_ = 0;
    std::uint64_t kept_ = 0;  ///< In `settled_`.

    Budget* budget_ = nullptr;
    std::uint64_t attempts_ = 0;
    std::uint64_t turn_ = 0;
    std::uint64_t end_of_turn_ = 0;
    bool has_given_up_ = false;
    bool asks_easier_games_ = true;
    bool is_noisy_ = false;
    bool has_easier_tables_ = false;
    Random noise_{0};
};

}  // namespace patience::described
