#include "games/described/player/learned/line_search.hpp"

#include "games/described/engines/runs/engine.hpp"
#include "games/described/engines/runs/speller.hpp"

namespace patience::described::player {

using runs::State;

bool can_learn(const Rules& rules) {
    return Techniques().allowed_by(Traits::of(rules, rules.redeals)).runs_engine && runs::can_play_real_game(rules) &&
           (rules.stock == 0 || is_stock_known(rules)) && rules.stock <= Scene::largest_stock &&
           unseen_in_deal(rules) > 1;
}

LineSearch::LineSearch(const Network& network, const Rules& rules, Instructions instructions)
    : rules_(rules),
      outline_(rules),
      describe_(describer_for(instructions)),
      evaluator_(network, instructions),
      seen_(1 << 13) {}

State LineSearch::start(const View& view) {
    const runs::Table& table =
        mover_.emplace(start_.emplace(view.filled(view.unseen())), Rules::unlimited, true).table();
    // A stock that is drawn singly is all in the hand.
    game_ = mover_->game(rules_.draw == 1 ? 0 : static_cast<int>(table.talon().size()), false);
    game_.is_real = true;
    scene_ = {};
    std::ranges::copy(table.talon(), scene_.stock.begin());
    for (const Card card : view.unseen()) scene_.unseen |= only(table.number_of(card));
    State root = table.start();
    mover_->settle(game_, root);
    return root;
}

State LineSearch::turn_up(State leaf, int card) {
    mover_->table().turn_up(leaf, card, mover_->room());
    mover_->settle(game_, leaf);
    scene_.unseen &= ~only(card);
    return leaf;
}

const Scene& LineSearch::scene_of(const State& state) {
    const runs::Table& table = mover_->table();
    const Cards over = state.moved & table.horizon.over_unseen;
    const bool turns_reserve = over == 0 && table.is_turning(state);
    const auto height_of = [&](int card) { return std::min(table.height_of(card), Scene::height_of_reserve - 1); };
    scene_.talon = state.talon;
    scene_.moved = state.moved;
    scene_.off = state.off;
    scene_.tops = state.tops;
    scene_.reserve_top = table.reserve_top(state);
    scene_.hand = game_.hand & ~state.moved;
    scene_.waste = state.waste;
    scene_.spaces = state.spaces;
    scene_.reserve = state.reserve;
    scene_.turning = turns_reserve ? Scene::height_of_reserve + 1 : over != 0 ? height_of(first_of(over)) : 0;
    for (const int card : each_of(state.tops)) scene_.heights[card] = height_of(card);
    for (const int card : each_of(scene_.reserve_top)) scene_.heights[card] = Scene::height_of_reserve;
    return scene_;
}

Score LineSearch::score(const State& state) {
    if (is_open()) {
        int nodes_left = 400;
        ++searches_;
        return wins_in_open_play(state, nodes_left) ? sure_win : -sure_win;
    }
    ++work_;
    Features features;
    describe_(outline_, scene_of(state), features);
    return evaluator_.rebase(features.rows);
}

bool LineSearch::is_new(const State& state) {
    const std::uint64_t hash = mix_bits(state.moved ^ mix_bits(state.off ^ mix_bits(state.tops + state.waste)));
    return std::exchange(seen_[hash % seen_.size()], hash + searches_) != hash + searches_;
}

bool LineSearch::wins_in_open_play(const State& state, int& nodes_left) {
    if (mover_->table().is_turning(state))
        return supposing(state, first_of(unseen()),
                         [&](const State& next) { return wins_in_open_play(next, nodes_left); });
    if ((state.tops | state.talon | state.reserve) == 0) return true;
    if (!is_new(state) || --nodes_left < 0) return false;
    ++work_;
    const std::size_t first = children_.size();
    mover_->add_children(game_, state, children_);
    bool is_won = false;
    while (children_.size() > first && !is_won) {
        State& best = *std::ranges::max_element(std::span(children_).subspan(first), {}, &State::promise);
        const State child = std::exchange(best, children_.back());
        children_.pop_back();
        is_won = wins_in_open_play(child, nodes_left);
    }
    children_.resize(first);
    return is_won;
}

int LineSearch::sooner_leaf(const State& leaf, int parent) const {
    const Cards over = leaf.moved & mover_->table().horizon.over_unseen;
    const auto is_same_move = [&](const State& other) {
        if ((other.moved & ~leaf.moved) != 0) return false;
        if (over != 0) return (other.moved & over) != 0 && ((other.off ^ leaf.off) & over) == 0;
        return other.reserve == leaf.reserve && other.card == leaf.card && other.went_off == leaf.went_off;
    };
    int soonest = -1;
    for (int earlier = parent < 0 ? -1 : nodes_[parent].parent; earlier >= 0; earlier = nodes_[earlier].parent) {
        for (int child = nodes_[earlier].first_child; child < std::ssize(nodes_) && nodes_[child].parent == earlier;
             ++child) {
            if (is_same_move(nodes_[child].state)) soonest = child;
        }
    }
    return soonest;
}

void LineSearch::add(const State& state, int parent) {
    const bool is_leaf = mover_->table().is_turning(state);
    const Score value = is_leaf || parent >= 0 ? score(state) : 0;
    const auto number = static_cast<int>(nodes_.size());
    const int sooner = is_leaf ? sooner_leaf(state, parent) : -1;
    nodes_.push_back({state, value, value, number, parent});
    if (!is_leaf) {
        frontier_.emplace_back(value, number);
        std::ranges::push_heap(frontier_);
        return;
    }
    best_ = std::max(best_, value);
    if (sooner < 0) return leaves_.push_back(number);
    if (value <= nodes_[sooner].promise) return;
    nodes_[sooner].promise = value;
    nodes_[sooner].promising = number;
}

Score LineSearch::search(const State& root, Breadth breadth, int patience) {
    nodes_.clear();
    leaves_.clear();
    frontier_.clear();
    if (is_open()) return score(root);
    ++searches_;
    best_ = -sure_win;
    add(root, -1);
    for (int expanded = 0; !frontier_.empty(); ++expanded) {
        const auto [value, number] = frontier_.front();
        if (leaves_.empty() ? expanded >= patience : expanded >= breadth.expansions || value + breadth.margin < best_)
            break;
        std::ranges::pop_heap(frontier_);
        frontier_.pop_back();
        mover_->add_children(game_, nodes_[number].state, children_);
        nodes_[number].first_child = static_cast<int>(nodes_.size());
        for (const State& child : children_) {
            if (is_new(child)) add(child, number);
        }
        children_.clear();
    }
    const auto best = std::ranges::find(leaves_, best_, [&](int leaf) { return nodes_[leaf].promise; });
    return best == leaves_.end() ? -sure_win : nodes_[*best].worth();
}

std::vector<int> LineSearch::best_leaves(int most, Score margin) const {
    std::vector<int> best = leaves_;
    const auto end = best.begin() + std::min<std::ptrdiff_t>(most, std::ssize(best));
    std::ranges::partial_sort(best, end, {}, [&](int leaf) { return std::pair(-nodes_[leaf].promise, leaf); });
    const auto is_far = [&](int leaf) { return nodes_[leaf].promise + margin < best_; };
    best.erase(std::find_if(best.begin(), end, is_far), best.end());
    return best;
}

std::vector<Move> LineSearch::line_to(std::span<const Node> searched, int leaf) {
    std::vector<State> line;
    for (int node = leaf; node >= 0; node = searched[node].parent) line.insert(line.begin(), searched[node].state);
    return runs::plain_line(*start_, *mover_, game_, line);
}

}  // namespace patience::described::player
