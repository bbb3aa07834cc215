#include "games/four_kings/text/setup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/four_kings/rules/deals.hpp"
#include "games/four_kings/text/notation.hpp"
#include "games/four_kings/text/reference.hpp"
#include "games/four_kings/text/stocks.hpp"

namespace patience::four_kings {
namespace {

std::array<int, goal_count> read_goals(const Field& field, const Rules& rules) {
    std::string text;
    for (const Field& item : field.items()) {
        if (field.items().size() == goal_count && !trim(item.text()).empty() && item.text() != "0") {
            item.parse_with(parse_ranks);  // So that a bad card is blamed on its own line.
        }
        text += (trim(item.text()).empty() ? "-" : item.text()) + " ";
    }
    const auto heights = field.blame([&] { return parse_goals(trim(text)); });
    if (rules.seeded && std::ranges::count(heights, 0) > 0) {
        field.refuse("a goal is empty, but these rules start with A, 2, 3 and 4 on the goals (rules.seeded)");
    }
    return heights;
}

std::vector<std::vector<Rank>> read_work(const Field& field, const Rules& rules) {
    if (field.items().size() == 1) {
        return field.parse_with([&](const std::string& text) { return parse_piles(text, rules.work_piles); });
    }
    std::vector<std::vector<Rank>> work;
    for (const Field& item : field.items()) work.push_back(item.parse_with(parse_ranks));
    return work;
}

Position read_table(const Job& job, const Rules& rules) {
    if (keys().goals.field(job) == nullptr && keys().work.field(job) == nullptr) return Position(rules);
    const auto heights = read_goals(keys().goals.required_field(job), rules);
    const Field& work = keys().work.required_field(job);
    return work.blame([&] { return Position(rules, heights, read_work(work, rules)); });
}

Pile existing_pile(Pile pile, const Position& position) {
    if (index_of(pile) >= position.pile_count()) throw InputError(explain(position, Move::build(pile, Goal{})));
    return pile;
}

void stipulate_turned(const Field& turned, const Field& goes_to, Position& position) {
    const Rank rank = turned.parse_with(parse_rank);
    if (position.in_residue(rank) == 0) turned.refuse(fmt::format("the residue holds no {}", name_of(rank)));
    const auto place = goes_to.parse_with(parse_place);
    if (!std::holds_alternative<Pile>(place)) {
        goes_to.refuse("a turned card is stipulated to a work pile, such as W1; it may still pass through to a goal");
    }
    const Pile pile = goes_to.blame([&] { return existing_pile(std::get<Pile>(place), position); });
    if (const Pile earlier = position.stipulated_pile(rank).value_or(pile); earlier != pile) {
        goes_to.refuse(
            fmt::format("it is already stipulated that {} goes to {}", with_article(rank), to_text(earlier)));
    }
    position.stipulate(rank, pile);
}

void stipulate_card(const Field& card, const Field& goes_to, Position& position) {
    const std::string text = card.text();
    const auto words = split_words(text, ": ");
    const auto named =
        card.blame([&] { return words.size() == 2 || words.size() == 3 ? parse_place(words[0]) : Goal{}; });
    if (!std::holds_alternative<Pile>(named)) {
        card.refuse(fmt::format("{} is not a work pile and a card in it, such as W1:Q", in_quotes(text)));
    }
    const Pile pile = card.blame([&] { return existing_pile(std::get<Pile>(named), position); });
    const Rank rank = card.blame([&] { return parse_rank(words[1]); });
    const auto cards = position.cards(pile);
    std::vector<int> depths;  // From the top.
    for (int depth = static_cast<int>(cards.size()); depth-- > 0;) {
        if (cards[depth] == rank) depths.push_back(depth);
    }
    if (depths.empty()) card.refuse(fmt::format("{} holds no {}", to_text(pile), name_of(rank)));
    const std::uint64_t nth = words.size() == 3 ? card.words(": ").back().integer(1, depths.size()) : 1;
    const auto place = goes_to.parse_with(parse_place);
    if (!std::holds_alternative<Goal>(place)) goes_to.refuse("cards never move between work piles: name a goal");
    goes_to.blame([&] { position.stipulate(pile, depths[nth - 1], std::get<Goal>(place)); });
}

void read_stipulations(const Field& list, Position& position) {
    for (const Field& entry : list.items()) {
        const Field* turned = entry.find("turned");
        const Field* card = entry.find("card");
        const Field* goes_to = entry.find("goes_to");
        if (goes_to == nullptr || (turned == nullptr) == (card == nullptr)) {
            entry.refuse(R"(a stipulation has goes_to, and either turned = "9" or card = "W1:Q")");
        }
        if (turned != nullptr) {
            stipulate_turned(*turned, *goes_to, position);
        } else {
            stipulate_card(*card, *goes_to, position);
        }
    }
}

/// Reads a list of the residue's cards, as it was before `play` or as it is after.
std::vector<Rank> read_residue_cards(const Field& field, const Setup& setup) {
    const std::vector<Rank> cards = field.parse_with(parse_counted_ranks);
    const bool is_after_play = std::ssize(cards) == setup.position.residue_size();
    return field.blame([&] { return checked_stock(is_after_play ? setup.position : setup.start, cards); });
}

/// Removes the cards that `moves` turn from the front of the stock.
void turn_from(std::vector<Rank>& stock, std::span<const Move> moves) {
    for (std::size_t index = 0; index < moves.size(); ++index) {
        if (!moves[index].turns_card()) continue;
        if (stock.front() != moves[index].rank) {
            throw InputError(fmt::format("move {}, {}, is illegal: the next card of the stock is {}", index + 1,
                                         to_text(moves[index]), with_article(stock.front())));
        }
        stock.erase(stock.begin());
    }
}

/// Calls `on_turned(rank, pile)` and `on_card(pile, rank, nth, goal)` for the stipulations, in a fixed order. The card
/// is the nth of its rank from the top of its pile.
void for_each_stipulation(const Position& position, const auto& on_turned, const auto& on_card) {
    for (int value = 1; value <= rank_count; ++value) {
        if (const auto pile = position.stipulated_pile(rank_of_value(value))) on_turned(rank_of_value(value), *pile);
    }
    for (int index = 0; index < position.pile_count(); ++index) {
        const Pile pile = pile_at(index);
        const auto cards = position.cards(pile);
        for (int depth = 0; depth < std::ssize(cards); ++depth) {
            if (const auto goal = position.stipulated_goal(pile, depth))
                on_card(pile, cards[depth], std::count(cards.begin() + depth, cards.end(), cards[depth]), *goal);
        }
    }
}

Setup setup_after(const Job& job, std::array<const Field*, 2> play_fields,
                  const std::optional<std::vector<Rank>>& stock) {
    Setup setup;
    setup.is_whole_deal = job.find("position") == nullptr;
    setup.start = read_table(job, read_rules(job));
    if (const Field* list = keys().stipulate.field(job)) read_stipulations(*list, setup.start);

    setup.position = setup.start;

    for (const Field* field : play_fields) {
        if (field == nullptr) continue;
        const std::vector<Move> moves = field->parse_with(parse_moves);
        field->blame([&] { play_all(setup.position, moves); });
        setup.play.insert(setup.play.end(), moves.begin(), moves.end());
    }

    if (const Field* field = keys().residue.field(job)) read_residue_cards(*field, setup);
    setup.stock = stock;
    if (const Field* field = keys().stock.field(job); field != nullptr && !stock) {
        setup.stock = read_residue_cards(*field, setup);
    }
    if (setup.stock && std::ssize(*setup.stock) > setup.position.residue_size()) {
        std::vector<Rank>& cards = *setup.stock;
        for (const Field* field : play_fields) {
            if (field != nullptr) field->blame([&] { turn_from(cards, parse_moves(field->text())); });
        }
    }
    return setup;
}

}  // namespace

Rules read_rules(const Job& job) {
    const Field* game = common_keys().game.field(job);
    const Rules preset =
        game != nullptr && game->choice({"four-kings", "calculation"}) == 1 ? calculation_rules : four_kings_rules;
    return {keys().work_piles.read(job).value_or(preset.work_piles), keys().seeded.read(job).value_or(preset.seeded),
            keys().hold_turned_card.read(job).value_or(preset.hold_turned_card)};
}

Setup read_setup(const Job& job, const std::optional<std::vector<Rank>>& stock) {
    return setup_after(job, {keys().play.field(job), common_keys().play.field(job)}, stock);
}

Setup read_start(const Job& job) {
    return setup_after(job, {keys().play.field(job), nullptr}, std::nullopt);
}

std::vector<Rank> Setup::stock_from(const Deck& deck, Shuffle shuffle) const {
    return is_whole_deal ? stock_of_deck(start.rules(), deck, shuffle) : residue_in_deck(position, deck);
}

Json table_json(const Position& position) {
    Json table;
    for (const Goal goal : all_goals) table["goals"].push_back(top_text(position, goal));
    for (int pile = 0; pile < position.pile_count(); ++pile)
        table["work"].push_back(pile_text(position, pile_at(pile)));
    return table;
}

Settings Setup::rule_settings() const {
    Settings settings;
    keys().work_piles.write(settings, start.rules().work_piles);
    keys().seeded.write(settings, start.rules().seeded);
    keys().hold_turned_card.write(settings, start.rules().hold_turned_card);
    Json list;
    for_each_stipulation(
        start,
        [&](Rank rank, Pile pile) {
            list.push_back({{"turned", to_text(rank)}, {"goes_to", to_text(pile)}});
        },
        [&](Pile pile, Rank rank, std::ptrdiff_t nth, Goal goal) {
            const std::string card = to_text(pile) + ":" + to_text(rank) + (nth > 1 ? fmt::format(":{}", nth) : "");
            list.push_back({{"card", card}, {"goes_to", to_text(goal)}});
        });
    if (!list.empty()) keys().stipulate.write(settings, list);
    return settings;
}

Settings Setup::settings() const {
    Settings all = rule_settings();
    const Json table = table_json(start);
    keys().goals.write(all, table["goals"]);
    keys().work.write(all, table["work"]);
    if (!play.empty()) keys().play.write(all, play);
    return all;
}

std::vector<std::string> Setup::notes() const {
    if (!stems_from_reference(start) && !stems_from_reference(position)) return {};
    return {
        "The reference position is a reconstruction: its buried cards were fitted to the figures in the Four Kings "
        "article, and are not those of its diagram. No result for it settles the author's conjecture."};
}

std::vector<std::string> Setup::stipulations() const {
    std::vector<std::string> sentences;
    for_each_stipulation(
        position,
        [&](Rank rank, Pile pile) {
            if (position.in_residue(rank) > 0)
                sentences.push_back(fmt::format("a turned {} goes to {}", name_of(rank), to_text(pile)));
        },
        [&](Pile pile, Rank rank, std::ptrdiff_t nth, Goal goal) {
            const std::string which = nth > 1 ? fmt::format(" (number {} from the top)", nth) : "";
            sentences.push_back(
                fmt::format("the {}{} in {} goes to {}", name_of(rank), which, to_text(pile), to_text(goal)));
        });
    return sentences;
}

DealReader stock_reader(const Position& position) {
    return [position](const Document& document) {
        std::vector<std::string> lines;
        for (const std::vector<Rank>& stock : read_stocks(document, position)) lines.push_back(to_text(stock));
        return lines;
    };
}

std::vector<Rank> stock_of(const Deal& deal, const Position& position) {
    return deal.seed ? stock_of_deck(position.rules(), shuffled_deck(deal.shuffle, *deal.seed), deal.shuffle)
                     : checked_stock(position, parse_ranks(deal.cards));
}

}  // namespace patience::four_kings
