#pragma once

#include <optional>

#include "games/described/rules/position.hpp"

namespace patience::described::check {

/// How far the stock has been turned. The *talon* is the waste and then the stock, in the order of drawing.
struct Turning {
    std::uint16_t drawn = 0;  ///< The cards in the waste; or those that have been dealt to a hole.
    std::uint16_t pass = 1;

    bool operator==(const Turning&) const = default;
};

inline std::vector<Card> talon_of(const Position& position) {
    std::vector<Card> talon = position.waste;
    talon.insert(talon.end(), position.stock.rbegin(), position.stock.rend());
    return talon;
}

/// Lemma "stock in one move": turning the stock changes nothing else, so it can wait until a card is played from it.
class Stock {
public:
    explicit Stock(const Rules& rules) : passes_(rules.passes) {
        for (int cards = 0; cards <= most_cards; cards += rules.draw) is_whole_packets_[cards] = true;
    }

    /// What is left by playing the card at that place, from 1, in a talon of that size; nothing if no turning shows it.
    std::optional<Turning> after_playing(Turning now, int place, int size) const {
        const bool comes_now = place == size || (place >= now.drawn && is_whole_packets_[place - now.drawn]);
        const bool has_pass = passes_ == Rules::unlimited || now.pass < passes_;
        if (!comes_now && !(has_pass && is_whole_packets_[place])) return std::nullopt;
        // With no limit, the end of the stock and its start lead to each other.
        if (size == 1 || (passes_ == Rules::unlimited && place == size)) return Turning();
        return Turning{static_cast<std::uint16_t>(place - 1),
                       static_cast<std::uint16_t>(comes_now || passes_ == Rules::unlimited ? now.pass : now.pass + 1)};
    }

    /// Whether drawing leads from the one to the other, with no fewer passes left.
    bool leads_to(Turning one, Turning other) const {
        if (one.pass <= other.pass && one.drawn <= other.drawn && is_whole_packets_[other.drawn - one.drawn])
            return true;
        return (passes_ == Rules::unlimited || one.pass < other.pass) && is_whole_packets_[other.drawn];
    }

private:
    int passes_;
    std::array<bool, most_cards + 1> is_whole_packets_{};
};

}  // namespace patience::described::check
