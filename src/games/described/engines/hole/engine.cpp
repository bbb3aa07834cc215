#include "games/described/engines/hole/engine.hpp"

#include "games/described/engines/hole/hole_engine.hpp"
#include "games/described/search/descent.hpp"

namespace patience::described::hole {
namespace {

using PiledEngine = HoleEngine<false>;

/// A *shape* is the heights of the piles. Where those are few, as in Golf, a map has a byte for each shape and rank of
/// the hole, and one depth-first search needs no keys.
class MappedSearch final : public Search {
public:
    static constexpr double most_shapes = 1 << 19;

    explicit MappedSearch(const Rules& rules) : engine_(rules), with_keys_(rules) {}

    void start(const Position& position, const Plan& plan) override {
        double shapes = 1;
        for (const Pile& pile : position.piles) {
            for (const Card card : pile.cards)
                stride_[PiledEngine::number_of(card)] = static_cast<std::uint32_t>(std::min(shapes, most_shapes)) * row;
            shapes *= pile.size() + 1;
        }
        fits_ = shapes <= most_shapes;
        if (!fits_) return with_keys_.start(position, plan);
        for (const std::uint32_t place : marked_) map_[place] = 0;
        marked_.clear();
        map_.resize(static_cast<std::size_t>(shapes) * row);
        root_ = engine_.start(position);
        most_off_ = position.cards_off;
        line_.clear();
    }

    /// It takes no turns, as no scout would be quicker.
    Verdict run(std::uint64_t nodes, Budget& budget) override {
        if (!fits_) return with_keys_.run(nodes, budget);
        budget_ = &budget;
        has_given_up_ = false;
        const bool is_won = wins(root_, map_.size() - row);
        return is_won ? Verdict::won : has_given_up_ ? Verdict::unknown : Verdict::lost;
    }

    bool is_exhausted() const override { return !fits_ && with_keys_.is_exhausted(); }
    int most_cards_off() const override { return fits_ ? most_off_ : with_keys_.most_cards_off(); }
    Proof proof() const override { return engine_.proof(0); }
    std::vector<Move> winning_line() override {
        return fits_ ? engine_.spell({line_.rbegin(), line_.rend()}) : with_keys_.winning_line();
    }

private:
    using State = PiledEngine::State;
    static constexpr std::uint32_t row = 16;  ///< The bytes of one shape.

    bool wins(const State& state, std::uint32_t shape) {
        most_off_ = std::max(most_off_, engine_.cards_off(state));
        const bool is_won = state.left == 0 || (!engine_.is_dead(state) && any_child_wins(state, shape));
        if (is_won) line_.push_back(state);
        return is_won;
    }

    bool any_child_wins(const State& state, std::uint32_t shape) {
        has_given_up_ = !budget_->spend();
        struct Child {
            State state;
            std::uint32_t place;
        };
        std::array<Child, most_piles> children;
        int count = 0;
        engine_.for_each_child(state, [&](int card, const State& child) {
            const std::uint32_t place = shape - stride_[card] + child.hole;
            __builtin_prefetch(&map_[place]);
            int at = count++;
            for (; at > 0 && children[at - 1].state.promise < child.promise; --at) children[at] = children[at - 1];
            children[at] = {child, place};
        });
        for (const auto& [child, place] : std::span(children).first(count)) {
            if (has_given_up_) return false;
            const auto mark = static_cast<std::uint8_t>(deck_size - child.drawn);
            if (map_[place] >= mark) continue;
            if (std::exchange(map_[place], mark) == 0) marked_.push_back(place);
            if (wins(child, place - child.hole)) return true;
        }
        return false;
    }

    PiledEngine engine_;
    Descent<PiledEngine> with_keys_;
    bool fits_ = false;
    std::array<std::uint32_t, deck_size> stride_{};  ///< How far down the map each card's going leads.
    std::vector<std::uint8_t> map_;  ///< 0 if it has not been reached; higher, the fewer draws that took.
    std::vector<std::uint32_t> marked_;
    State root_{};
    std::vector<State> line_;  ///< Of a win, from its end.
    int most_off_ = 0;
    Budget* budget_ = nullptr;
    bool has_given_up_ = false;
};

}  // namespace

std::unique_ptr<Search> make_search(const Rules& rules) {
    return std::make_unique<MappedSearch>(rules);
}

}  // namespace patience::described::hole
