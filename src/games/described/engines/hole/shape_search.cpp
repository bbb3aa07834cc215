// A shape such as TriPeaks' can be left in only some thousands of ways, its *remains*. So a deal that is not won at
// once is settled by one sweep through them all, from the fullest, which finds the fewest draws that reach each with
// each rank in the hole.

#include <unordered_map>

#include "core/error.hpp"
#include "games/described/engines/hole/engine.hpp"
#include "games/described/engines/hole/hole_engine.hpp"
#include "games/described/search/descent.hpp"

namespace patience::described::hole {
namespace {

/// Each is a bit for each place that has its card, and comes before those that it leads to.
struct Remains {
    static constexpr std::size_t most = 1 << 16;

    struct Step {
        std::uint16_t place;
        std::uint16_t next;
    };

    /// There are none if there would be too many.
    explicit Remains(const Shape& shape)
        : places{(std::uint64_t{1} << shape.size()) - 1}, numbers{{places.front(), 0}} {
        for (std::size_t number = 0; number < places.size() && places.size() < most; ++number) {
            for (const int place : each_of(std::uint64_t{places[number]})) {
                if ((shape.places()[place].covered_by & places[number]) != 0) continue;
                const auto [next, is_new] = numbers.emplace(places[number] ^ std::uint64_t{1} << place, places.size());
                if (is_new) places.push_back(next->first);
                steps.push_back({static_cast<std::uint16_t>(place), next->second});
            }
            ends.push_back(steps.size());
        }
        if (places.size() >= most) places.clear();
    }

    std::vector<std::uint64_t> places;
    std::unordered_map<std::uint64_t, std::uint16_t> numbers;
    std::vector<Step> steps;
    std::vector<std::uint32_t> ends{0};  ///< The steps of each start where those of the last end.
};

class ShapeSearch final : public Search {
public:
    ShapeSearch(const Rules& rules, bool skips_dead_ends)
        : rules_(rules),
          remains_(rules.shape),
          skips_dead_ends_(skips_dead_ends),
          descent_(rules, skips_dead_ends && remains_.places.empty()),
          start_(rules) {
        for (int rank = 0; rank < rules.ranks; ++rank) {
            const auto within = [&](int other) {
                return rules.hole_wraps || (other >= 0 && other < rules.ranks) ? (other + rules.ranks) % rules.ranks
                                                                               : no_rank;
            };
            beside_[rank] = {within(rank - 1), within(rank + 1)};
        }
    }

    void start(const Position& position, const Plan& plan) override {
        start_ = position;
        descent_.start(position, plan);
        last_ = none;
    }

    Verdict run(std::uint64_t nodes, Budget& budget) override {
        constexpr std::uint64_t nodes_before_sweeping = 1;  // The descent's first turn.
        const Verdict verdict = descent_.run(remains_.places.empty() ? nodes : nodes_before_sweeping, budget);
        return verdict != Verdict::unknown || remains_.places.empty() ? verdict : sweep(budget);
    }

    bool is_exhausted() const override { return false; }
    int most_cards_off() const override {
        return last_ == none ? descent_.most_cards_off() : rules_.cards() - size_of(remains_.places[last_]);
    }
    Proof proof() const override { return HoleEngine<true>::proof_with(skips_dead_ends_); }

    std::vector<Move> winning_line() override {
        if (last_ == none) return descent_.winning_line();
        int hole = soonest(fewest_[last_]);
        std::vector<Move> line(rules_.allows_leftovers ? 0 : start_.stock.size() - fewest_[last_][hole], Move::draw());
        for (std::size_t number = last_; number != first_;) number = step_back(number, hole, line);
        return {line.rbegin(), line.rend()};
    }

private:
    /// By the hole's rank.
    using Draws = std::array<std::uint8_t, 16>;
    static constexpr std::uint8_t never = 0xFF;
    static constexpr int no_rank = 15;
    static constexpr std::size_t none = Remains::most;

    static int soonest(const Draws& draws) { return static_cast<int>(std::ranges::min_element(draws) - draws.begin()); }

    void lay_out() {
        std::uint64_t places = 0;
        for (int place = 0; place < rules_.shape.size(); ++place) {
            const std::optional<Card> card = start_.places[place];
            places |= card ? std::uint64_t{1} << place : 0;
            rank_at_[place] = HoleEngine<true>::rank_of(card.value_or(Card()));
        }
        Draws unreached;
        unreached.fill(never);
        fewest_.assign(remains_.places.size(), unreached);
        first_ = remains_.numbers.at(places);
        fewest_[first_][HoleEngine<true>::rank_of(start_.hole)] = 0;
        const std::size_t stock = start_.stock.size();
        drawn_to_play_[stock] = unreached;
        for (std::size_t drawn = stock; drawn > 0; --drawn) {
            drawn_to_play_[drawn - 1] = drawn_to_play_[drawn];
            for (const int rank : beside_[HoleEngine<true>::rank_of(start_.stock[stock - drawn])])
                drawn_to_play_[drawn - 1][rank] = drawn;
        }
    }

    Verdict sweep(Budget& budget) {
        constexpr int remains_in_a_node = 128;  // They take about as long as a position does in a search.
        lay_out();
        int swept = 0;
        for (std::size_t number = first_; number < fewest_.size(); ++number) {
            const Draws here = fewest_[number];
            std::uint8_t least = never;
            for (const std::uint8_t draws : here) least = std::min(least, draws);
            if (least == never) continue;
            if (swept++ % remains_in_a_node == 0 && !budget.spend()) return Verdict::unknown;
            last_ = number;
            for (std::size_t step = remains_.ends[number]; step < remains_.ends[number + 1]; ++step) {
                const auto [place, next] = remains_.steps[step];
                const int rank = rank_at_[place];
                std::uint8_t& there = fewest_[next][rank];
                there = std::min({there, here[beside_[rank][0]], here[beside_[rank][1]], drawn_to_play_[least][rank]});
            }
        }
        return remains_.places[last_] == 0 ? Verdict::won : Verdict::lost;
    }

    /// Adds, backwards, the moves that led there with that rank in the hole. It returns the remains before them, and
    /// leaves their rank in `hole`.
    std::size_t step_back(std::size_t number, int& hole, std::vector<Move>& line) const {
        const int drawn = fewest_[number][hole];
        for (const int place : each_of(remains_.places[first_] ^ remains_.places[number])) {
            const auto earlier = remains_.numbers.find(remains_.places[number] | std::uint64_t{1} << place);
            if (rank_at_[place] != hole || earlier == remains_.numbers.end()) continue;
            const Draws& before = fewest_[earlier->second];
            for (int rank = 0; rank < rules_.ranks; ++rank) {
                if (before[rank] == never) continue;
                const bool is_beside = std::ranges::count(beside_[hole], rank) > 0;
                if ((is_beside ? before[rank] : drawn_to_play_[before[rank]][hole]) != drawn) continue;
                line.push_back({spot(Zone::place, place), {Zone::hole}});
                line.insert(line.end(), drawn - before[rank], Move::draw());
                hole = rank;
                return earlier->second;
            }
        }
        throw Failure("the solver's line does not replay");
    }

    const Rules& rules_;
    Remains remains_;
    bool skips_dead_ends_;
    Descent<HoleEngine<true>> descent_;
    Position start_;
    std::array<std::array<int, 2>, rank_count> beside_{};
    std::array<int, deck_size> rank_at_{};
    /// By the cards drawn: how many will have been, when a card that is still to be drawn lets each rank go.
    std::array<Draws, deck_size> drawn_to_play_{};
    std::vector<Draws> fewest_;  ///< By remains.
    std::size_t first_ = 0;
    std::size_t last_ = none;  ///< That the sweep has reached.
};

}  // namespace

std::unique_ptr<Search> make_search_of_shape(const Rules& rules, bool skips_dead_ends) {
    return std::make_unique<ShapeSearch>(rules, skips_dead_ends);
}

}  // namespace patience::described::hole
