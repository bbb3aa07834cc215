#include "work/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>

namespace patience {
namespace {

/// A move changes few stacks, so each is written once, and a step has only their numbers.
class StackList {
public:
    Json bands_of(const Scene& scene, const std::vector<std::string>& blockers) {
        Json bands = Json::array();
        for (const Scene::Band& band : scene.bands) {
            Json numbers = Json::array();
            for (const Stack& stack : band) numbers.push_back(number_of(stack, blockers));
            if (!band.empty()) bands.push_back(numbers);
        }
        return bands;
    }

    const Json& json() const { return stacks_; }

private:
    std::size_t number_of(const Stack& stack, const std::vector<std::string>& blockers) {
        constexpr std::array lies{"down", "across", "hole"};
        std::string tokens;
        for (const Token& token : stack.tokens) {
            tokens += fmt::format("{}{}:{}{}{}", tokens.empty() ? "" : " ", token.face, token.is_face_down ? "d" : "",
                                  token.is_moving ? "m" : "", std::ranges::count(blockers, token.face) > 0 ? "b" : "");
        }
        const Json json = Json::array({stack.name, lies[static_cast<int>(stack.lie)],
                                       stack.column ? Json(*stack.column) : Json(), stack.is_target ? 1 : 0, tokens});
        const auto [entry, is_new] = numbers_.emplace(json.dump(), numbers_.size());
        if (is_new) stacks_.push_back(json);
        return entry->second;
    }

    std::map<std::string, std::size_t> numbers_;
    Json stacks_ = Json::array();
};

std::string verdict_sentence(const Solved& solved) {
    const OpenGame::Solution& solution = solved.solution;
    const std::string after = solved.given.empty() ? "" : " after the moves given";
    if (solution.verdict == Verdict::lost) return fmt::format("It cannot be won{}.", after);
    if (solution.verdict == Verdict::unknown)
        return fmt::format("It is not known whether it can be won{}: the search reached its limits.", after);
    return fmt::format("It {} won{}.", solution.moves.empty() ? "is" : "can be", after);
}

/// The first paragraph is prose, which the page wraps for itself. The rest may have a picture.
Json reason_of(const OpenGame::Solution& loss) {
    const std::string& text = loss.why_lost.text;
    const std::size_t end = std::min(text.find("\n\n"), text.size());
    return Json::array({text.substr(0, end), text.substr(std::min(end + 2, text.size()))});
}

}  // namespace

std::string page_of(const Solved& solved, const Review* review) {
    OpenGame::Moves line = plain_moves(solved.given);
    const std::size_t given = line.size();
    std::map<std::size_t, const OpenGame::Solution*> losses;
    if (solved.solution.verdict == Verdict::lost) losses[given] = &solved.solution;
    if (review != nullptr && review->first_lost)
        losses[plain_moves(solved.given, *review->first_lost).size()] = &review->loss;
    line.insert(line.end(), solved.solution.moves.begin(), solved.solution.moves.end());

    const std::vector<Scene> scenes = solved.game.scenes(line);
    StackList stacks;
    Json steps;
    for (std::size_t step = 0; step < scenes.size(); ++step) {
        const OpenGame::Solution* loss = losses.contains(step) ? losses.at(step) : nullptr;
        steps.push_back(
            {{"bands", stacks.bands_of(scenes[step], loss != nullptr ? loss->blockers : OpenGame::Moves())}});
        if (!scenes[step].facts.empty()) steps.back()["facts"] = scenes[step].facts;
        if (loss != nullptr) steps.back()["lost"] = reason_of(*loss);
    }
    const GivenMove* mistake = review != nullptr ? review->mistake() : nullptr;
    const std::size_t before_mistake =
        mistake != nullptr ? plain_moves(solved.given, mistake - review->given.data()).size() : 0;
    const Json data{{"title", solved.title},
                    {"verdict", verdict_sentence(solved)},
                    {"review", review != nullptr ? review->sentence() : ""},
                    {"notes", solved.notes},
                    {"won", solved.solution.verdict == Verdict::won},
                    {"moves", line},
                    {"given", given},
                    {"mistake", mistake != nullptr ? Json(before_mistake) : Json()},
                    {"overlaps", scenes.front().do_bands_overlap},
                    {"steps", steps},
                    {"stacks", stacks.json()}};
    // With no "<", nothing in the data can end its element.
    return std::string(start_of_page) + '\n' +
           boost::replace_first_copy(std::string(page_template()), "DATA",
                                     boost::replace_all_copy(json_text(data), "<", "\\u003c"));
}

Views with_review_and_page(Views answer, Solved solved, const Job& job, std::optional<Review> review) {
    if (common_keys().review.read(job).value_or(false)) {
        if (solved.given.empty()) common_keys().review.field(job)->refuse("give the moves that were made, with --play");
        if (!review) review.emplace(solved.game, solved.given, solved.solution);
        answer.json["review"] = json_of(*review);
    }
    if (review) answer.text += text_of(*review);
    if (const auto name = common_keys().name.read(job)) solved.title = fmt::format("{}: {}", *name, solved.title);
    if (common_keys().html.field(job) != nullptr) answer.page = page_of(solved, review ? &*review : nullptr);
    return answer;
}

}  // namespace patience
