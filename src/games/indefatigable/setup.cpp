#include "games/indefatigable/setup.hpp"

#include <algorithm>
#include <array>

#include "games/indefatigable/deal_file.hpp"

namespace patience::indefatigable {
namespace {

constexpr std::uint64_t default_nodes = 1'000'000;
constexpr std::uint64_t memory_besides_search = 4 << 20;

}  // namespace

const std::vector<std::string>& preset_names() {
    static const std::vector<std::string> names{"indefatigable", "royal-family", "delta-star"};
    return names;
}

const std::vector<std::string>& method_names() {
    static const std::vector<std::string> names{"omniscient", "greedy-redeal"};
    return names;
}

Setup::Setup(const Job& job) : nodes(node_limit(job, default_nodes)), memory(memory_limit(job)) {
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
    return {method, std::min(nodes, memory_for_search() / DealSolver::bytes_per_node), stop};
}

std::uint64_t Setup::memory_needed() const {
    // The search that checks a loss prunes less, so it keeps the default's room under a lower limit too.
    return std::clamp(nodes, default_nodes, DealSolver::most_nodes) * DealSolver::bytes_per_node +
           memory_besides_search;
}

std::uint64_t Setup::memory_for_search() const {
    const std::uint64_t total = std::min(memory, memory_needed());
    return total - std::min(total / 2, memory_besides_search);
}

Settings Setup::rule_settings() const {
    Settings settings;
    keys().redeals.write(settings, rules.redeals);
    keys().build.write(settings, rules.build);
    return settings;
}

ShownDeal Setup::shown(const Deal& deal) const {
    return {game, keys().arrange(rule_settings())["rules"], deal, position_of(deal, rules)};
}

DealReader Setup::deal_reader() const {
    return [rules = rules](const Document& file) { return read_deals(file, rules); };
}

}  // namespace patience::indefatigable
