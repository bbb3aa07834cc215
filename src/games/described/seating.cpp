#include "games/described/seating.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "games/described/player/learned/learned_player.hpp"
#include "games/described/text/rules_reader.hpp"
#include "games/described/training/self_play.hpp"
#include "games/learning/text/training.hpp"

namespace patience::described {
namespace {

using learning::player_keys;

struct Shipped {
    const char* preset;
    std::uint64_t games;
};

constexpr std::array<Shipped, 3> shipped{
    {{"klondike", 1'000'000}, {"klondike-deal-1", 500'000}, {"canfield", 500'000}}};
constexpr std::uint64_t games_for_other_rules = 200'000;
constexpr int width_of_network = 128;

constexpr const char* who_can_learn =
    "the learned player needs one deck, foundations in suit, piles that are built a rank at a time towards the base, "
    "runs that move freely, no cells, no limit on passes through the stock, cards that are hidden in the piles or a "
    "reserve, and the lesser conditions in docs/blind-play.md";

const Shipped* shipped_for(const Rules& rules) {
    const auto found = std::ranges::find_if(shipped, [&](const Shipped& weights) {
        RulesReader reader;
        reader.add_preset(weights.preset);
        return reader.rules() == rules;
    });
    return found == shipped.end() ? nullptr : &*found;
}

/// Only the keys that are not at their defaults count, so a new key changes none.
std::uint16_t variant_of(const Rules& rules) {
    std::uint64_t hash = 0;
    for (const RuleKey& key : rule_keys()) {
        if (key.write(rules) != key.write(Rules()))
            hash += mix_bits(fingerprint_of(key.name + key.write(rules).dump()));
    }
    return static_cast<std::uint16_t>(hash);
}

learning::WeightsWanted weights_for(const Rules& rules) {
    const Shipped* own = shipped_for(rules);
    return {player::inputs, variant_of(rules), own != nullptr ? own->preset : "", [](int /*variant*/) {
                return "was trained under other rules; make weights for these with 'patience train'";
            }};
}

PlayerMethod method_in(const Job& job, const Rules& rules) {
    const Field* weights = player_keys().weights.field(job);
    const bool has_weights = weights != nullptr || shipped_for(rules) != nullptr;
    const PlayerMethod method =
        keys().method.read(job).value_or(has_weights ? PlayerMethod::learned : PlayerMethod::sampling);
    if (method != PlayerMethod::learned) {
        for (const Field* field : {weights, player_keys().fingerprint.field(job)}) {
            if (field != nullptr) field->refuse("only the learned player has weights");
        }
        return method;
    }
    const Field* cause = weights != nullptr ? weights : keys().method.field(job);
    if (!player::can_learn(rules)) cause->refuse(who_can_learn);
    if (!has_weights)
        cause->refuse(
            "no weights are shipped for these rules; make them with 'patience train', and give player.weights");
    return method;
}

}  // namespace

Seating::Seating(const Job& job, const Setup& setup)
    : rules_(setup.rules), choice_(job, weights_for(*rules_)), method_(method_in(job, *rules_)) {
    if (!hides_anything(*rules_))
        common_keys().game.required_field(job).refuse(
            "a player knows every card of this game, and so can always do as the solver does: use 'patience solve', or "
            "a job with no solver = \"player\"");
    if (method_ == PlayerMethod::sampling && keys().method.field(job) == nullptr && player::can_learn(*rules_))
        job.remarks.add({setup.game},
                        "no weights are shipped for these rules, so the sampling player plays; 'patience train' makes "
                        "a learned one");
}

Json Seating::fingerprint() const {
    return method_ == PlayerMethod::learned ? Json(choice_.fingerprint()) : Json();
}

std::string Seating::knowledge() const {
    std::vector<std::string> unseen;
    if (rules_->hides_cards()) unseen.emplace_back("the face-down cards");
    if (rules_->reserve_is_stacked && rules_->reserve > 1)
        unseen.emplace_back("the cards under the top of the reserve");
    if (rules_->stock > 0 && !is_stock_known(*rules_)) unseen.emplace_back("the stock's cards");
    if (rules_->shuffles_redeals()) unseen.emplace_back("the cards of a shuffled redeal");
    return fmt::format("The {} player does not see {} until they are turned, and remembers all that it has seen.{}",
                       method_names[static_cast<int>(method_)], fmt::join(unseen, " or "),
                       is_stock_known(*rules_) ? " It knows the stock, as turning that through costs nothing." : "");
}

std::unique_ptr<player::Player> Seating::make_player(learning::Effort effort, const std::stop_token& stop) const {
    if (method_ == PlayerMethod::greedy) return std::make_unique<player::Greedy>(*rules_, stop);
    if (method_ == PlayerMethod::sampling) return std::make_unique<player::Sampler>(*rules_, effort, stop);
    return std::make_unique<player::LearnedPlayer>(choice_.weights(), *rules_, effort, stop);
}

void Seating::write(Settings& settings) const {
    choice_.write(settings);
    keys().method.write(settings, method_);
}

bool names_player(const Job& job) {
    const Field* solver = common_keys().solver.field(job);
    return job.find("player") != nullptr || (solver != nullptr && solver->choice({"omniscient", "player"}) == 1);
}

Trained train_command(const TrainingRequest& request) {
    const Setup setup(request.job, Setup::Use::sweep);
    const Rules& rules = *setup.rules;
    if (!player::can_learn(rules)) {
        throw InputError({setup.game}, fmt::format("{}. {}", who_can_learn,
                                                   hides_anything(rules)
                                                       ? "This game has the sampling player, which needs no training"
                                                       : "This game hides no card"));
    }
    const Shipped* own = shipped_for(rules);
    return learning::train(
        {.inputs = player::inputs,
         .variant = variant_of(rules),
         .title = setup.title(),
         .json = {{"game", setup.game}, {"rules", json_of(rules)}},
         .width = width_of_network,
         .usual_games = own != nullptr ? own->games : games_for_other_rules,
         .most_calibrating_games = 2000,
         .learn = [&](auto&... rest) { return player::learn_by_self_play(rules, rest...); },
         .calibrate = [&](auto& network, auto&&... rest) { return player::calibrate(network, rules, rest...); }},
        request);
}

}  // namespace patience::described
