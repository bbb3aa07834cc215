#include "work/review.hpp"

#include <fmt/format.h>

#include <map>

#include "core/text.hpp"

namespace patience {
namespace {

std::string name_of(const GivenMove& move) {
    return fmt::format("move {}, {}", move.number, move.text);
}

std::string indented(std::string_view lines) {
    std::string text;
    for (const std::string_view line : split(lines.substr(0, lines.find_last_not_of('\n') + 1), '\n'))
        text += fmt::format("{}{}\n", line.empty() ? "" : "  ", line);
    return text;
}

}  // namespace

Review::Review(const OpenGame& game, std::vector<GivenMove> moves, const OpenGame::Solution& at_end)
    : given(std::move(moves)) {
    std::map<std::size_t, OpenGame::Solution> known{{given.size(), at_end}};
    const auto probe = [&](std::size_t count) {
        if (!known.contains(count)) known.emplace(count, game.solve(plain_moves(given, count), {}));
        const OpenGame::Solution& solution = known.at(count);
        if (solution.verdict == Verdict::won && count >= last_won.value_or(0)) last_won = count, win = solution;
        if (solution.verdict == Verdict::lost && count <= first_lost.value_or(count))
            first_lost = count, loss = solution;
        return solution.verdict;
    };
    probe(given.size());
    // One bisection takes the undecided positions as not yet lost, and the other as lost already.
    for (const Verdict sought : {Verdict::lost, Verdict::won}) {
        std::size_t low = last_won ? *last_won + 1 : 0;
        for (std::size_t high = first_lost.value_or(given.size()); low < high;) {
            const std::size_t middle = (low + high) / 2;
            const Verdict verdict = probe(middle);
            if (verdict == Verdict::won || (verdict == Verdict::unknown && sought == Verdict::lost)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
    }
    if (last_won) at_last_win = game.picture(plain_moves(given, *last_won));
}

std::string Review::sentence() const {
    if (last_won == given.size()) return "No move threw the win away.";
    if (first_lost == 0) return "No move threw the game away: it was lost from the start.";
    if (const GivenMove* move = mistake()) {
        return fmt::format("The first mistake was {}{}. In its place, {} would have kept the win.", name_of(*move),
                           move->part.empty() ? "" : ", at " + move->part, win.moves.front());
    }
    const std::size_t first_open = last_won ? *last_won + 1 : 0;
    return fmt::format(
        "{}{}, the search could not decide it{}. To find the first mistake, if there is one, raise limits.nodes or "
        "limits.memory with --set.",
        last_won ? fmt::format("It could still be won by {} in place of {}. After that move", win.moves.front(),
                               name_of(given[*last_won]))
                 : "At the start",
        first_lost.value_or(given.size() + 1) > first_open + 1 ? ", and at each later point that was tried" : "",
        first_lost ? fmt::format(", until it was lost after {}", name_of(given[*first_lost - 1])) : "");
}

Json json_of(const Review& review) {
    const auto number_of = [&](std::optional<std::size_t> count) {
        return !count ? Json() : Json(*count == 0 ? 0 : review.given[*count - 1].number);
    };
    const GivenMove* mistake = review.mistake();
    Json json{{"outcome", mistake != nullptr                       ? "mistake"
                          : review.last_won == review.given.size() ? "no-mistake"
                          : review.first_lost == 0                 ? "lost-from-the-start"
                                                                   : "undecided"},
              {"won_after", number_of(review.last_won)},
              {"lost_after", number_of(review.first_lost)}};
    if (mistake != nullptr) json.update({{"number", mistake->number}, {"move", mistake->text}});
    if (review.last_won && *review.last_won < review.given.size()) {
        json["instead"] = review.win.moves;
        json.update(review.at_last_win.json);
    }
    json.update(review.loss.why_lost.json);
    return json;
}

std::string text_of(const Review& review) {
    std::string text = '\n' + wrapped("Review: " + review.sentence());
    if (review.mistake() != nullptr)
        text += fmt::format("\n  This was the position before it:\n\n{}", indented(review.at_last_win.text));
    if (review.first_lost && (review.mistake() != nullptr || *review.first_lost < review.given.size())) {
        text += fmt::format(
            "\n  Why it is lost {}:\n{}",
            review.first_lost == 0 ? "from the start" : "after " + name_of(review.given[*review.first_lost - 1]),
            indented(review.loss.why_lost.text));
    }
    return text;
}

}  // namespace patience
