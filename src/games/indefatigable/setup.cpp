#include "games/indefatigable/setup.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/text.hpp"
#include "games/indefatigable/text/position_text.hpp"
#include "games/tabletop/row_text.hpp"

namespace patience::indefatigable {
namespace {

constexpr std::uint64_t default_nodes = 1'000'000;
constexpr std::uint64_t memory_besides_search = 4 << 20;

/// A list with a pile in each item, or text as in a file of deals.
std::string deal_written_in(const Field& field, const Rules& rules, const tabletop::Layout& layout,
                            const Remarks& remarks) {
    if (field.items().size() > 1) {
        if (layout != tabletop::Layout()) field.refuse("a list of piles has one layout; leave out --layout");
        tabletop::Table table{field.place()};
        for (const Field& pile : field.items())
            table.piles.push_back({pile.place(), pile.parse_with(tabletop::parse_pile)});
        return to_text(position_on(table, rules));
    }
    const std::vector<std::string> deals = read_deals({field.place().text(), field.text(), {}, remarks}, rules, layout);
    if (deals.size() != 1) field.refuse(fmt::format("give the {} piles of one position", pile_count));
    return deals.front();
}

}  // namespace

const std::vector<std::string>& preset_names() {
    static const std::vector<std::string> names{"indefatigable", "royal-family", "delta-star"};
    return names;
}

const std::vector<std::string>& method_names() {
    static const std::vector<std::string> names{"omniscient", "greedy-redeal"};
    return names;
}

Setup::Setup(const Job& job)
    : nodes(node_limit(job, default_nodes)),
      memory(memory_limit(job)),
      layout(tabletop::keys().layout.read(job).value_or(tabletop::Layout())) {
    constexpr std::array presets{indefatigable_rules, royal_family_rules, delta_star_rules};
    const std::size_t preset = common_keys().game.required_field(job).choice(preset_names());
    game = preset_names()[preset];
    rules = presets[preset];
    rules.redeals = keys().redeals.read(job).value_or(rules.redeals);
    rules.build = keys().build.read(job).value_or(rules.build);
    if (const Field* field = common_keys().solver.field(job))
        method = static_cast<Method>(field->choice(method_names()));
}

DealSolver Setup::make_solver(const std::stop_token& stop) const {
    return {method, std::min(nodes, nodes_in_memory()), stop};
}

std::uint64_t Setup::nodes_in_memory() const {
    return (memory - std::min(memory / 2, memory_besides_search)) / DealSolver::bytes_per_node;
}

std::uint64_t Setup::memory_needed() const {
    // The search that checks a loss prunes less, so it keeps the default's room under a lower limit too.
    return std::clamp(nodes, default_nodes, DealSolver::most_nodes) * DealSolver::bytes_per_node +
           memory_besides_search;
}

Settings Setup::rule_settings() const {
    Settings settings;
    keys().redeals.write(settings, rules.redeals);
    keys().build.write(settings, rules.build);
    return settings;
}

Position Setup::position_of(const Deal& deal) const {
    if (deal.seed) return {rules, shuffled_deck(deal.shuffle, *deal.seed), deal.shuffle};
    Piles piles;
    for (const std::string_view pile : split(deal.cards, '/')) piles.push_back(parse_cards(pile));
    return {rules, piles};
}

ShownDeal Setup::shown(const Deal& deal) const {
    return {game, keys().arrange(rule_settings())["rules"], deal, position_of(deal)};
}

Deal Setup::deal_in(const Job& job, const std::optional<Document>& file) const {
    const Field* seed = deal_keys().seed.field(job);
    const Field* piles = keys().piles.field(job);
    if (seed != nullptr && (file || piles != nullptr)) seed->refuse("give a seed or a position, not both");
    if (piles != nullptr && file) piles->refuse("give a file or piles, not both");
    if (const auto deal = choose_deal(job, file, piles != nullptr, deal_reader())) return *deal;
    if (piles == nullptr) throw InputError("there is no deal to solve: give a FILE, --seed or --piles");
    return {.cards = deal_written_in(*piles, rules, layout, job.remarks)};
}

DealReader Setup::deal_reader() const {
    return [rules = rules, layout = layout](const Document& file) { return read_deals(file, rules, layout); };
}

}  // namespace patience::indefatigable
