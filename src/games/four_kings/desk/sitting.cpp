#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "games/four_kings/desk/commands.hpp"
#include "games/four_kings/odds/claim_search.hpp"
#include "games/four_kings/odds/lines.hpp"
#include "games/four_kings/text/advice.hpp"
#include "games/four_kings/text/keys.hpp"
#include "games/four_kings/text/player_choice.hpp"
#include "games/four_kings/text/setup.hpp"
#include "games/four_kings/text/table_report.hpp"

namespace patience::four_kings {

namespace {

using player::Choice;
using player::Situation;

/// The cards to deal, if the program deals; their keys are added to `settings`.
std::optional<std::vector<Rank>> read_stock(const Job& job, const std::optional<Document>& file, const Setup& setup,
                                            Settings& settings) {
    // The job of a sweep gives its rules and position, and no one deal unless that is chosen.
    const std::optional<IdSet> seeds = deal_keys().range.read(job);
    const bool is_of_many = seeds ? seeds->size() > 1 : deal_keys().deal.field(job) == nullptr;
    const std::optional<Deal> deal = choose_deal(job, file, setup.stock || is_of_many, stock_reader(setup.position));
    if (deal && deal->seed) {
        if (setup.stock) keys().stock.required_field(job).refuse("give a stock or a seed, not both");
        const std::vector<Rank> stock = setup.stock_from(shuffled_deck(deal->shuffle, *deal->seed), deal->shuffle);
        if (const auto seed = static_cast<std::uint64_t>(*deal->seed); seed == *deal->seed) {
            deal_keys().range.write(settings, IdSet({seed, seed}));
            deal_keys().shuffle.write(settings, deal->shuffle);
        } else {
            keys().stock.write(settings, stock);
        }
        return stock;
    }
    std::optional<std::vector<Rank>> stock = deal ? stock_of(*deal, setup.position) : setup.stock;
    if (stock) keys().stock.write(settings, *stock);
    return stock;
}

/// The player is shown the table and one card at a time, even if the program deals.
class CardSitting : public Sitting {
public:
    CardSitting(const Job& job, const Position& start, std::optional<std::vector<Rank>> stock, Settings settings,
                const std::stop_token& stop)
        : choice_(job, weights_for(start.rules())),
          calibration_(choice_.weights().calibration(choice_.effort())),
          player_(choice_.weights().network, start, choice_.effort(), stop),
          stock_(std::move(stock)),
          settings_(std::move(settings)) {
        choice_.write(settings_);
        Step& first = steps_.emplace_back(Step{player_.situation_at(start)});
        first.is_dealt = start.goal_moves().empty();
    }

    /// Goes through a saved game a turn at a time, so that each can be taken back.
    void replay(std::span<const Move> moves) {
        check(moves);
        while (!moves.empty()) steps_.push_back(follow_one_turn(steps_.back(), moves));
    }

    Views show() override { return views_of(report()); }

    Views take(std::string_view line) override {
        if (line.find_first_of("WwGg") != std::string_view::npos &&
            line.find_first_of("0123456789") != std::string_view::npos)
            return take_moves(parse_moves(line));
        return take_card(read_card(line));
    }

    Views next() override {
        if (position().is_won()) throw InputError("the game is won");
        if (const std::optional<Rank> card = dealt_card()) return take_card(*card);
        if (steps_.size() == 1 || !stock_ || position().residue_size() == 0) {
            const Choice choice = player_.choose(steps_.back().situation, std::nullopt);
            if (!stock_ && choice.moves.empty()) throw InputError("type the card that was turned, such as Q");
            return answer(after(steps_.back(), choice));
        }
        return answer(after(steps_.back(), {{}, steps_.back().situation}));
    }

    Views hint(std::string_view about) override {
        const std::optional<Rank> card = about.empty() ? dealt_card() : read_card(about);
        Views views{json_of(report()), ""};
        if (!card && report().goal_moves.empty())
            throw InputError(stock_ ? "there is no goal move to advise" : "say which card was turned, as in: hint Q");
        const Choice choice = advice(steps_.back(), card);
        const player::Forecast after = forecast(player_, calibration_, choice.next);
        views.json.update({{"advice", moves_json(choice.moves)}, {"advice_chance", after.chance}});
        views.text =
            fmt::format("The player would play {}. The chance would be {}.\n", to_text(choice.moves), text_of(after));
        return views;
    }

    bool undo() override {
        if (steps_.size() == 1) return false;
        steps_.pop_back();
        return true;
    }

    std::string help() const override {
        return std::string(
                   stock_ ? "  next        make the player's moves for the card that is turned; so does an empty line\n"
                            "  hint        see those moves, without making them\n"
                          : "  Q           the card that you turned: the player's moves for it are made\n"
                            "  hint Q      see those moves, without making them\n") +
               "  Q-W2 W1-G3  your own moves: the Queen to work pile 2, then pile 1's top card to goal 3\n";
    }

    Settings start() const override { return settings_; }
    std::string moves() const override { return to_text(steps_.back().played); }

private:
    struct Step {
        Situation situation;
        std::vector<Move> played{};
        bool is_dealt = true;  ///< If the program deals: the next card is face up.
        bool was_advised = false;
        std::shared_ptr<const TableReport> report{};  ///< Made when it is first needed.
    };

    const Position& position() const { return steps_.back().situation.position; }

    std::optional<Rank> next_in_stock(const Position& now) const {
        return stock_ && now.residue_size() > 0 ? std::optional(*(stock_->end() - now.residue_size())) : std::nullopt;
    }

    std::optional<Rank> dealt_card() const { return steps_.back().is_dealt ? next_in_stock(position()) : std::nullopt; }

    Rank read_card(std::string_view text) const {
        Rank card{};
        try {
            card = parse_rank(text);
        } catch (const InputError&) {
            throw InputError(
                fmt::format("{} is not one card, a move or a command; type help to see them", in_quotes(text)));
        }
        if (position().residue_size() == 0) throw InputError("no card is left to turn");
        if (position().in_residue(card) == 0)
            throw InputError(fmt::format("no {} is left in the stock: all four have been seen", name_of(card)));
        if (const Rank next = next_in_stock(position()).value_or(card); next != card)
            throw InputError(fmt::format("the card turned is {}", with_article(next)));
        return card;
    }

    void check(std::span<const Move> moves, std::optional<Rank> face_up = std::nullopt) const {
        Position now = position();
        if (face_up) now.reveal(*face_up);
        for (const Move move : moves) {
            if (const std::optional<Rank> card = next_in_stock(now); card && move.turns_card()) now.reveal(*card);
            if (!now.allows(move))
                throw InputError(fmt::format("{} is illegal: {}", to_text(move), explain(now, move)));
            now.play(move);
        }
    }

    /// At the start the player, like that of a sweep, makes its goal moves before it sees a card.
    Choice advice(const Step& step, std::optional<Rank> card) {
        if (!card || !step.played.empty() || step.was_advised) return player_.choose(step.situation, card);
        const Choice opening = player_.choose(step.situation, std::nullopt);
        Choice choice = player_.choose(opening.next, card);
        choice.moves.insert(choice.moves.begin(), opening.moves.begin(), opening.moves.end());
        return choice;
    }

    static Step after(const Step& step, const Choice& choice) {
        Step next{choice.next, step.played, true, true};
        next.played.insert(next.played.end(), choice.moves.begin(), choice.moves.end());
        return next;
    }

    /// Takes the first turn's moves from the list. If they are the player's own, it keeps its train of thought.
    Step follow_one_turn(const Step& step, std::span<const Move>& moves) {
        const auto turn = std::ranges::find_if(moves, &Move::turns_card);
        for (const std::optional<Rank> card :
             {turn == moves.end() ? std::nullopt : std::optional(turn->rank), std::optional<Rank>()}) {
            const Choice advised = advice(step, card);
            if (advised.moves.empty() || std::ranges::mismatch(advised.moves, moves).in1 != advised.moves.end())
                continue;
            moves = moves.subspan(advised.moves.size());
            return after(step, advised);
        }
        const std::vector<Move> own(
            moves.begin(),
            turn == moves.end() ? turn : std::find_if(turn + 1, moves.end(), std::mem_fn(&Move::turns_card)));
        moves = moves.subspan(own.size());
        Step next = after(step, {own, player_.situation_at(position_after(step.situation.position, own))});
        next.was_advised = false;
        next.is_dealt = next.situation.position.goal_moves().empty();
        return next;
    }

    Views take_card(Rank card) { return answer(after(steps_.back(), advice(steps_.back(), card))); }

    Views take_moves(const std::vector<Move>& moves) {
        check(moves, dealt_card());
        std::optional<TableReport::Comparison> advised;
        if (std::ranges::count_if(moves, &Move::turns_card) <= 1) {
            const auto turn = std::ranges::find_if(moves, &Move::turns_card);
            const Choice choice = advice(steps_.back(), turn == moves.end() ? std::nullopt : std::optional(turn->rank));
            advised = {choice.moves, forecast(player_, calibration_, choice.next)};
        }
        Step step = steps_.back();
        for (std::span<const Move> rest = moves; !rest.empty();) step = follow_one_turn(step, rest);
        return answer(std::move(step), advised);
    }

    Views answer(Step step, const std::optional<TableReport::Comparison>& advised = {}) {
        const std::vector<Move> moves(step.played.begin() + std::ssize(steps_.back().played), step.played.end());
        const bool knew_plan = step.was_advised && steps_.back().situation.claim && steps_.back().report;
        const std::optional<ClaimCheck> earlier_check =
            knew_plan && report().claim ? std::optional(report().claim->check) : std::nullopt;
        step.report = std::make_shared<TableReport>(report_on(step, earlier_check));
        steps_.push_back(std::move(step));
        TableReport shown = report();
        shown.moves = moves;
        shown.advised = advised;
        shown.shows_plan = !knew_plan;
        return views_of(shown);
    }

    const TableReport& report() {
        Step& step = steps_.back();
        if (!step.report) step.report = std::make_shared<TableReport>(report_on(step, std::nullopt));
        return *step.report;
    }

    /// `earlier_check` is that of the claim which the step has followed.
    TableReport report_on(const Step& step, std::optional<ClaimCheck> earlier_check) {
        const Position& now = step.situation.position;
        const Choice settled =
            step.was_advised ? Choice{{}, step.situation} : player_.choose(step.situation, std::nullopt);
        TableReport made{now, forecast(player_, calibration_, settled.next), settled.moves,
                         step.played.empty() && !stock_};
        made.turned = step.is_dealt ? next_in_stock(now) : std::nullopt;
        made.awaits_dealing = stock_ && !step.is_dealt && now.residue_size() > 0;
        if (now.residue_size() == 0) return made;

        constexpr double worth_a_look = 0.9;
        constexpr int most_cards_for_thorough_look = 12;
        std::optional<Claim> claim = step.situation.claim;
        if (!claim && made.forecast.chance > worth_a_look) {
            const bool is_sure = made.forecast.chance == 1 && now.residue_size() <= most_cards_for_thorough_look;
            claim = find_claim(now, is_sure ? ClaimEffort::thorough : ClaimEffort::glance);
        }
        if (!claim) return made;
        made.claim = earlier_check ? CheckedClaim{now, *claim, *earlier_check} : checked_claim(now, *claim);
        made.forecast = {1, true};
        return made;
    }

    PlayerChoice choice_;
    const player::Calibration& calibration_;
    player::Player player_;
    std::optional<std::vector<Rank>> stock_;
    Settings settings_;
    std::vector<Step> steps_;
};

}  // namespace

std::unique_ptr<Sitting> sit_down(const Job& job, const std::optional<Document>& file, const std::stop_token& stop) {
    const Setup setup = read_start(job);
    Settings settings = setup.is_whole_deal ? setup.rule_settings() : setup.settings();
    auto sitting =
        std::make_unique<CardSitting>(job, setup.position, read_stock(job, file, setup, settings), settings, stop);
    if (const Field* moves = common_keys().play.field(job))
        moves->blame([&] { sitting->replay(parse_moves(moves->text())); });
    return sitting;
}

}  // namespace patience::four_kings
