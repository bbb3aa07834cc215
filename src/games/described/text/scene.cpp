#include "games/described/text/scene.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/described/rules/view.hpp"
#include "games/tabletop/table_game.hpp"

namespace patience::described {
namespace {

class Stage {
public:
    Stage(const Position& position, const Move* next)
        : position_(position),
          rules_(*position.rules),
          seen_(View::of(position).table()),
          next_(next),
          after_(position) {
        if (next != nullptr) after_.play(*next);
    }

    Scene scene() const {
        Scene scene{{singles(), talon()}, rules_.shape.size() > 0, facts()};
        Scene::Band& piles = scene.bands.emplace_back();
        for (const Pile& pile : position_.piles) {
            const Spot where = spot(Zone::pile, piles.size());
            piles.push_back(
                marked({fmt::format("P{}", where.index + 1), tabletop::tokens_of(pile.cards, pile.hidden)}, where));
        }
        add_spread(scene);
        // A stock that is only dealt matters less than the table, and takes more room.
        if (!rules_.has_waste() && rules_.reserve == 0 && !rules_.has_spread())
            std::swap(scene.bands[1], scene.bands[2]);
        return scene;
    }

private:
    Stack marked(Stack stack, Spot where) const {
        if (next_ == nullptr) return stack;
        const bool is_partner = rules_.goal == Goal::pairs && next_->to == where && !stack.tokens.empty();
        if (next_->from == where || is_partner) stack.move_last(next_->count);
        stack.is_target = next_->to == where && !is_partner;
        return stack;
    }

    Stack single(std::string name, Spot where) const {
        Stack stack{std::move(name)};
        if (const std::optional<Card> card = position_.card_moved({where, {}}))
            stack.tokens.push_back({to_text(*card)});
        return marked(stack, where);
    }

    Scene::Band singles() const {
        Scene::Band band;
        for (std::size_t cell = 0; cell < position_.cells.size(); ++cell)
            band.push_back(single(fmt::format("C{}", cell + 1), spot(Zone::cell, cell)));
        for (std::size_t index = 0; index < position_.foundations.size(); ++index) {
            band.push_back(single(fmt::format("F{}", index + 1), spot(Zone::foundation, index)));
            band.back().is_target = after_.foundations[index] > position_.foundations[index];
        }
        if (rules_.goal == Goal::hole) band.push_back(marked({"Hole", {{to_text(position_.hole)}}}, {Zone::hole}));
        return band;
    }

    Scene::Band talon() const {
        Scene::Band band;
        if (rules_.reserve > 0) {
            const std::size_t face_down =
                rules_.reserve_is_stacked ? std::max<std::size_t>(position_.reserve.size(), 1) - 1 : 0;
            band.push_back({rules_.reserve_is_stacked ? "Reserve, top card last" : "Reserve",
                            tabletop::tokens_of(position_.reserve, face_down), Stack::Lie::across});
            if (next_ != nullptr && next_->from.zone == Zone::reserve)
                band.back().tokens[next_->from.index].is_moving = true;
        }
        if (rules_.stock > 0) {
            const std::size_t size = position_.stock.size();
            Stack stock{"Stock, next card first",
                        tabletop::tokens_of(position_.stock, size - (rules_.stock_top_plays && size > 0 ? 1 : 0)),
                        Stack::Lie::across};
            stock.move_last(size - std::min(size, after_.stock.size()));
            std::ranges::reverse(stock.tokens);
            band.push_back(stock);
        }
        if (rules_.has_waste())
            band.push_back(marked({"Waste, top card last", tabletop::tokens_of(position_.waste), Stack::Lie::across},
                                  {Zone::waste}));
        return band;
    }

    void add_spread(Scene& scene) const {
        std::size_t place = 0;
        const std::vector<int> sizes = rules_.rows_of_spread();
        for (std::size_t row = 0; row < sizes.size(); ++row) {
            Scene::Band& band = scene.bands.emplace_back();
            for (int at = 0; at < sizes[row] && place < position_.places.size(); ++at, ++place) {
                const bool closes_up = rules_.goal == Goal::one_pile;
                Stack stack =
                    single(closes_up ? std::to_string(at + 1) : fmt::format("Row {}, place {}", row + 1, at + 1),
                           spot(Zone::place, place));
                if (!closes_up) stack.column = rules_.shape.size() > 0 ? rules_.shape.places()[place].column : 2 * at;
                if (!stack.tokens.empty()) stack.tokens.front().is_face_down = seen_.places[place] == Card::unseen();
                band.push_back(stack);
            }
        }
    }

    std::string facts() const {
        std::string text = fmt::format("Cards off: {} of {}.", position_.cards_off, rules_.cards());
        if (rules_.passes > 1) text += fmt::format(" Pass {} of {}.", position_.pass, rules_.passes);
        if (rules_.redeals > 0 && rules_.redeals != Rules::endless)
            text += fmt::format(" Redeals left: {}.", position_.redeals_left);
        return text;
    }

    const Position& position_;
    const Rules& rules_;
    Position seen_;
    const Move* next_;
    Position after_;
};

}  // namespace

Scene scene_of(const Position& position, const Move* next) {
    return Stage(position, next).scene();
}

}  // namespace patience::described
