#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/clock.hpp"
#include "games/four_kings/desk/commands.hpp"
#include "games/four_kings/desk/guesser.hpp"
#include "games/four_kings/text/advice.hpp"
#include "games/four_kings/text/notation.hpp"

namespace patience::four_kings {

namespace {

constexpr std::uint64_t default_lost_orderings = 10'000;

/// Enough to finish where that is likely; elsewhere, some seconds.
std::uint64_t default_odds_nodes(int cards, bool has_time_limit = false) {
    constexpr int most_cards_that_time_helps = 16;
    if (has_time_limit && cards <= most_cards_that_time_helps) return std::uint64_t{1} << 50;
    constexpr int most_cards_likely_to_finish = 13;
    return cards <= most_cards_likely_to_finish ? 30'000'000 : 2'000'000;
}

std::optional<Rank> read_turned(const Job& job, const Position& position) {
    const std::optional<Rank> rank = keys().turned.read(job);
    if (rank && position.in_residue(*rank) == 0) {
        keys().turned.field(job)->refuse(
            fmt::format("the residue holds no {}; it is {}", name_of(*rank),
                        position.residue_size() == 0 ? "empty" : to_text(position.residue())));
    }
    return rank;
}

/// The exact search within its limits, and then the player for what that leaves open.
class Enquiry {
public:
    Enquiry(const Job& job, const Position& root, std::optional<Rank> turned, const OnProgress& on_progress)
        : root_(root),
          player_(job, weights_for(root.rules()), player::Effort::quick),
          seconds_(keys().seconds.read(job)),
          tolerance_(keys().tolerance.read(job).value_or(0)),
          on_progress_(on_progress),
          nodes_(node_limit(job, default_odds_nodes(root.residue_size() - (turned ? 1 : 0), seconds_.has_value()))),
          adviser_(root, nodes_, memory_limit(job)) {
        adviser_.tolerate(tolerance_);
        // A search that is cut short loses its work, so with a time limit each is a small part of that.
        constexpr double probe_nodes_a_second = 100'000;
        const double share_of_time = root.residue_size() <= odds::largest_searched_residue ? 0.7 : 0.1;
        adviser_.pace(seconds_ ? static_cast<std::uint64_t>(*seconds_ * probe_nodes_a_second) + 1 : nodes_,
                      [this, share_of_time] {
                          report("node", adviser_.nodes(), nodes_);
                          return !seconds_ || running_.seconds() < *seconds_ * share_of_time;
                      });
    }

    Adviser& adviser() { return adviser_; }
    Tolerance tolerance() const { return tolerance_; }
    bool is_answered(const Advice& advice) const { return tolerance_.accepts(advice.loss, advice.orderings); }

    Advice advise(const Question& question, int depth) {
        Advice advice = adviser_.advise(question, depth);
        if (is_answered(advice)) return advice;
        const std::vector<Move> searched_line = advice.best;
        guesser().guess(advice, question);
        for (Advice& next : advice.next) {
            const Question later{advice.best, next.card};
            if (advice.best != searched_line) next = adviser_.advise(later, 0);
            guesser().guess(next, later);
        }
        return advice;
    }

    /// Each way to begin, with the best that can follow it.
    std::vector<Advice> weigh_alternatives(const Question& question) {
        std::vector<Advice> answers;
        for (const Question& alternative : alternatives_to(position_after(root_, question.history), question))
            answers.push_back(advise(alternative, 0));
        std::ranges::stable_sort(answers, {}, [](const Advice& advice) {
            return std::tuple(-advice.estimate.value_or(proved_chances(advice).low), advice.loss.most,
                              advice.loss.least);
        });
        return answers;
    }

    Estimate estimate(const Advice& advice) {
        constexpr std::array<std::uint64_t, 3> games_by_effort{1000, 200, 50};
        constexpr std::uint64_t most_games = 1'000'000;
        const std::uint64_t wanted = seconds_ ? most_games : games_by_effort[static_cast<int>(player_.effort())];
        return guesser().play_on(advice, [&](std::uint64_t games) {
            report("game", games, wanted);
            return games < wanted && (!seconds_ || running_.seconds() < *seconds_);
        });
    }

private:
    /// An exact answer needs no weights.
    Guesser& guesser() { return guesser_ ? *guesser_ : guesser_.emplace(player_, root_); }

    void report(const char* unit, std::uint64_t done, std::uint64_t total) const {
        if (!seconds_) return on_progress_({unit, std::min(done, total), total});
        on_progress_({"second", static_cast<std::uint64_t>(running_.seconds()),
                      static_cast<std::uint64_t>(std::ceil(*seconds_))});
    }

    Stopwatch running_;
    Position root_;
    PlayerChoice player_;
    std::optional<double> seconds_;
    Tolerance tolerance_;
    const OnProgress& on_progress_;
    std::uint64_t nodes_;
    Adviser adviser_;
    std::optional<Guesser> guesser_;
};

}  // namespace

Views odds_command(const Job& job, const std::optional<Document>& file, const OnProgress& on_progress) {
    if (file)
        throw InputError(
            "this is not a job file; odds needs one with a [position], or --goals and --work. For a table of cards, "
            "give --game");
    const Setup setup = read_setup(job);
    const std::optional<Rank> turned = read_turned(job, setup.position);
    const std::optional<std::uint64_t> most_lost = keys().most_lost.read(job);
    const bool lists_lost = keys().lost.read(job).value_or(false) || most_lost;
    if (const Field* tolerance = keys().tolerance.field(job); tolerance != nullptr && lists_lost)
        tolerance->refuse("the lost orderings can be listed only for exact odds");

    Enquiry enquiry(job, setup.position, turned, on_progress);
    const Advice advice = enquiry.advise({{}, turned}, turned ? 0 : 1);
    OddsResult result{.odds = odds_from(setup, advice, enquiry.tolerance()),
                      .most_lost = most_lost.value_or(default_lost_orderings)};
    if (keys().alternatives.read(job).value_or(false)) {
        result.alternatives.push_back(enquiry.weigh_alternatives({{}, turned}));
        for (const Advice& next : advice.next)
            result.alternatives.push_back(enquiry.weigh_alternatives({advice.best, next.card}));
    }
    if (lists_lost) result.lost_orderings = enquiry.adviser().lost_orderings({{}, turned}, result.most_lost);
    if (!enquiry.is_answered(advice)) result.odds.estimate = enquiry.estimate(advice);
    result.nodes = enquiry.adviser().nodes();
    result.table_bytes = enquiry.adviser().table_bytes();

    Views views = views_of(result);
    if (setup.stock)
        views.warnings.emplace_back("odds are without foresight, so the order of position.stock is not used");
    if (job.find("orderings") != nullptr)
        views.warnings.emplace_back("odds count every ordering, so [orderings] is not used");
    return views;
}

std::uint64_t expectimax_benchmark() {
    Job job;
    job.set("position.goals=4 A 5 7");
    job.set("position.work=KKQT9/9K4J/KTAA27698J");
    Adviser adviser(read_setup(job).position, default_odds_nodes(0), memory_limit(job));
    adviser.advise({}, 1);
    return adviser.nodes();
}

}  // namespace patience::four_kings
