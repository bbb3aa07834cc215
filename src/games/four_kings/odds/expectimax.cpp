// The loss of a position is the sum, over the next card, of the least loss among the choices for that card. The search
// is asked only whether the loss reaches some count, and is exact if it does not. It stops summing once the count is
// reached (Ballard's *-minimax), and among choices it works on the one with the lowest proved loss until that is well
// past the runner-up's (Korf's recursive best-first search), so bad choices are dropped before they are solved.

#include "games/four_kings/odds/expectimax.hpp"

#include <algorithm>
#include <mutex>

#include "core/stop.hpp"
#include "games/four_kings/odds/choices.hpp"
#include "games/four_kings/odds/history.hpp"
#include "games/four_kings/odds/node.hpp"

namespace patience::four_kings {

using namespace odds;

namespace {

constexpr std::uint64_t most_listed_plans = 1 << 16;
constexpr std::uint64_t most_derived_plans = 1 << 18;
constexpr std::uint64_t most_verdict_bytes = 4 << 20;
constexpr std::uint64_t most_plan_bytes = 64 << 20;
// Each of these gets one part in so many of the memory.
constexpr std::uint64_t share_besides_table = 4;
constexpr std::uint64_t share_for_plans = 8;
constexpr std::uint64_t share_for_each_cache = 32;
/// After a failure to list the plans, so many cards must narrow them before the next try.
constexpr int cards_between_listings = 3;
/// Small positions are mostly settled by their first branch or two.
constexpr int most_cards_listed_lazily = 5;

// Work is counted in small units, so that a node takes about as long in any position.
constexpr std::uint64_t work_of_node = 32;
constexpr std::uint64_t work_of_open_hand_step = 2;

/// Listing pays only above a subtree of some size, and a subtree grows about 2^1.5 times with each card.
constexpr std::uint64_t plans_worth_listing(int cards) {
    constexpr std::uint64_t plans_with_no_card = 16;
    return std::min(most_listed_plans, plans_with_no_card << 3 * cards / 2);
}

}  // namespace

class Expectimax::Search {
public:
    Search(std::uint64_t memory, const std::stop_token& stop, Options options, std::shared_ptr<LossTable> shared)
        : table(std::move(shared)),
          options_(options),
          plan_memory_(std::min<std::uint64_t>(memory / share_for_plans, most_plan_bytes)),
          open_hand_(std::min(memory / share_for_each_cache, most_verdict_bytes), stop),
          history_(memory / share_for_each_cache),
          stop_(stop) {}

    LossRange solve(const Position& position, const Request& request) {
        layout_ = Layout(position);
        Node root{layout_.start(), 0, 1, request.enough, false};
        root.board.residue.for_each([&](Rank, int copies) {
            for (int copy = 1; copy <= copies; ++copy) root.orderings = root.orderings * ++root.cards / copy;
        });
        root.loss.most = root.orderings;
        lease_ = table->lease();
        const std::lock_guard until_solved(lease_, std::adopt_lock);
        const LossRange known = table->find(root.board.key).value_or(root.loss);
        if (known.answers(request.enough, request.slack)) return known;
        if (!open_hand_.is_alive(layout_, root.board)) return {root.orderings, root.orderings};

        request_ = request;
        node_limit_ = nodes() + std::min(request.nodes, ~nodes());
        root_cards_ = root.cards;
        stops_.clear();
        selections_.truncate(0);
        leeway_ = 0;
        return request.slack == 0 ? search(root, known) : search_roughly(root, known);
    }

    std::uint64_t nodes() const { return work_ / work_of_node; }

    std::shared_ptr<LossTable> table;

private:
    bool is_out_of_nodes() const { return nodes() >= node_limit_; }

    std::uint64_t slack_in(LossRange loss) const {
        return static_cast<std::uint64_t>(leeway_ * static_cast<double>(loss.most));
    }
    bool is_close(LossRange loss) const { return loss.gap() <= slack_in(loss); }

    /// Slack saves most where the losses are, so each position's gap may be the same share of its loss. The share must
    /// be smaller for a greater loss, which is not known yet: so it guesses low, and raises the guess when that fails.
    LossRange search_roughly(const Node& root, LossRange known) {
        constexpr std::uint64_t slack_over_first_guess = 4;
        constexpr std::uint64_t widening = 6;
        const std::uint64_t slack = request_.slack;
        for (std::uint64_t guess = slack / slack_over_first_guess + 1;;
             guess = std::min(root.orderings, widening * guess)) {
            if (guess <= known.least && guess < root.orderings) continue;
            Node node = root;
            node.enough = std::min(root.enough, guess);
            const bool is_last = guess >= root.orderings;
            leeway_ = is_last ? 0 : static_cast<double>(slack) / static_cast<double>(slack + guess);
            known = search(node, known);
            if (is_last || known.answers(root.enough, slack) || is_out_of_nodes()) return known;
        }
    }

    bool has_room_for(std::uint64_t plans, int cards) const {
        const std::uint64_t bytes = PlanSet::bytes_for(plans, cards);
        if (bytes <= plan_sets_[cards].bytes()) return true;
        std::uint64_t others = 0;
        for (const PlanSet& set : plan_sets_) others += set.bytes();
        return others - plan_sets_[cards].bytes() + bytes <= plan_memory_;
    }

    bool try_to_list_plans(const Node& node) {
        if (!options_.plan_sets || (root_cards_ - node.cards) % cards_between_listings != 0) return false;
        std::uint64_t most = plans_worth_listing(node.cards);
        while (most > 0 && !has_room_for(2 * most, node.cards)) most /= 2;
        if (!open_hand_.list_plans(layout_, node.board, most, listed_)) return false;
        plan_sets_[node.cards].assign(listed_);
        return true;
    }

    LossRange search(Node& node, LossRange known) {
        const std::uint64_t nodes_before = nodes();
        if ((++visits_ & 0xFFF) == 0) throw_if_stopped(stop_);
        node.has_plans = node.has_plans || try_to_list_plans(node);
        PlanSet& plans = plan_sets_[node.cards];
        work_ += work_of_node + (node.has_plans ? plans.words() * 3 : work_of_node);

        const Selection selections_before = selections_.size();
        if (node.has_plans && options_.layers && node.cards > 3 && known.least == 0 &&
            wins_in_layers(layout_, node.board, plans)) {
            node.loss = {0, 0};
        } else {
            expand(node);
        }
        selections_.truncate(selections_before);
        work_ += open_hand_.take_steps() * work_of_open_hand_step;

        const LossRange loss{std::max(node.loss.least, known.least), std::min(node.loss.most, known.most)};
        table->store(node.board.key, node.cards, loss, lease_);
        if (request_.hard_facts != nullptr && nodes() - nodes_before >= request_.hard_nodes) {
            request_.hard_facts->push_back({node.board.key, loss, static_cast<std::uint64_t>(node.cards)});
        }
        return loss;
    }

    /// Calls `use` with the quickest judge for a turned card, in a position that has its plans.
    bool with_plan_judge(const Node& node, Rank rank, const auto& use) {
        PlanSet& plans = plan_sets_[node.cards];
        const Arrival arrival = layout_.arrival(node.board, rank);
        return options_.word_judge && WordJudge::suits(plans, arrival) ? use(WordJudge(plans, selections_, arrival))
                                                                       : use(PlanJudge(plans, selections_, arrival));
    }

    bool with_judge(const Node& node, Rank rank, const auto& use) {
        return node.has_plans ? with_plan_judge(node, rank, use) : use(SearchJudge(layout_, open_hand_, rank));
    }

    bool find_stops(const Node& node, Rank rank, auto& judge, auto take) {
        const bool found_all = ChoiceFinder(layout_, judge, seen_, options_.skips_tried, take).find(node.board, rank);
        work_ += seen_.size() * seen_.size() / 64;
        return found_all;
    }

    void expand(Node& node) {
        if (node.cards <= 2) return count_last_two(node);
        if (node.has_plans && node.cards == 3 && !layout_.holds_turned_card()) return count_last_three(node);

        History::Entry& past = history_.entry(node.board.residue);
        std::array<Branch, rank_count> branches;
        Branch* end = branches.data();
        node.board.residue.for_each([&](Rank rank, int copies) {
            const std::uint64_t orderings = node.orderings_after(copies);
            *end++ = {rank, true, 0, 0, orderings, {0, orderings}, history_.danger(past, rank)};
        });
        sort_by_danger({branches.data(), end});

        const std::size_t stops_before = stops_.size();
        const std::span all(branches.data(), end);
        if (node.cards <= most_cards_listed_lazily) {
            rule_out_unplaceable(node, all);
        } else {
            survey(node, all, past);
        }
        for (Branch& branch : all) {
            if (node.cards <= most_cards_listed_lazily && node.is_open() && !branch.loss.is_exact()) {
                list_stops(node, branch, past);
                look_up_stops(node, branch);
            }
            if (node.is_open()) settle(node, branch, past);
            history_.note_loss(past, branch.rank, branch.loss, node.orderings);
        }
        stops_.resize(stops_before);
    }

    /// Finds the cards that can cover nothing, which is far cheaper than listing where the others can lead.
    void rule_out_unplaceable(Node& node, std::span<Branch> branches) {
        if (layout_.holds_turned_card()) return;
        for (Branch& branch : branches) {
            const auto can_place = [&](auto judge) {
                const auto every = judge.every();
                for (unsigned piles = layout_.piles_for(branch.rank); piles != 0; piles &= piles - 1) {
                    auto kept = every;
                    const int pile = std::countr_zero(piles);
                    if (judge.cover(node.board, pile, node.board.top[pile], kept)) return true;
                }
                return false;
            };
            if (!with_judge(node, branch.rank, can_place)) node.set_loss(branch, {branch.orderings, branch.orderings});
        }
    }

    /// Gathers all that is known of the branches, and favours those with few stops to refute.
    void survey(Node& node, std::span<Branch> branches, const History::Entry& past) {
        for (Branch& branch : branches) {
            if (node.is_open()) list_stops(node, branch, past);
        }
        for (Branch& branch : branches) {
            if (!node.is_open()) return;
            look_up_stops(node, branch);
            const auto is_leading = [&](const Stop& stop) { return stop.loss.least <= branch.loss.least; };
            branch.danger /= 1 + 2 * static_cast<int>(std::ranges::count_if(stops_of(branch), is_leading));
        }
        sort_by_danger(branches);
    }

    /// A position that is alive wins if one card is left: the plan's moves can be made until that card is needed.
    void count_last_two(Node& node) {
        node.loss = {0, 0};
        node.board.residue.for_each([&](Rank rank, int copies) {
            bool lost = true;
            const bool sure = with_judge(node, rank, [&](auto judge) {
                return find_stops(node, rank, judge, [&](const auto&...) { return lost = false; });
            });
            node.loss.least += lost && sure ? node.orderings_after(copies) : 0;
            node.loss.most += lost ? node.orderings_after(copies) : 0;
        });
    }

    /// So with two cards left after a stop, an ordering is lost just if its first card can cover nothing.
    void count_last_three(Node& node) {
        node.board.residue.for_each([&](Rank rank, int copies) {
            if (!node.is_open()) return;
            const std::uint64_t orderings = node.orderings_after(copies);
            std::uint64_t best = orderings;
            const bool found_all = with_plan_judge(node, rank, [&](auto judge) {
                return find_stops(node, rank, judge, [&](const Board& board, auto plans, CardId covered, int, int) {
                    best = std::min(best, unplaceable_ranks(board, judge, covered, plans));
                    return best > 0;
                });
            });
            if (found_all || best == 0) node.loss.least += best;
            node.loss.most -= orderings - best;
        });
    }

    std::uint64_t unplaceable_ranks(const Board& board, auto& judge, CardId covered, auto plans) const {
        std::uint64_t ranks = 0;
        board.residue.for_each([&](Rank next, int) {
            const Arrival arrival = layout_.arrival(board, next);
            for (unsigned piles = layout_.piles_for(next); piles != 0; piles &= piles - 1) {
                if (judge.can_cover_next(board.top[std::countr_zero(piles)], arrival, covered, plans)) return;
            }
            ++ranks;
        });
        return ranks;
    }

    void list_stops(Node& node, Branch& branch, const History::Entry& past) {
        branch.first_stop = stops_.size();
        branch.has_every_stop = with_judge(node, branch.rank, [&](auto judge) {
            const auto take = [&](const Board& board, auto plans, CardId covered, int pile, int builds) {
                table->prefetch(board.key);
                const int promise = history_.promise(past, branch.rank, pile, layout_.rank(covered), builds);
                stops_.push_back({board,
                                  {0, branch.orderings},
                                  judge.keep(plans),
                                  promise,
                                  covered,
                                  static_cast<std::uint8_t>(pile)});
                return true;
            };
            return find_stops(node, branch.rank, judge, take);
        });
        branch.end_stop = stops_.size();
        add_up(node, branch);
    }

    std::span<Stop> stops_of(const Branch& branch) {
        return std::span(stops_).subspan(branch.first_stop, branch.end_stop - branch.first_stop);
    }

    void look_up(Stop& stop) const {
        if (const std::optional<LossRange> known = table->find(stop.board.key)) {
            stop.loss = {std::max(stop.loss.least, known->least), std::min(stop.loss.most, known->most)};
        }
    }

    void look_up_stops(Node& node, Branch& branch) {
        for (Stop& stop : stops_of(branch)) look_up(stop);
        add_up(node, branch);
    }

    void add_up(Node& node, Branch& branch) {
        LossRange best{branch.has_every_stop ? branch.orderings : 0, branch.orderings};
        for (const Stop& stop : stops_of(branch)) {
            best = {std::min(best.least, stop.loss.least), std::min(best.most, stop.loss.most)};
        }
        node.set_loss(branch, best);
    }

    /// Searches a branch until its bounds are close, or the node's loss is enough.
    void settle(Node& node, Branch& branch, History::Entry& past) {
        if (is_close(branch.loss) || branch.first_stop == branch.end_stop) return;
        while (!is_close(branch.loss) && node.is_open() && !is_out_of_nodes()) {
            const auto [leader, runner_up] = standings(branch);
            const std::uint64_t widened = widened_bound(runner_up, branch.orderings);
            const std::uint64_t to_close_node = node.enough - (node.loss.least - branch.loss.least);
            const std::uint64_t enough = std::min({branch.loss.most - slack_in(branch.loss), to_close_node, widened});
            if (stops_[leader].loss.least >= enough) break;

            const LossRange loss = descend(node, branch, leader, enough);
            add_up(node, branch);
            if (loss.least < enough && !is_close(loss)) break;
        }
        if (!is_close(branch.loss) || branch.end_stop - branch.first_stop < 2) return;
        for (const Stop& stop : stops_of(branch)) {
            const bool is_best = stop.loss.most == branch.loss.most;
            if (!is_best && stop.loss.least <= branch.loss.most) continue;
            history_.note_stop(past, branch.rank, stop.pile, layout_.rank(stop.covered), is_best);
        }
    }

    /// The stop with the lowest proved loss, and the next lowest loss.
    std::pair<std::uint32_t, std::uint64_t> standings(const Branch& branch) const {
        std::uint32_t leader = branch.first_stop;
        std::uint64_t runner_up = branch.loss.most;
        for (std::uint32_t index = leader + 1; index < branch.end_stop; ++index) {
            const std::uint64_t least = stops_[index].loss.least;
            const std::uint64_t leading = stops_[leader].loss.least;
            if (least < leading || (least == leading && stops_[index].promise > stops_[leader].promise)) leader = index;
            runner_up = std::min(runner_up, std::max(least, leading));
        }
        return {leader, runner_up};
    }

    LossRange descend(const Node& node, const Branch& branch, std::uint32_t index, std::uint64_t enough) {
        look_up(stops_[index]);
        const Stop& stop = stops_[index];
        if (is_close(stop.loss) || stop.loss.least >= enough) return stop.loss;

        const Arrival arrival = layout_.arrival(node.board, branch.rank);
        layout_.restore(arrival.card(), stop.covered);
        Node child{stop.board, node.cards - 1, branch.orderings, enough, node.has_plans};
        if (child.has_plans) {
            PlanSet& plans = plan_sets_[node.cards];
            const std::uint64_t most = std::uint64_t{64} * plans.words() * arrival.copies;
            child.has_plans = plans.words() <= 4 || (most <= most_derived_plans && has_room_for(most, child.cards));
            if (child.has_plans) plan_sets_[child.cards].derive(plans, arrival, stop.covered, selections_[stop.plans]);
        }
        const LossRange loss = search(child, stop.loss);
        return stops_[index].loss = loss;
    }

    Options options_;
    std::uint64_t plan_memory_;
    OpenHand open_hand_;
    History history_;
    std::stop_token stop_;
    std::uint64_t work_ = 0;
    std::uint64_t visits_ = 0;

    Layout layout_{Position()};
    Request request_;
    double leeway_ = 0;  ///< The share of a position's loss that may be left unproved.
    LossTable::Lease lease_;
    std::uint64_t node_limit_ = 0;
    int root_cards_ = 0;

    std::array<PlanSet, largest_searched_residue + 1> plan_sets_;  ///< Along the current line, by cards left.
    PlanList listed_;
    SelectionStack selections_;
    std::vector<Stop> stops_;
    std::vector<Fingerprint> seen_;
};

std::shared_ptr<LossTable> Expectimax::table_for(std::uint64_t memory) {
    return std::make_shared<LossTable>(memory - memory / share_besides_table);
}

Expectimax::Expectimax(std::uint64_t memory, const std::stop_token& stop, Options options,
                       std::shared_ptr<LossTable> table)
    : search_(std::make_unique<Search>(memory, stop, options, table ? std::move(table) : table_for(memory))) {}
Expectimax::~Expectimax() = default;

LossRange Expectimax::loss_on_turning(const Position& position, const Request& request) {
    return search_->solve(position, request);
}

void Expectimax::learn(std::span<const LossFact> facts) {
    LossTable::Lease lease = search_->table->lease();
    for (const LossFact& fact : facts) search_->table->store(fact.key, static_cast<int>(fact.cards), fact.loss, lease);
}

std::uint64_t Expectimax::nodes() const {
    return search_->nodes();
}

std::uint64_t Expectimax::table_bytes() const {
    return search_->table->bytes_in_use();
}

}  // namespace patience::four_kings
