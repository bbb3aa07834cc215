#pragma once

#include <algorithm>
#include <functional>

#include "core/random.hpp"
#include "games/learning/calibration.hpp"
#include "games/learning/learner.hpp"

namespace patience::learning {

/// A network depends on this and the rules alone.
struct Course {
    int width;
    std::uint64_t games;
    std::uint64_t seed;
};

/// Told after each round of games how many have been played so far. It may throw, to stop.
using GamesPlayed = std::function<void(std::uint64_t played)>;

/// Where a training keeps its progress.
struct SavePoints {
    Bytes last{};  ///< Of the same course; empty to begin from nothing.
    std::function<bool()> is_due = [] { return false; };
    std::function<void(ByteView)> save{};
};

/// How a game's records are learnt from.
struct Method {
    Facets facets;
    std::uint64_t games_in_round;
    std::size_t most_records;
    std::size_t uses_of_a_record;
    float first_rate;
};

/// Makes a network from nothing, by temporal-difference learning on its own games. A `SelfPlay` has:
///
/// - a `method`, and a `Record`: a plain struct, with the `chance` that its position turned out to have;
/// - `play_round(network, played, games, seed, threads, records)`, which adds records;
/// - `features_of(record)`, which any thread may call;
/// - `save` and `load`, for what else it learns.
template <typename SelfPlay>
class Trainer {
public:
    Trainer(SelfPlay& self_play, const Course& course, ThreadPool& threads)
        : self_play_(self_play),
          course_(course),
          threads_(threads),
          learner_(method.facets, course.width, course.seed, threads),
          counts_{Random(course.seed)},
          features_(batch_size),
          batch_(batch_size) {}

    Network train(const GamesPlayed& on_progress, const SavePoints& save_points = {}) {
        if (!save_points.last.empty()) load(save_points.last);
        while (counts_.played < course_.games) {
            play_round();
            learn();
            if (save_points.save && (counts_.played == course_.games || save_points.is_due()))
                save_points.save(saved());
            on_progress(counts_.played);
        }
        return learner_.network();
    }

private:
    using Record = typename SelfPlay::Record;
    static constexpr const Method& method = SelfPlay::method;
    static constexpr std::size_t batch_size = 2048;

    struct Counts {
        Random random;
        std::uint64_t played = 0;
        std::uint64_t recorded = 0;
        std::uint64_t learnt = 0;
    };

    void play_round() {
        const std::uint64_t games = std::min(method.games_in_round, course_.games - counts_.played);
        std::vector<Record> fresh;
        self_play_.play_round(learner_.network(), counts_.played, games, counts_.random.next(), threads_, fresh);
        counts_.played += games;
        for (const Record& record : fresh) {
            if (records_.size() < method.most_records) records_.push_back(record);
            records_[counts_.recorded++ % method.most_records] = record;
        }
    }

    void learn() {
        constexpr std::uint64_t fewest_records = 10'000;
        constexpr std::size_t examples_in_task = 64;
        const std::uint64_t recorded = counts_.recorded;
        const std::uint64_t recent = std::min<std::uint64_t>(records_.size(), std::max(fewest_records, recorded / 8));
        const float rate =
            method.first_rate * (1 - 0.99F * static_cast<float>(counts_.played) / static_cast<float>(course_.games));
        for (; counts_.learnt + batch_size <= recorded * method.uses_of_a_record; counts_.learnt += batch_size) {
            const std::uint64_t batch_seed = counts_.random.next();
            threads_.run(batch_size / examples_in_task, [&](std::size_t task, int) {
                Random random(batch_seed + task);
                std::array<const Record*, examples_in_task> drawn;
                for (const Record*& record : drawn)
                    record = &records_[(recorded - 1 - random.below(recent)) % method.most_records];
                // Copying them all first lets the processor fetch many at once.
                std::vector<Record> copies;
                copies.reserve(examples_in_task);
                for (const Record* record : drawn) copies.push_back(*record);
                for (std::size_t index = task * examples_in_task; const Record& record : copies) {
                    features_[index] = self_play_.features_of(record);
                    batch_[index] = {features_[index].rows, record.chance};
                    ++index;
                }
            });
            learner_.learn(batch_, rate);
        }
    }

    // If its writes are inlined, they draw a false -Warray-bounds from GCC 12.
    [[gnu::cold, gnu::noinline]] Bytes saved() const {
        ByteWriter writer;
        writer.put(counts_).put_list(records_);
        learner_.save(writer);
        self_play_.save(writer);
        return writer.take();
    }

    void load(ByteView bytes) {
        ByteReader reader(bytes);
        counts_ = reader.get<Counts>();
        for (auto left = reader.get<std::uint64_t>(); left > 0; --left) records_.push_back(reader.get<Record>());
        learner_.load(reader);
        self_play_.load(reader);
    }

    SelfPlay& self_play_;
    Course course_;
    ThreadPool& threads_;
    Learner learner_;
    Counts counts_;
    std::vector<Record> records_;  ///< A ring.
    std::vector<FeaturesOf<groups_in(method.facets)>> features_;
    std::vector<Example> batch_;
};

struct SampledGame {
    std::vector<Calibration::Sample> samples{};

    /// The player's chance at a move, and how much better than the mean the card that then came was.
    void add(Chance appraisal, double stage, Chance luck);
    void end(bool has_won);
};

/// Fits a calibration to the outcomes of the course's number of new games.
Calibration calibrate(const Course& course, ThreadPool& threads,
                      const std::function<SampledGame(Random, int thread)>& play, const GamesPlayed& on_progress);

}  // namespace patience::learning
