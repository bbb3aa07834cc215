#include "games/described/losses.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"
#include "games/described/rules/witness.hpp"
#include "games/described/text/blocking_words.hpp"

namespace patience::described {
namespace {

using Result = check::Finding::Result;

bool is_real_win(const Position& position, const Outcome& outcome) {
    return outcome.verdict == Verdict::won && replay_witness(position, encode_witness(outcome.line));
}

std::string game_of_proof(const Position& position, const Proof& proof) {
    if (proof.kind == Proof::Kind::real_game) return "the real game";
    std::vector<std::string> changes{"runs move freely"};
    if (const auto in_hand = std::ssize(position.stock) + std::ssize(position.waste) - proof.stock_in_order;
        in_hand > 0)
        changes.push_back(fmt::format("the last {} of the stock can be had at any time", counted(in_hand, "card")));
    if (proof.heights_are_free) changes.emplace_back("cards go to and from the foundations for nothing");
    if (proof.need_no_room.any())
        changes.push_back(counted(proof.need_no_room.count(), "card") + " can move with nowhere to go");
    return fmt::format("an easier game ({})", fmt::join(changes, "; "));
}

}  // namespace

Proof Losses::best_proof(const Position& position, const Proof& of_solver) {
    if (const std::optional<Proof> blocking = prover_.blocking_set(position)) return *blocking;
    if (position.rules->foundations_by == Suiting::same_suit || !of_solver.lemmas.has(Lemma::suitless_cards))
        return of_solver;
    // Where foundations mix suits, the prover sees some dead ends only if it has every suit.
    constexpr std::uint64_t memory_of_short_try = 4 << 20;
    Proof with_suits = of_solver;
    with_suits.suited.fill(rank_count);
    return prover_.check(position, with_suits, memory_of_short_try).result == Result::proved ? with_suits : of_solver;
}

Outcome Losses::solve(const Position& position, std::uint64_t nodes, std::uint64_t memory) const {
    Setup setup = setup_;
    setup.techniques = {};
    setup.nodes = nodes;
    setup.memory = memory;
    return setup.make_solver(stop_).solve(position);
}

Losses::Checked Losses::check(const Position& position, std::optional<Proof> proof, std::uint64_t memory,
                              const OnProgress& on_progress) {
    const check::Finding won{Result::refuted, "solving it again gives won"};
    const std::uint64_t nodes = std::max(setup_.nodes, Setup::usual_nodes(*position.rules, {}));
    if (!proof) proof = prover_.blocking_set(position);
    const bool is_doubted = proof.has_value();
    if (!proof) {
        const Outcome outcome = solve(position, nodes, memory);
        if (outcome.verdict != Verdict::lost)
            return {{}, is_real_win(position, outcome) ? won : check::Finding{Result::unfinished}};
        proof = outcome.proof;
    }
    // The prover is slow to come upon a win, so if it takes long the solver has a short try at one.
    constexpr std::uint64_t positions_before_doubting = 1 << 19;
    constexpr std::uint64_t nodes_of_short_try = 100'000;
    check::Finding finding = prover_.check(position, *proof, memory - memory / 8, [&](std::uint64_t positions) {
        if (on_progress) on_progress({"position", positions, positions});
        if (is_doubted && positions == positions_before_doubting &&
            is_real_win(position, solve(position, nodes_of_short_try, memory / 8)))
            throw check::Refuted{"the deal can be won"};
    });
    if (finding.result == Result::refuted) finding.cause.insert(0, "its proof is false: ");
    if (finding.result == Result::unfinished && is_doubted && is_real_win(position, solve(position, nodes, memory)))
        finding = won;
    return {proof, finding};
}

Views views_of_proof(const Position& position, const Losses::Checked& checked) {
    const check::Finding& finding = checked.finding;
    if (finding.result == Result::refuted) throw Failure("this deal is said to be lost, but " + finding.cause);
    if (!checked.proof)
        return {{{"proof", nullptr}}, "Proof: none was stored, and none was found within the limits.\n"};
    const Proof& proof = *checked.proof;
    const bool is_proved = finding.result == Result::proved;
    Json json{{"kind", proof_kind_names()[static_cast<std::size_t>(proof.kind)]},
              {"lemmas", finding.lemmas.names()},
              {"positions", json_count(finding.positions)},
              {"checked", is_proved}};
    std::string text;
    if (proof.kind == Proof::Kind::blocking_set) {
        const Blocking blocking = blocking_set_in_words(position);
        json.update({{"reason", blocking.words}, {"cards", blocking.cards}});
        text = "Proof: a blocking set. " + blocking.words;
    } else {
        text = fmt::format(
            fmt::runtime(is_proved
                             ? "Proof: the prover went through all of {}, in {}, and met no win."
                             : "Proof: NOT checked. The prover began on {}, and ran out of limits.memory after {}."),
            game_of_proof(position, proof), counted(finding.positions, "position"));
        if (finding.lemmas != Lemmas()) text += fmt::format(" Lemmas: {}.", fmt::join(finding.lemmas.names(), ", "));
    }
    return {{{"proof", json}}, wrapped(text)};
}

}  // namespace patience::described
