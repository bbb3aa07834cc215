#include "games/indefatigable/deal_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/deal_lines.hpp"
#include "core/text.hpp"
#include "games/indefatigable/keys.hpp"
#include "games/indefatigable/rules/deal_text.hpp"
#include "games/indefatigable/rules/notation.hpp"
#include "games/indefatigable/setup.hpp"
#include "job/json_input.hpp"

namespace patience::indefatigable {
namespace {

std::vector<Card> json_cards(const Json& value) {
    if (value.is_string()) return parse_pile(value.get<std::string>());
    if (!value.is_array()) throw InputError(in_quotes(value.dump()) + " is not a list of cards");
    std::vector<Card> cards;
    for (const Json& item : value) cards.push_back(json_card(item));
    return cards;
}

WrittenDeal json_deal(const Json& object, const Place& place) {
    const std::vector<std::string> keys{"tableau piles", "foundations"};
    WrittenDeal deal;
    for (const auto& [key, value] : object.items()) {
        if (key == keys[0]) {
            for (const Json& pile : value) deal.add(json_cards(pile), place);
        } else if (key == keys[1]) {
            deal.has_foundations = true;
            for (const Json& item : value) {
                for (const Card card : json_cards(item.is_array() ? item : Json::array({item})))
                    deal.foundations.push_back(card);
            }
        } else if (!value.empty()) {
            throw InputError(fmt::format("this game has no {}{}", in_quotes(key), suggestion(key, keys)));
        }
    }
    return deal;
}

DealShape shape_of_deals(const Rules& rules) {
    const auto resembles = [](std::string_view text) {
        const std::size_t cards = cards_seen_in(text);
        const bool has_piles = std::max(std::ranges::count(text, '/'), std::ranges::count(text, '|')) >= pile_count - 2;
        const bool has_moves = std::ranges::count(text, '-') > pile_count;
        return has_piles ? cards > 0 : cards + 2 >= cards_in_play && !has_moves;
    };
    const auto is_whole = [rules](std::string_view text) {
        try {
            return read_deals({"", std::string(text)}, rules).size() == 1;
        } catch (const InputError&) {
            return false;
        }
    };
    return {resembles, [=](std::string_view text) {
                return text.find('#') == std::string_view::npos && !trim(text).starts_with("//") && is_whole(text);
            }};
}

/// `solve` prints its verdict and its moves after the deal. The next printout starts with the name of its game.
void drop_solutions(std::vector<Document::Line>& lines, const Remarks& remarks) {
    bool follows_table = false;
    bool is_in_solution = false;
    std::erase_if(lines, [&](const Document::Line& line) {
        const std::string_view text = trim(line.text);
        const auto starts_with = [&](std::string_view start) { return text.starts_with(start); };
        if (std::ranges::any_of(preset_names(), starts_with)) is_in_solution = false;
        follows_table |= text.starts_with("P1 ");
        const bool gives_verdict = std::ranges::any_of(std::array{"Won with", "Lost: ", "Unknown: "}, starts_with) ||
                                   text.ends_with("between piles:");
        if (follows_table && gives_verdict && !std::exchange(is_in_solution, true))
            remarks.add(line.place, "passed over the verdict and the moves");
        return is_in_solution;
    });
}

}  // namespace

std::vector<std::string> read_deals(const Document& document, const Rules& rules) {
    std::vector<std::string> deals;
    const DealSink take = [&](const WrittenDeal& deal) {
        deals.push_back(to_text(deal.position(rules)));
        if (deal.redeals.value_or(rules.redeals) == rules.redeals) return;
        throw InputError(deal.places.front(),
                         fmt::format("this deal has {} left, and the rules have {}: give --set rules.redeals={}, or "
                                     "remove 'Redeals left' from the file",
                                     counted(*deal.redeals, "redeal"), rules.redeals, *deal.redeals));
    };
    std::vector<Document::Line> lines = lines_of_deals(document, shape_of_deals(rules));
    drop_solutions(lines, document.remarks);
    const auto json = lines.begin() + static_cast<std::ptrdiff_t>(start_of_json(lines));
    read_text_deals({lines.begin(), json}, document.remarks, take);
    read_json_objects({json, lines.end()},
                      [&](const Json& object, const Place& place) { take(json_deal(object, place)); });
    return deals;
}

void read_printout(Job& job, std::optional<Document>& file) {
    if (!file || keys().redeals.field(job) != nullptr) return;
    for (const Document::Line& line : file->lines()) {
        if (const auto redeals = reading_at(line.place, [&] { return redeals_stated_in(line.text); }))
            return job.set(keys().redeals.name, std::to_string(*redeals), line.place);
    }
}

Position position_of(const Deal& deal, const Rules& rules) {
    if (deal.seed) return {rules, shuffled_deck(deal.shuffle, *deal.seed), deal.shuffle};
    Piles piles;
    for (const std::string_view pile : split(deal.cards, '/')) piles.push_back(parse_cards(pile));
    return {rules, piles};
}

}  // namespace patience::indefatigable
