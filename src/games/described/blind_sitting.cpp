#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>

#include "core/text.hpp"
#include "games/described/advice_text.hpp"
#include "games/described/blind_desk.hpp"
#include "games/described/seating.hpp"
#include "games/described/text/blind_game.hpp"
#include "games/described/text/notation.hpp"
#include "games/described/text/position_text.hpp"
#include "games/tabletop/move_text.hpp"

namespace patience::described {
namespace {

using Moves = std::vector<std::string>;

class BlindSitting : public Sitting {
public:
    BlindSitting(const Job& job, const Setup& setup, const View& written, const std::stop_token& stop)
        : setup_(setup), seating_(job, setup), player_(seating_.make_player(stop)), settings_(setup.rule_settings()) {
        seating_.write(settings_);
        keys().cards.write(settings_, to_text(written));
        keys().blind.write(settings_, true);
        BlindGame& game = steps_.emplace_back(Step{BlindGame(written)}).game;
        if (const Field* earlier = tabletop::keys().play.field(job)) {
            const Moves moves = earlier->parse_with([&](const std::string& text) { return game.play(text); });
            tabletop::keys().play.write(settings_, fmt::format("{}", fmt::join(moves, " ")));
        }
        const Field* saved = common_keys().play.field(job);
        if (saved == nullptr) return;
        // A step for each move, so that each can be taken back.
        for (const std::string& move :
             saved->parse_with([&](const std::string& text) { return BlindGame(game).play(text); }))
            step([&](BlindGame& next) { return next.play(move); });
    }

    Views show() override { return answer({}); }

    Views take(std::string_view line) override {
        const bool names_cards = !steps_.back().game.awaited().empty() &&
                                 line.find_first_of("=-") == std::string_view::npos && cards_seen_in(line) > 0;
        return answer(step([&](BlindGame& game) {
            Moves moves = names_cards ? Moves() : game.play(line);
            for (const Card card : names_cards ? parse_cards(line) : std::vector<Card>())
                moves.push_back(game.name(card));
            if (moves.empty())
                throw InputError(in_quotes(line) + " is not a move, such as " + example_move_in(*setup_.rules));
            return moves;
        }));
    }

    Views next() override {
        const std::vector<Move> line = best().line;
        return answer(step([&](BlindGame& game) {
            Moves moves;
            for (const Move move : line) moves.push_back(game.play(move));
            return moves;
        }));
    }

    Views hint(std::string_view about) override {
        if (!about.empty()) throw InputError("hint takes nothing after it in this game");
        best();
        const Views advised = views_of_advice(steps_.back().game.view(), advice());
        Views views{answer({}).json, advised.text};
        views.json.update({{"advice", advised.json["best"]},
                           {"advice_chance", advised.json["estimated_chance"]},
                           {"alternatives", advised.json["alternatives"]}});
        return views;
    }

    bool undo() override {
        if (steps_.size() == 1) return false;
        steps_.pop_back();
        return true;
    }

    std::string help() const override {
        return fmt::format("  {:<12}make that move, or several\n", example_move_in(*setup_.rules)) +
               (steps_.front().game.is_dealt() ? "" : "  9D          the card that has turned up, or several\n") +
               "  next        make the player's moves, up to the next card to be turned; so does an empty line\n"
               "  hint        see those moves and the runners-up, without making them\n";
    }

    Settings start() const override { return settings_; }
    std::string moves() const override { return fmt::format("{}", fmt::join(steps_.back().played, " ")); }

private:
    struct Step {
        BlindGame game;
        Moves played{};
        std::optional<player::Advice> advice{};  ///< Found when it is first needed.
    };

    Moves step(const std::function<Moves(BlindGame&)>& make_moves) {
        Step next{steps_.back().game, steps_.back().played};
        Moves moves = make_moves(next.game);
        next.played.insert(next.played.end(), moves.begin(), moves.end());
        steps_.push_back(std::move(next));
        return moves;
    }

    const player::Advice& advice() {
        Step& last = steps_.back();
        return last.advice ? *last.advice : last.advice.emplace(player_->advise(last.game.view(), true));
    }

    const player::Option& best() {
        if (const std::string place = steps_.back().game.awaited(); !place.empty())
            throw InputError(fmt::format("type the card that turned up {}, such as 9D", place));
        if (!advice().options.empty()) return advice().options.front();
        throw InputError(advice().verdict == Verdict::won ? "the game is won"
                                                          : "the player sees no way on; type undo to go back");
    }

    Views answer(const Moves& moves) {
        const View view = steps_.back().game.view();
        const std::string awaited = steps_.back().game.awaited();
        Views views{{{"position", to_text(view)},
                     {"moves", moves},
                     {"state", "playing"},
                     {"chance", nullptr},
                     {"exact", false},
                     {"claim", nullptr},
                     {"awaits_card", !awaited.empty()}},
                    (moves.empty() ? "" : fmt::format("{}\n\n", fmt::join(moves, " "))) + diagram(view) + '\n'};
        if (!awaited.empty()) {
            views.text += fmt::format("Which card turned up {}?\n", awaited);
        } else if (advice().verdict != Verdict::unknown) {
            const bool is_lost = advice().verdict == Verdict::lost;
            const bool is_over = view.table().is_won();
            views.json.update({{"state", is_lost   ? "lost"
                                         : is_over ? "won"
                                                   : "playing"},
                               {"chance", is_lost ? 0 : 1},
                               {"exact", true}});
            views.text += is_lost   ? "It cannot be won from here, whatever the unseen cards are.\n"
                          : is_over ? "Won.\n"
                                    : "It can be won.\n";
        } else if (advice().options.empty()) {
            views.json["state"] = "stuck";
            views.text += "The player sees no way on.\n";
        } else if (const std::optional<double> chance = advice().options.front().chance) {
            views.json["chance"] = *chance;
            views.text += fmt::format("The player's estimate of its chance is {}.\n", chance_text(*chance));
        } else if (!view.unseen().empty()) {
            views.text += fmt::format("{} not been seen.\n", counted(view.unseen().size(), "card has", "cards have"));
        }
        return views;
    }

    Setup setup_;  ///< It keeps the rules.
    Seating seating_;
    std::unique_ptr<player::Player> player_;
    Settings settings_;
    std::deque<Step> steps_;
};

}  // namespace

std::unique_ptr<Sitting> sit_down_blind(const Job& job, const Setup& setup, const View& written,
                                        const std::stop_token& stop) {
    return std::make_unique<BlindSitting>(job, setup, written, stop);
}

}  // namespace patience::described
