#pragma once

#include <string>

#include "core/error.hpp"
#include "games/described/rules/position.hpp"

namespace patience::described {

/// Counts the cards of a written table that are accounted for, and refuses any that the pack cannot have.
class CardCount {
public:
    /// Of the position's pack, with none counted yet.
    explicit CardCount(const Position& position);

    void add(Card card, const Place& place);
    std::size_t unseen() const { return unseen_; }
    std::vector<Card> missing() const;
    /// Unless there is a `??` for each.
    void require_none_missing(const Place& place, const std::string& advice) const;

private:
    std::array<int, deck_size> in_pack_{};
    std::array<int, deck_size> counted_{};
    std::size_t unseen_ = 0;
};

}  // namespace patience::described
