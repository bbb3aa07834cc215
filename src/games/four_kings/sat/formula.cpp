#include "games/four_kings/sat/formula.hpp"

#include <algorithm>
#include <cadical.hpp>
#include <climits>

namespace patience::four_kings {
namespace {

/// Counts conflicts by the clauses learnt, and passes a request to stop on.
class SolverWatch : public CaDiCaL::Learner, public CaDiCaL::Terminator {
public:
    explicit SolverWatch(const std::stop_token& stop) : stop_(stop) {}

    bool learning(int /*size*/) override {
        ++conflicts;
        return false;
    }
    void learn(int /*literal*/) override {}
    bool terminate() override { return stop_.stop_requested(); }

    std::uint64_t conflicts = 0;

private:
    const std::stop_token& stop_;
};

}  // namespace

Formula::Formula() : solver_(std::make_unique<CaDiCaL::Solver>()) {
    // These formulas take some thousands of conflicts, too few to repay any simplifying.
    solver_->configure("plain");
    for (const char* option : {"chrono", "walk", "lucky", "stabilize"}) solver_->set(option, 0);
    // A restart is dear, as it takes some thousands of propagations to get back.
    constexpr int conflicts_between_restarts = 50;
    solver_->set("restartint", conflicts_between_restarts);
    solver_->set("quiet", 1);
    solver_->add(yes);
    solver_->add(0);
}

Formula::~Formula() = default;

void Formula::require_any(std::span<const Literal> literals) {
    if (std::ranges::find(literals, yes) != literals.end()) return;
    for (const Literal literal : literals) {
        if (literal != no) solver_->add(literal);
    }
    solver_->add(0);
}

void Formula::require_one(std::span<const Literal> literals) {
    require_any(literals);
    for (std::size_t second = 1; second < literals.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first) require_any({-literals[first], -literals[second]});
    }
}

Verdict Formula::solve(Budget& budget) {
    constexpr int satisfiable = 10;
    constexpr int unsatisfiable = 20;
    SolverWatch watch(budget.stop());

#ifdef CADICAL_MAJOR  // From version 2.2 on.
    solver_->resize(variables_);
#else
    solver_->reserve(variables_);
#endif
    solver_->connect_learner(&watch);
    solver_->connect_terminator(&watch);
    solver_->limit("conflicts", static_cast<int>(std::min<std::uint64_t>(budget.left() / nodes_per_conflict, INT_MAX)));
    const int outcome = solver_->solve();
    solver_->disconnect_learner();
    solver_->disconnect_terminator();
    throw_if_stopped(budget.stop());
    const bool is_decided = outcome == satisfiable || outcome == unsatisfiable;
    budget.charge(is_decided ? watch.conflicts * nodes_per_conflict : budget.left());
    if (!is_decided) return Verdict::unknown;
    return outcome == satisfiable ? Verdict::won : Verdict::lost;
}

bool Formula::is_true(Literal literal) const {
    return (solver_->val(std::abs(literal)) > 0) == (literal > 0);
}

std::string sat_library() {
    return std::string("CaDiCaL ") + CaDiCaL::Solver::version();
}

}  // namespace patience::four_kings
