#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>

#include "core/budget.hpp"
#include "core/verdict.hpp"

namespace CaDiCaL {
class Solver;
}

namespace patience::four_kings {

/// A variable, or minus one for its negation.
using Literal = int;

/// A formula in conjunctive normal form, solved by CaDiCaL under a budget of nodes.
class Formula {
public:
    static constexpr Literal yes = 1;
    static constexpr Literal no = -yes;
    /// A conflict takes about as long as this many nodes of the other searches.
    static constexpr std::uint64_t nodes_per_conflict = 256;

    Formula();
    ~Formula();

    Literal variable() { return ++variables_; }
    void require_any(std::span<const Literal> literals);
    void require_any(std::initializer_list<Literal> literals) { require_any({literals.begin(), literals.end()}); }
    void require_one(std::span<const Literal> literals);

    /// Won if it can be satisfied.
    Verdict solve(Budget& budget);
    /// Only after a win.
    bool is_true(Literal literal) const;

private:
    std::unique_ptr<CaDiCaL::Solver> solver_;
    Literal variables_ = yes;
};

/// The SAT solver and its version, each of which searches in its own way.
std::string sat_library();

}  // namespace patience::four_kings
