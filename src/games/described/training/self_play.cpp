#include "games/described/training/self_play.hpp"

#include "games/described/training/random_play.hpp"

namespace patience::described::player {
namespace {

using runs::State;

/// The weight of later chances against the next one: the lambda of TD(lambda).
constexpr float farsight = 0.45F;

// The network must also meet the tables that good play passes over.
constexpr int cards_per_experiment = 8;  ///< Turned from another leaf than the best,
constexpr int leaves_of_experiments = 6;
constexpr Score margin_of_experiments = 700;
constexpr int cards_per_side_search = 4;  ///< From any table that the search came to.
constexpr int cards_per_later_leaf = 2;   ///< The one that gave the chosen leaf its promise.

struct Lesson {
    Scene scene;
    float chance;
};

/// One game, and what it teaches.
class TrainingGame {
public:
    TrainingGame(LineSearch& search, const Rules& rules, Random random) : search_(search), random_(random) {
        State table = first_table(search, rules, random_);
        Score worth = search_from(table);
        for (; std::abs(worth) != sure_win; worth = search_from(table)) table = take_turn(worth);
        if (!search.nodes().empty()) lessons.push_back({search.scene_of(table), 0});
        look_back(worth > 0);
    }

    std::vector<Lesson> lessons;

private:
    struct Turn {
        Lesson before;  ///< A table on the way to the best leaf, with that leaf's chance.
        Lesson leaf;    ///< The one that was chosen.
        float luck;
    };

    Score search_from(const State& table) {
        constexpr int patience = 60;
        return search_.search(table, {12, 150}, patience);
    }

    bool one_in(int count) { return random_.below(count) == 0; }

    float luck_of(int card, const State& leaf) {
        const Luck luck(search_, leaf, card, [&](const State& next) { return chance_of(search_.score(next)); });
        return static_cast<float>(luck.surplus) / certainty;
    }

    /// Half the time, the search's first table.
    State on_the_way_to(int leaf) {
        int chosen = 0;
        for (int node = one_in(2) ? 0 : search_.nodes()[leaf].parent, met = 0; node > 0;
             node = search_.nodes()[node].parent)
            chosen = one_in(++met) ? node : chosen;
        return search_.nodes()[chosen].state;
    }

    State take_turn(Score best) {
        const std::vector<int> leaves =
            search_.best_leaves(one_in(cards_per_experiment) ? leaves_of_experiments : 1, margin_of_experiments);
        const LineSearch::Node leaf = search_.nodes()[leaves[random_.below(leaves.size())]];
        const State before = on_the_way_to(leaves.front());
        const State later = search_.nodes()[leaf.promising].state;
        const State aside = search_.nodes()[random_.below(search_.nodes().size())].state;
        if (one_in(cards_per_side_search) && search_.scene_of(aside).turning == 0) {
            const float chance = probability(search_from(aside));
            lessons.push_back({search_.scene_of(aside), chance});
        }
        if (one_in(cards_per_later_leaf) && leaf.promise != leaf.score) {
            const int card = any_of(search_.unseen(), random_);
            const Score worth = search_.supposing(later, card, [&](const State& next) { return search_from(next); });
            const float chance = probability(worth) - luck_of(card, later);
            lessons.push_back({search_.scene_of(later), chance});
        }
        const int card = any_of(search_.unseen(), random_);
        turns_.push_back({{search_.scene_of(before), probability(best)},
                          {search_.scene_of(leaf.state), probability(leaf.worth())},
                          luck_of(card, leaf.state)});
        return search_.turn_up(leaf.state, card);
    }

    /// Records each turn, with a blend of the chances that followed it, less the luck of the cards.
    void look_back(bool is_won) {
        float next_chance = is_won ? 1 : 0;
        float error = 0;
        for (std::size_t index = turns_.size(); index-- > 0;) {
            const Turn& turn = turns_[index];
            error = next_chance - turn.luck - turn.leaf.chance + farsight * error;
            next_chance = turn.before.chance;
            lessons.push_back({turn.leaf.scene, turn.leaf.chance + error});
            if (turn.before.scene.turning == 0)
                lessons.push_back({turn.before.scene, turn.before.chance + farsight * error});
        }
    }

    LineSearch& search_;
    Random random_;
    std::vector<Turn> turns_;
};

class SelfPlay {
public:
    using Record = Lesson;
    static constexpr Method method{
        .facets = facets, .games_in_round = 256, .most_records = 250'000, .uses_of_a_record = 2, .first_rate = 0.001F};

    explicit SelfPlay(const Rules& rules) : rules_(rules), outline_(rules) {}

    void play_round(const Network& network, std::uint64_t /*played*/, std::uint64_t count, std::uint64_t seed,
                    ThreadPool& threads, std::vector<Record>& records) const {
        std::vector<std::vector<Lesson>> lessons(count);
        std::vector<std::optional<LineSearch>> searches(threads.size());
        threads.run(count, [&](std::size_t number, int thread) {
            std::optional<LineSearch>& search = searches[thread];
            TrainingGame game(search ? *search : search.emplace(network, rules_), rules_, Random(seed + number));
            lessons[number] = std::move(game.lessons);
        });
        for (const std::vector<Lesson>& own : lessons) records.insert(records.end(), own.begin(), own.end());
    }

    Features features_of(const Record& record) const {
        Features features;
        describe_(outline_, record.scene, features);
        return features;
    }

    void save(ByteWriter& /*writer*/) const {}
    void load(ByteReader& /*reader*/) {}

private:
    const Rules& rules_;
    Outline outline_;
    Describe describe_ = describer_for(best_instructions());
};

}  // namespace

Network learn_by_self_play(const Rules& rules, const Course& course, ThreadPool& threads,
                           const GamesPlayed& on_progress, const SavePoints& save_points) {
    SelfPlay self_play(rules);
    return Trainer(self_play, course, threads).train(on_progress, save_points);
}

}  // namespace patience::described::player
