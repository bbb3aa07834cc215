#include "games/described/sweep.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "games/described/answer.hpp"
#include "games/described/deals.hpp"
#include "games/described/losses.hpp"
#include "games/described/rules/witness.hpp"
#include "games/described/text/position_text.hpp"

namespace patience::described {

namespace {

constexpr int solver_version = 7;

/// Version 2 sent a card off as safe although it could still carry away a card that would be dealt onto it.
int oldest_sound_version(const Rules& rules) {
    const bool had_safe_moves = rules.goal == Goal::foundations && rules.decks == 1 && rules.deals_over_spaces;
    return had_safe_moves && rules.deals_to_piles() && rules.move == Movable::any_cards ? 3 : 2;
}

struct DescribedSolver : SweepPart<Solver, Deals> {
    using SweepPart::SweepPart;

    Rows solve(std::span<const std::uint64_t> ids) override {
        Rows rows(1);
        for (const std::uint64_t id : ids) {
            throw_if_stopped(stop_);
            const Position position = question_.position(id);
            if (!solver_) solver_.emplace(question_.setup.make_solver(stop_));
            const Outcome outcome = solver_->solve(position);
            if (outcome.nodes > nodes_worth_freeing) solver_.reset();
            Rows::WitnessRef evidence = Rows::no_witness;
            if (outcome.verdict == Verdict::won) evidence = rows.add_witness(encode_witness(outcome.line));
            if (outcome.verdict == Verdict::lost)
                evidence = rows.add_witness(encode_proof(losses_.best_proof(position, outcome.proof)));
            rows.add(id, outcome.verdict, outcome.nodes, evidence, {static_cast<std::uint8_t>(outcome.cards_off)});
        }
        return rows;
    }

private:
    /// The prover of `verify` needs that memory.
    static constexpr std::uint64_t nodes_worth_freeing = 200'000;

    std::optional<DealSolver> solver_;
    Losses losses_{question_.setup, stop_};
};

struct DescribedChecker : SweepPart<Checker, Deals> {
    using SweepPart::SweepPart;

    std::vector<Fault> replay(const Rows& rows) override { return question_.replay(rows); }

    std::vector<Verdict> prove_again(std::span<const std::uint64_t> ids, std::uint64_t memory) override {
        std::vector<Verdict> verdicts;
        for (const std::uint64_t id : ids) verdicts.push_back(check_proof(id, {}, memory).verdict);
        return verdicts;
    }

    ProofCheck check_proof(std::uint64_t id, std::optional<ByteView> stored, std::uint64_t memory) override {
        std::optional<Proof> proof;
        try {
            if (stored) proof = decode_proof(*stored);
        } catch (const Failure& failure) {
            return {Verdict::won, fmt::format("its proof is damaged: {}", failure.what())};
        }
        using enum check::Finding::Result;
        const check::Finding finding = losses_.check(question_.position(id), proof, memory).finding;
        return {finding.result == proved    ? Verdict::lost
                : finding.result == refuted ? Verdict::won
                                            : Verdict::unknown,
                finding.cause};
    }

private:
    Losses losses_{question_.setup, stop_};
};

struct DescribedPresenter : SweepPart<Presenter, Deals> {
    using SweepPart::SweepPart;

    std::string line(std::uint64_t id) const override { return to_text(question_.position(id)); }

    Views show(std::uint64_t id, std::optional<ByteView> witness) const override { return question_.show(id, witness); }

    Views explain_loss(std::uint64_t id, std::optional<ByteView> stored) const override {
        const Position position = question_.position(id);
        const std::optional<Proof> proof = stored ? std::optional(decode_proof(*stored)) : std::nullopt;
        return views_of_proof(position, Losses(question_.setup, {}).check(position, proof, question_.setup.memory));
    }
};

std::vector<std::string> notes_on(const Deals& deals) {
    const Setup& setup = deals.setup;
    std::vector<std::string> notes = deals.notes();
    if (const std::string note = foresight_note(*setup.rules); !note.empty()) notes.push_back(note);
    if (setup.skips_dead_ends())
        notes.emplace_back(
            "The cards_off of a loss is the most that the search saw; output.exact_cards_off proves the most that is "
            "possible.");
    return notes;
}

/// What a deal costs is not known from its rules. Slow chunks are shared and saved in slices, but `verify` takes them
/// whole, and only at the end of one can a precision be found to be out of reach.
std::uint64_t deals_per_chunk(const Units& deals) {
    return std::clamp<std::uint64_t>(deals.count() / 8192, 32, deals.precision() ? 256 : 4096);
}

constexpr std::uint64_t first_budget_for_precision = 250'000;
constexpr std::uint64_t growth_of_budget = 4;

/// The largest budget that `seeds.precision` may raise the setup's to; nothing if that is to stay as it is.
std::optional<std::uint64_t> most_nodes_of(const Job& job, Setup& setup) {
    const Field* given = budget_keys().most_nodes.field(job);
    const bool has_budget = common_keys().nodes.field(job) != nullptr || job.has_former_defaults;
    if (deal_keys().precision.field(job) == nullptr) {
        if (given != nullptr) given->refuse("it needs seeds.precision; without that, set limits.nodes");
        return std::nullopt;
    }
    if (has_budget && given == nullptr) return std::nullopt;
    const std::uint64_t usual = growth_of_budget * Setup::usual_nodes(*setup.rules, setup.techniques);
    const std::uint64_t wanted = budget_keys().most_nodes.read(job).value_or(std::min(usual, setup.nodes_in_memory()));
    const std::uint64_t most = nodes_that_fit(job, wanted, setup.nodes_in_memory(), setup.memory_for(wanted));
    if (!has_budget) setup.nodes = std::min(first_budget_for_precision, most);
    return most;
}

}  // namespace

Workload read_sweep(const Job& job) {
    Setup setup(job, Setup::Use::sweep);
    const std::optional<std::uint64_t> most_nodes = most_nodes_of(job, setup);
    if (setup.memory_needed() > setup.memory)
        setup.nodes = nodes_that_fit(job, setup.nodes, setup.nodes_in_memory(), setup.memory_needed());
    if (const Field* player = job.find("player")) player->refuse("it needs solver = \"player\"");
    const Deals deals(job, setup);

    Settings settings = deals.settings();
    common_keys().nodes.write(settings, setup.nodes);
    if (most_nodes) budget_keys().most_nodes.write(settings, std::max(*most_nodes, setup.nodes));
    if (setup.rules->goal == Goal::hole || !setup.techniques.dead_ends)
        keys().exact_cards_off.write(settings, !setup.techniques.dead_ends);
    Sweep sweep{deals.units,
                {deals.cards_off()},
                deals_per_chunk(*deals.units),
                setup.memory_needed(),
                maker_of<DescribedSolver>(deals),
                maker_of<DescribedChecker>(deals),
                maker_of<DescribedPresenter>(deals)};
    sweep.has_proofs = true;
    if (most_nodes > setup.nodes) sweep.next_budget = std::min(growth_of_budget * setup.nodes, most_nodes.value_or(0));
    return {settings, solver_version, notes_on(deals), sweep, setup.changes, oldest_sound_version(*setup.rules)};
}

}  // namespace patience::described
