#include "games/learning/text/training.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "games/learning/text/player_choice.hpp"

namespace patience::learning {

Trained train(const Trainee& trainee, const TrainingRequest& request) {
    const Course course{trainee.width, request.games.value_or(trainee.usual_games), request.seed};
    const std::string description =
        fmt::format("{}, on {} from seed {}", trainee.title, counted(course.games, "game"), course.seed);
    ThreadPool threads(request.threads);
    const auto reporter = [&](const char* unit, std::uint64_t games) {
        return [=, &request](std::uint64_t played) { request.on_progress({unit, played, games}); };
    };
    Weights weights{trainee.variant, course.games, course.seed,
                    trainee.learn(course, threads, reporter("training game", course.games),
                                  {request.saved_progress(fmt::format("{} (variant {})", description, trainee.variant)),
                                   request.is_saving_due, request.save_progress})};

    const auto calibration = [&](Effort effort, const char* unit) {
        constexpr std::uint64_t games_per_calibrating_one = 150;
        Course trial = course;
        trial.games = std::min(course.games / games_per_calibrating_one, trainee.most_calibrating_games);
        return trainee.calibrate(weights.network, trial, effort, threads, reporter(unit, trial.games));
    };
    weights.quick = calibration(Effort::quick, "quick calibrating game");
    weights.normal = calibration(Effort::normal, "normal calibrating game");
    Json json = trainee.json;
    json.update({{"games", json_count(course.games)},
                 {"seed", json_count(course.seed)},
                 {"fingerprint", weights.fingerprint()},
                 {"file", request.file}});
    return {weights.encode(trainee.inputs),
            {json, fmt::format("Trained the weights {} for {}.\nTo use them: --set {}\n", weights.fingerprint(),
                               description, shell_word(player_keys().weights.name + '=' + request.file))}};
}

}  // namespace patience::learning
