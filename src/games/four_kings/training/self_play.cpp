#include "games/four_kings/training/self_play.hpp"

#include <algorithm>
#include <optional>

#include "games/four_kings/player/label_search.hpp"
#include "games/four_kings/training/luck.hpp"

namespace patience::four_kings::player {

namespace {

/// The weight of later chances against the next one: the lambda of TD(lambda).
constexpr float farsight = 0.55F;

/// One card in so many goes to the runner-up's table, if that is near enough, so that the network meets those too.
struct Experiments {
    int cards;
    Score margin;
};

/// With four piles, good play meets too little trouble to learn from.
constexpr Experiments experiments_for(int piles) {
    return piles < 4 ? Experiments{25, score_unit} : Experiments{5, 3 * score_unit};
}

struct Game {
    struct Pick {
        Labelling labelling;  ///< The one that was chosen.
        float chance;
        float best_chance;
    };

    std::vector<Rank> stock;
    std::vector<Pick> picks;  ///< One for each card, until the game is decided.
    bool is_won = false;
};

Game play_game(LabelSearch& search, const Position& start, Breadth breadth, Random& random) {
    Game game{start.residue(), {}};
    random.shuffle(game.stock);
    Beam beam{Labelling(start)};
    const Experiments experiments = experiments_for(start.pile_count());
    for (const Rank card : game.stock) {
        search.place(beam, card, breadth);
        game.is_won = search.best_score() == sure_win;
        if (std::abs(search.best_score()) == sure_win) break;
        const Outcome chosen = search.outcomes(random.below(experiments.cards) == 0 ? 2 : 1, experiments.margin).back();
        game.picks.push_back({chosen.labelling, probability(chosen.score), probability(search.best_score())});
        beam = search.beam_of(chosen, breadth.parents);
    }
    return game;
}

class SelfPlay {
public:
    static constexpr Method method{
        .facets = facets, .games_in_round = 64, .most_records = 600'000, .uses_of_a_record = 2, .first_rate = 0.001F};

    struct Record {
        Labelling labelling;
        float chance;
    };

    SelfPlay(int piles, const Course& course)
        : games_(course.games), start_(Rules{piles}), seeded_start_(Rules{piles, true}), describer_(blank_, start_) {}

    void play_round(const Network& network, std::uint64_t played, std::uint64_t count, std::uint64_t seed,
                    ThreadPool& threads, std::vector<Record>& records) {
        // While the network knows little, more games are worth more than better ones.
        const Breadth breadth = played < games_ / 8 ? Breadth{2, 0} : Breadth{4, 1};
        std::vector<Game> games(count);
        std::vector<std::optional<LabelSearch>> searches(threads.size());
        threads.run(games.size(), [&](std::size_t number, int thread) {
            constexpr std::size_t games_per_seeded_one = 16;
            std::optional<LabelSearch>& search = searches[thread];
            Random random(seed + number);
            games[number] = play_game(search ? *search : search.emplace(network, start_),
                                      number % games_per_seeded_one == 0 ? seeded_start_ : start_, breadth, random);
        });
        for (const Game& game : games) add_records(game, records);
    }

    Features features_of(const Record& record) const { return describer_.features_of(record.labelling); }
    void save(ByteWriter& writer) const { luck_.save(writer); }
    void load(ByteReader& reader) { luck_.load(reader); }

private:
    /// Records each pick, with a blend of the chances that followed it, less the luck of the cards.
    void add_records(const Game& game, std::vector<Record>& records) {
        std::array<std::uint8_t, rank_count> unseen{};
        for (const Rank card : std::span(game.stock).subspan(game.picks.size())) ++unseen[value_of(card) - 1];

        float error = 0;
        float next_chance = game.is_won ? 1 : 0;
        for (std::size_t index = game.picks.size(); index-- > 0;) {
            const Game::Pick& pick = game.picks[index];
            const float change = next_chance - pick.chance;
            const float luck = luck_.judge_and_learn({describer_.features_of(pick.labelling), unseen, pick.chance},
                                                     game.stock[index + 1], change);
            error = change - luck + farsight * error;
            records.push_back({pick.labelling, pick.chance + error});
            next_chance = pick.best_chance;
            ++unseen[value_of(game.stock[index]) - 1];
        }
    }

    std::uint64_t games_;
    LuckModel luck_;
    Position start_;
    Position seeded_start_;
    Network blank_{feature_rows, Network::width_step};  ///< Describing needs no weights.
    LabelSearch describer_;
};

}  // namespace

Network learn_by_self_play(int piles, const Course& course, ThreadPool& threads, const GamesPlayed& on_progress,
                           const SavePoints& save_points) {
    SelfPlay self_play(piles, course);
    return Trainer(self_play, course, threads).train(on_progress, save_points);
}

}  // namespace patience::four_kings::player
