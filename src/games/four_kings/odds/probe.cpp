#include "games/four_kings/odds/probe.hpp"

#include "games/four_kings/odds/claim_search.hpp"

namespace patience::four_kings {

ProbeResult answer_probe(Expectimax& solver, const Position& root, const Probe& probe) {
    constexpr std::uint64_t nodes_of_setting_up = 4;
    constexpr std::uint64_t nodes_of_claim = 2000;

    const Position position = position_after(root, probe.moves);
    ProbeResult result{probe.ticket, odds::Layout(position).start().key,
                       static_cast<std::uint64_t>(position.residue_size())};
    if (position.residue_size() > odds::largest_searched_residue) {
        const std::optional<Claim> claim = find_claim(position, ClaimEffort::glance, ClaimStart::turn_at_once);
        if (claim) result.loss = odds::LossRange{0, 0};
        result.is_too_big = !claim;
        result.nodes = nodes_of_claim;
        return result;
    }

    const std::uint64_t nodes_before = solver.nodes();
    const odds::LossRange loss = solver.loss_on_turning(position, {.enough = probe.enough,
                                                                   .nodes = probe.nodes,
                                                                   .hard_facts = &result.facts,
                                                                   .hard_nodes = probe.hard_nodes,
                                                                   .slack = probe.slack});
    result.loss = loss;
    result.is_too_big = !loss.answers(probe.enough, probe.slack);
    result.nodes = solver.nodes() - nodes_before + nodes_of_setting_up;
    return result;
}

}  // namespace patience::four_kings
