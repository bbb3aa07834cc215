#include "games/four_kings/text/advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "games/four_kings/odds/claim_search.hpp"
#include "games/four_kings/text/notation.hpp"

namespace patience::four_kings {

namespace {

/// Only no ordering at all reads as 0%, and only every one as 100%.
std::string share_text(const Count& part, const Count& whole) {
    const double share = part.convert_to<double>() / whole.convert_to<double>();
    return percent_text(part < whole ? std::min(share, std::nextafter(1.0, 0.0)) : share);
}

std::string chance_text(const Advice& advice) {
    const auto chance = [&](const Count& lost) { return share_text(advice.orderings - lost, advice.orderings); };
    return chance(advice.loss.most) + (advice.loss.is_exact() ? "" : " to " + chance(advice.loss.least));
}

Json advice_json(const Advice& advice) {
    Json json = counts_json(advice.orderings, advice.loss);
    json["best"] = moves_json(advice.best);
    json["best_is_proved"] = advice.is_best_proved;
    if (advice.estimate) json["estimated_chance"] = *advice.estimate;
    return json;
}

std::string fraction_text(const Count& part, const Count& whole) {
    const Count divisor = gcd(part, whole);
    return Count(part / divisor).str() + "/" + Count(whole / divisor).str();
}

std::string line_text(const Advice& advice) {
    return advice.best.empty() ? "none" : to_text(advice.best);
}

std::string best_text(const Advice& advice) {
    return line_text(advice) + (advice.is_best_proved ? ""
                                : advice.estimate     ? " (the player's guess)"
                                                      : " (not proved)");
}

/// The proved bounds, and the player's estimate if it has one.
std::string prospect_text(const Advice& advice) {
    return chance_text(advice) + (advice.estimate ? "; " + estimate_text(*advice.estimate) : "");
}

/// The player's rate and its interval, within the proved bounds.
std::pair<double, Interval> rate_of(const Estimate& estimate, const Advice& advice) {
    const auto bounded = [proved = proved_chances(advice)](double chance) {
        return std::clamp(chance, proved.low, proved.high);
    };
    const Interval interval = win_rate_interval(estimate.won, 0, estimate.games);
    return {bounded(static_cast<double>(estimate.won) / static_cast<double>(estimate.games)),
            {bounded(interval.low), bounded(interval.high)}};
}

Json estimate_json(const Estimate& estimate, const Advice& advice) {
    const auto [chance, interval] = rate_of(estimate, advice);
    return {{"moves", moves_json(advice.best)}, {"chance", chance},    {"interval", json_interval(interval)},
            {"games", estimate.games},          {"won", estimate.won}, {"effort", estimate.effort},
            {"weights", estimate.weights}};
}

std::string estimate_lines(const Estimate& estimate, const Advice& advice) {
    const auto [chance, interval] = rate_of(estimate, advice);
    return fmt::format("Estimate: {} (95% interval: {:.1f}% to {:.1f}%). At {} effort, the player won {} of {}.\n",
                       estimate_text(chance), std::floor(1000 * interval.low) / 10,
                       std::ceil(1000 * interval.high) / 10, estimate.effort, with_commas(estimate.won),
                       counted(estimate.games, "random ordering"));
}

std::string chance_lines(const Advice& advice, Tolerance tolerance) {
    const Count won = advice.orderings - advice.loss.most;
    const std::string given = advice.card ? fmt::format(", with {} turned", with_article(*advice.card)) : "";
    std::string text = fmt::format("Winning chance without foresight{}: ", given);
    if (advice.loss.is_exact()) {
        text += fmt::format("{} = {}\nBest play loses {} of {} ordering{}.\n", fraction_text(won, advice.orderings),
                            chance_text(advice), loss_text(advice.loss), count_text(advice.orderings),
                            advice.orderings == 1 ? "" : "s");
    } else if (tolerance.accepts(advice.loss, advice.orderings)) {
        text += fmt::format(
            "{}\nBest play loses {} of {} orderings, which is within the tolerance of {:g}%. So is the play below.\n",
            chance_text(advice), loss_text(advice.loss), count_text(advice.orderings), 100 * tolerance.share());
    } else {
        text += fmt::format(
            "{} is all that is proved\n{}The search stopped at its limit; a higher limits.nodes narrows the bounds.\n",
            chance_text(advice),
            advice.loss.most - advice.loss.least == advice.orderings
                ? ""
                : fmt::format("Of {} orderings, {} are proved won, {} are proved lost, and {} are unknown.\n",
                              count_text(advice.orderings), count_text(won), count_text(advice.loss.least),
                              count_text(advice.loss.most - advice.loss.least)));
    }
    if (advice.loss.most == 0) text += "Every ordering wins.\n";
    if (advice.loss.least == advice.orderings) text += "No ordering can be won.\n";
    return text;
}

/// Beyond this, counts of orderings are too long to read.
bool is_countable(const Advice& advice) {
    return advice.orderings < Count(1'000'000'000'000'000);
}

std::string next_card_table(const std::vector<Advice>& next) {
    std::vector<std::vector<std::string>> rows{{"Next card", "Orderings", "Lost", "Chance",
                                                std::ranges::all_of(next, &Advice::is_best_proved) ? "Best" : "Play"}};
    for (const Advice& advice : next)
        rows.push_back({to_text(advice.card.value_or(Rank{})), count_text(advice.orderings), loss_text(advice.loss),
                        prospect_text(advice), best_text(advice)});
    if (!is_countable(next.front())) {
        for (auto& row : rows) row.erase(row.begin() + 1, row.begin() + 3);
    }
    return aligned_table(rows);
}

/// The best play, to which the alternatives of that number are compared.
const Advice& best_of(const OddsResult& result, std::size_t list) {
    return list == 0 ? result.odds.advice : result.odds.advice.next[list - 1];
}

std::optional<Count> cost_of(const Advice& alternative, const Advice& best) {
    if (!alternative.loss.is_exact() || !best.loss.is_exact()) return std::nullopt;
    return alternative.loss.least - best.loss.least;
}

std::string alternatives_text(const OddsResult& result) {
    std::vector<std::vector<std::string>> table{{"Card", "Lost", "Cost", "Chance", "Alternative"}};
    for (std::size_t list = 0; list < result.alternatives.size(); ++list) {
        for (const Advice& advice : result.alternatives[list]) {
            const std::optional<Count> cost = cost_of(advice, best_of(result, list));
            table.push_back({advice.card ? to_text(*advice.card) : "now", loss_text(advice.loss),
                             cost ? count_text(*cost) : "?", prospect_text(advice), line_text(advice)});
        }
    }
    if (!is_countable(result.odds.advice)) {
        for (auto& row : table) row.erase(row.begin() + 1, row.begin() + 3);
    }
    return table.size() > 1 ? "\n" + aligned_table(table) : "";
}

std::string lost_orderings_text(const OddsResult& result, const std::vector<std::vector<Rank>>& orderings) {
    std::string text = orderings.empty() ? "" : "\nOrderings that the advised moves lose, the next card first:\n";
    for (const std::vector<Rank>& ordering : orderings) text += to_text(ordering) + "\n";
    if (result.odds.advice.loss.most == orderings.size()) return text;
    return text + fmt::format("The list of lost orderings stops after {}; raise {} for more.\n",
                              with_commas(orderings.size()),
                              orderings.size() == result.most_lost ? "--most-lost" : "limits.nodes");
}

}  // namespace

Json count_json(const Count& count) {
    return json_count(count.str());
}

std::string count_text(const Count& count) {
    return with_commas(count.str());
}

Json moves_json(std::span<const Move> moves) {
    Json json = Json::array();
    for (const Move move : moves) json.push_back(to_text(move));
    return json;
}

Json counts_json(const Count& orderings, const Loss& loss) {
    return {{"total", count_json(orderings)},
            {"won", count_json(orderings - loss.most)},
            {"lost", count_json(loss.least)},
            {"unknown", count_json(loss.most - loss.least)}};
}

std::string loss_text(const Loss& loss) {
    return count_text(loss.least) + (loss.is_exact() ? "" : " to " + count_text(loss.most));
}

Interval proved_chances(const Advice& advice) {
    const auto chance = [&](const Count& lost) {
        return Count(advice.orderings - lost).convert_to<double>() / advice.orderings.convert_to<double>();
    };
    return {chance(advice.loss.most), chance(advice.loss.least)};
}

std::string estimate_text(double chance) {
    if (chance < 0.001) return "under 0.1%";
    if (chance > 0.999) return "over 99.9%";
    return fmt::format("about {:.{}f}%", 100 * chance, chance < 0.05 || chance > 0.95 ? 1 : 0);
}

Odds odds_from(const Setup& setup, const Advice& advice, Tolerance tolerance) {
    const Position position = advice.card ? position_after(setup.position, advice.best) : setup.position;
    const std::optional<Claim> claim =
        advice.loss.most == 0 && position.residue_size() > 0 ? find_claim(position) : std::nullopt;
    if (!claim) return {setup, advice, tolerance};
    return {setup, advice, tolerance, checked_claim(position, *claim)};
}

Json json_of(const Odds& odds) {
    const Advice& advice = odds.advice;
    Json json = advice_json(advice);
    json["exact"] = advice.loss.is_exact();
    if (!odds.tolerance.is_zero()) json["within_tolerance"] = odds.tolerance.accepts(advice.loss, advice.orderings);
    json["fraction"] =
        advice.loss.is_exact() ? Json(fraction_text(advice.orderings - advice.loss.most, advice.orderings)) : Json();
    json["next"] = Json::object();
    for (const Advice& next : advice.card ? std::vector{advice} : advice.next) {
        json["next"][to_text(next.card.value_or(Rank{}))] = advice_json(next);
    }
    if (odds.estimate) json["estimate"] = estimate_json(*odds.estimate, advice);
    json["claim"] = odds.claim ? json_of(*odds.claim) : Json();
    return json;
}

std::string text_of(const Odds& odds) {
    const Advice& advice = odds.advice;
    const std::vector<std::string> stipulations = odds.setup.stipulations();
    std::string text = stipulations.empty() ? "" : fmt::format("Stipulated: {}.\n", fmt::join(stipulations, "; "));
    text += chance_lines(advice, odds.tolerance) + (odds.estimate ? estimate_lines(*odds.estimate, advice) : "");
    text += fmt::format("{} {}: {}\n", advice.is_best_proved ? "Best" : "Suggested",
                        advice.card ? "play" : "goal moves now", best_text(advice));
    if (!advice.next.empty()) text += "\n" + next_card_table(advice.next);
    if (odds.claim) text += claim_text(*odds.claim, advice.card ? " after that play" : "");
    return text;
}

Json json_of(const OddsResult& result) {
    Json json = json_of(result.odds);
    json["complete"] = result.odds.advice.loss.is_exact();
    for (std::size_t list = 0; list < result.alternatives.size(); ++list) {
        const Advice& best = best_of(result, list);
        Json rows = Json::array();
        for (const Advice& advice : result.alternatives[list]) {
            const std::optional<Count> cost = cost_of(advice, best);
            rows.emplace_back(counts_json(advice.orderings, advice.loss))
                .update({{"moves", moves_json(advice.best)}, {"cost", cost ? count_json(*cost) : Json()}});
            if (advice.estimate) rows.back()["estimated_chance"] = *advice.estimate;
        }
        if (list == 0) json["alternatives"] = rows;
        if (best.card) json["next"][to_text(*best.card)]["alternatives"] = rows;
    }
    if (result.lost_orderings) {
        json["lost_orderings"] = Json::array();
        for (const std::vector<Rank>& ordering : *result.lost_orderings)
            json["lost_orderings"].push_back(to_text(ordering));
        json["lost_orderings_complete"] = result.odds.advice.loss.most == result.lost_orderings->size();
    }
    json.update({{"nodes", json_count(result.nodes)},
                 {"table_bytes", json_count(result.table_bytes)},
                 {"notes", result.odds.setup.notes()}});
    return json;
}

std::string text_of(const OddsResult& result) {
    std::string text = diagram(result.odds.setup.position) + "\n" + text_of(result.odds) + alternatives_text(result);
    if (result.lost_orderings) text += lost_orderings_text(result, *result.lost_orderings);
    for (const std::string& note : result.odds.setup.notes()) text += "\n" + note + "\n";
    return text;
}

}  // namespace patience::four_kings
