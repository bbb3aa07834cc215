#include "games/four_kings/present/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "games/four_kings/odds/claim_search.hpp"
#include "games/four_kings/rules/notation.hpp"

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
    return json;
}

std::string fraction_text(const Count& part, const Count& whole) {
    const Count divisor = gcd(part, whole);
    return Count(part / divisor).str() + "/" + Count(whole / divisor).str();
}

std::string best_text(const Advice& advice) {
    return (advice.best.empty() ? "none" : to_text(advice.best)) + (advice.is_best_proved ? "" : " (not proved best)");
}

std::string chance_lines(const Advice& advice) {
    const Count won = advice.orderings - advice.loss.most;
    const std::string given = advice.card ? fmt::format(", with {} turned", with_article(*advice.card)) : "";
    std::string text = fmt::format("Winning chance without foresight{}: ", given);
    if (advice.loss.is_exact()) {
        text += fmt::format("{} = {}\nBest play loses {} of {} ordering{}.\n", fraction_text(won, advice.orderings),
                            chance_text(advice), loss_text(advice.loss), count_text(advice.orderings),
                            advice.orderings == 1 ? "" : "s");
    } else {
        text += fmt::format(
            "{}\nOf {} orderings, {} are proved won, {} are proved lost, and {} are unknown.\n"
            "The search stopped at its budget; a higher limits.nodes narrows the bounds.\n",
            chance_text(advice), count_text(advice.orderings), count_text(won), count_text(advice.loss.least),
            count_text(advice.loss.most - advice.loss.least));
    }
    if (advice.loss.most == 0) text += "Every ordering wins.\n";
    if (advice.loss.least == advice.orderings) text += "No ordering can be won.\n";
    return text;
}

std::string next_card_table(const std::vector<Advice>& next) {
    std::vector<std::vector<std::string>> rows{{"Next card", "Orderings", "Lost", "Chance", "Best"}};
    for (const Advice& advice : next) {
        rows.push_back({to_text(advice.card.value_or(Rank{})), count_text(advice.orderings), loss_text(advice.loss),
                        chance_text(advice), best_text(advice)});
    }
    return aligned_table(rows);
}

std::string place_text(const Claim::Destination& card) {
    return card.pile ? to_text(*card.pile) : to_text(card.goal);
}

Json claim_json(const CheckedClaim& checked) {
    Json json{
        {"work", Json::array()}, {"residue", Json::array()}, {"checked", checked.check.sample == 0 ? "all" : "sample"}};
    for (int pile = 0; pile < checked.position.pile_count(); ++pile) {
        Json& goals = json["work"].emplace_back(Json::array());
        for (const Goal goal : checked.claim.work[pile]) goals.push_back(to_text(goal));
    }
    for (const Claim::Destination& card : checked.claim.residue) {
        json["residue"].push_back(
            {{"card", to_text(card.rank)}, {"place", place_text(card)}, {"goal", to_text(card.goal)}});
    }
    return json;
}

std::string claim_text(const CheckedClaim& checked, std::string_view when) {
    const auto& [position, claim, check] = checked;
    std::string text = fmt::format(
        "\nOne plan wins them all{}. Move each card to its goal as soon as that is ready (buried cards first here):\n",
        when);
    for (int pile = 0; pile < position.pile_count(); ++pile) {
        std::string cards;
        auto goal = claim.work[pile].begin();
        for (const Rank rank : position.cards(pile_at(pile)))
            cards += fmt::format(" {}:{}", to_text(rank), to_text(*goal++));
        if (!cards.empty()) text += fmt::format("  {} {}\n", to_text(pile_at(pile)), cards);
    }
    std::vector<std::vector<std::string>> rows{{"Turned card", "Put it on", "It is for"}};
    std::array<int, rank_count + 1> copies{};
    for (const Claim::Destination& card : claim.residue) {
        constexpr std::array ordinals{"first ", "second ", "third ", "fourth "};
        const std::string ordinal = position.in_residue(card.rank) > 1 ? ordinals[copies[value_of(card.rank)]++] : "";
        rows.push_back({ordinal + std::string(name_of(card.rank)), place_text(card), to_text(card.goal)});
    }
    text += "\n" + aligned_table(rows) + "\n";
    if (check.sample == 0) return text + "The plain rules followed this plan through every ordering.\n";
    return text +
           fmt::format(
               "The plan is proved for every ordering; the plain rules followed it through {} drawn at random.\n",
               with_commas(check.sample));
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
                             cost ? count_text(*cost) : "?", chance_text(advice),
                             advice.best.empty() ? "none" : to_text(advice.best)});
        }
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

Odds odds_from(const Setup& setup, const Advice& advice) {
    const Position position = advice.card ? position_after(setup.position, advice.best) : setup.position;
    const std::optional<Claim> claim =
        advice.loss.most == 0 && position.residue_size() > 0 ? find_claim(position) : std::nullopt;
    if (!claim) return {setup, advice};
    const ClaimCheck check = check_claim(position, *claim);
    if (!check.holds) throw Failure("a claim does not hold under the plain rules; this is a bug");
    return {setup, advice, CheckedClaim{position, *claim, check}};
}

Json json_of(const Odds& odds) {
    const Advice& advice = odds.advice;
    Json json = advice_json(advice);
    json["exact"] = advice.loss.is_exact();
    json["fraction"] =
        advice.loss.is_exact() ? Json(fraction_text(advice.orderings - advice.loss.most, advice.orderings)) : Json();
    json["next"] = Json::object();
    for (const Advice& next : advice.card ? std::vector{advice} : advice.next) {
        json["next"][to_text(next.card.value_or(Rank{}))] = advice_json(next);
    }
    json["claim"] = odds.claim ? claim_json(*odds.claim) : Json();
    return json;
}

std::string text_of(const Odds& odds) {
    const Advice& advice = odds.advice;
    const std::vector<std::string> stipulations = odds.setup.stipulations();
    std::string text = stipulations.empty() ? "" : fmt::format("Stipulated: {}.\n", fmt::join(stipulations, "; "));
    text +=
        chance_lines(advice) + fmt::format("Best {}: {}\n", advice.card ? "play" : "goal moves now", best_text(advice));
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
