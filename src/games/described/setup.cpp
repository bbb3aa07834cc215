#include "games/described/setup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "games/described/engines/engines.hpp"
#include "games/described/rules/deal.hpp"
#include "games/described/rules/pysolfc_deals.hpp"
#include "games/described/search/schedule.hpp"
#include "games/described/text/position_text.hpp"
#include "games/described/text/rules_reader.hpp"

namespace patience::described {

namespace {

/// A stored job or a saved game does, so it owes nothing to a preset, which may have changed since.
bool states_every_rule(const Job& job) {
    return std::ranges::all_of(
        rule_keys(), [&](const RuleKey& key) { return key.is_optional || job.find("rules." + key.name) != nullptr; });
}

Rules rules_of_preset(const std::string& name, bool as_formerly) {
    RulesReader reader(as_formerly);
    reader.add_preset(name);
    return reader.rules();
}

}  // namespace

const std::vector<std::string>& described_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all = preset_names();
        all.insert(all.begin(), "custom");
        return all;
    }();
    return names;
}

Setup::Setup(const Job& job, Use use)
    : game(described_names()[common_keys().game.required_field(job).choice(described_names())]),
      memory(memory_limit(job)),
      layout(tabletop::keys().layout.read(job).value_or(tabletop::Layout())) {
    const bool is_custom = game == described_names().front();
    RulesReader reader(job.has_former_defaults);
    if (!is_custom) reader.add_preset(game);
    const Json preset = json_of(is_custom ? Rules() : rules_of_preset(game, false));
    if (keys().file.field(job) != nullptr || (is_custom && job.find("rules") == nullptr)) {
        const Field& file = keys().file.required_field(job);
        if (!is_custom)
            file.refuse(fmt::format(R"(a rules file goes with game = "custom"; it can start with like = "{}")", game));
        std::error_code ignored;
        if (file.typed() != "-" && !std::filesystem::exists(job.path_in(file), ignored))
            file.refuse("there is no file " + job.path_in(file).string());
        reader.add_file(read_document(job.path_in(file), job.remarks, Job::largest_file));
    }
    usual_shuffle = reader.usual_shuffle();
    if (states_every_rule(job)) reader = RulesReader();
    reader.add_keys(job, "rules.");
    rules = std::make_shared<Rules>(reader.rules());
    const Json values = json_of(*rules);
    for (const auto& [name, value] : values.items()) {
        if (!is_custom && value != preset[name]) changes.push_back(fmt::format("{} = {}", name, value.dump()));
    }
    // Release 2 kept this key only for games with a hole.
    const bool was_stored = !job.has_former_defaults || rules->goal == Goal::hole;
    techniques.dead_ends = !(was_stored && keys().exact_cards_off.read(job).value_or(false));
    constexpr std::uint64_t nodes_in_release_2 = 2'000'000;
    constexpr std::uint64_t times_at_a_desk = 4;
    const std::uint64_t for_sweep = job.has_former_defaults ? nodes_in_release_2 : usual_nodes(*rules, techniques);
    nodes = node_limit(job, use == Use::desk ? times_at_a_desk * for_sweep : for_sweep);
}

std::uint64_t Setup::usual_nodes(const Rules& rules, const Techniques& techniques) {
    const bool has_exact_keys = has_engine_of_its_own(rules, techniques);
    const Keeping keeping = Schedule::keeping(rules, has_exact_keys);
    if (has_exact_keys || Schedule::is_mostly_won(rules)) return keeping.nodes_within(keeping.at_first);
    // A move that carries any cards costs three times as much as others.
    return rules.move == Movable::any_cards ? 3'000'000 : 10'000'000;
}

bool Setup::skips_dead_ends() const {
    const Techniques allowed = techniques.allowed_by(Traits::of(*rules, 0));
    return allowed.dead_ends || allowed.easier_games;
}

std::optional<std::string> Setup::caveat_on(Shuffle shuffle) const {
    const bool is_in_pysolfc = pysolfc_order(*rules).has_value();
    if (shuffle == Shuffle::pysolfc && !is_in_pysolfc)
        return "PySolFC has no game that is laid out as this one, so these are its decks, but none of its deals.";
    const auto deals_as = [&](const Rules& other, Shuffle by) {
        return std::ranges::equal(dealt(*rules, shuffle, 1).piles, dealt(other, by, 1).piles, {}, &Pile::cards,
                                  &Pile::cards);
    };
    const bool is_free_cell = rules->cells > 0 && rules->cards_in_piles() == deck_size;
    if (shuffle == Shuffle::microsoft && !is_free_cell && !(is_in_pysolfc && deals_as(*rules, Shuffle::pysolfc))) {
        const bool is_klondike = rules->layout == Layout::triangle && rules->piles == 7 && rules->has_waste();
        return fmt::format("The microsoft shuffle gives {}; for PySolFC's numbers, choose the pysolfc shuffle.",
                           is_klondike
                               ? "KPat's deals of Klondike"
                               : "Microsoft's decks, but not the deals of this game in Microsoft's, KPat or PySolFC");
    }
    if (shuffle == Shuffle::solvitaire && game != described_names().front() && changes.empty() &&
        !deals_as(rules_of_preset(game, true), shuffle))
        return "Solvitaire lays this game out in another way, so these are its decks, but not its deals.";
    return std::nullopt;
}

std::uint64_t Setup::nodes_in_memory() const {
    const bool has_exact_keys = has_engine_of_its_own(*rules, techniques);
    const std::uint64_t kept = (memory - std::min(memory / 2, DealSolver::bytes_besides_nodes)) /
                               DealSolver::bytes_per_node(*rules, has_exact_keys);
    return Schedule::keeping(*rules, has_exact_keys).nodes_within(kept);
}

std::uint64_t Setup::memory_for(std::uint64_t budget) const {
    const bool has_exact_keys = has_engine_of_its_own(*rules, techniques);
    const std::uint64_t kept =
        Schedule::keeping(*rules, has_exact_keys).most_after(std::min(budget, DealSolver::most_nodes));
    return kept * DealSolver::bytes_per_node(*rules, has_exact_keys) + DealSolver::bytes_besides_nodes;
}

DealSolver Setup::make_solver(const std::stop_token& stop) const {
    return {searches_for(*rules, techniques), std::min(nodes, nodes_in_memory()), stop};
}

Settings Setup::rule_settings() const {
    Settings settings;
    for (const RuleKey& key : rule_keys()) {
        if (!key.is_optional || key.write(*rules) != key.write(Rules()))
            settings["rules." + key.name] = key.write(*rules);
    }
    return settings;
}

std::string Setup::title() const {
    return changes.empty() ? game : fmt::format("{} with {}", game, fmt::join(changes, ", "));
}

DealReader Setup::deal_reader(Unseen unseen) const {
    return [rules = rules, layout = layout, unseen](const Document& file) {
        std::vector<std::string> deals;
        if (unseen == Unseen::refused) {
            read_positions(
                file, *rules, [&](const Position& position) { deals.push_back(to_text(position)); }, layout);
        } else {
            read_views(
                file, *rules, [&](const View& view, const Place& /*place*/) { deals.push_back(to_text(view)); },
                layout);
        }
        return deals;
    };
}

View Setup::view_of(const Deal& deal) const {
    if (deal.seed) return {dealt(*rules, deal.shuffle, *deal.seed), {}};
    View view(Position(*rules), {});
    read_views({"the deal", deal.cards}, *rules, [&](const View& read, const Place& /*place*/) { view = read; });
    return view;
}

Position Setup::position_of(const Deal& deal) const {
    // A sweep makes millions, and a seed needs no view.
    return deal.seed ? dealt(*rules, deal.shuffle, *deal.seed) : view_of(deal).table();
}

Deal Setup::deal_in(const Job& job, const std::optional<Document>& file, Unseen unseen) const {
    const Field* seed = deal_keys().seed.field(job);
    const Field* cards = keys().cards.field(job);
    if (seed != nullptr && (file || cards != nullptr)) seed->refuse("give a seed or a position, not both");
    if (cards != nullptr && file) cards->refuse("give a file or cards, not both");
    if (const auto deal = choose_deal(job, file, cards != nullptr, deal_reader(unseen), usual_shuffle)) {
        if (const auto caveat = deal->seed ? caveat_on(deal->shuffle) : std::nullopt) job.remarks.add({game}, *caveat);
        return *deal;
    }
    if (cards == nullptr) throw InputError("there is no deal: give a FILE or --seed");
    const std::vector<std::string> deals = deal_reader(unseen)(
        {cards->place().text() + ": position.cards", plain_text(cards->typed("\n")), {}, job.remarks});
    if (deals.size() != 1) cards->refuse("give one position");
    return {.cards = deals.front()};
}

}  // namespace patience::described
