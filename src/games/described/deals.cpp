#include "games/described/deals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "games/described/answer.hpp"
#include "games/described/rules/witness.hpp"
#include "games/described/text/lines.hpp"

namespace patience::described {

Deals::Deals(const Job& job, const Setup& of_job) : setup(of_job) {
    if (const Field* position = job.find("position"))
        position->refuse("'run' takes [seeds] or [deals]; for one position, use 'patience solve'");
    units = std::make_shared<DealUnits>(job, setup.deal_reader(), setup.usual_shuffle);
}

Settings Deals::settings() const {
    Settings settings = setup.rule_settings();
    units->write(settings);
    return settings;
}

std::vector<std::string> Deals::notes() const {
    std::vector<std::string> notes;
    if (const auto caveat = units->from_seeds() ? setup.caveat_on(units->shuffle()) : std::nullopt)
        notes.push_back(*caveat);
    if (!setup.changes.empty())
        notes.push_back(
            fmt::format("The rules are those of {}, but with {}.", setup.game, fmt::join(setup.changes, ", ")));
    return notes;
}

Column Deals::cards_off() const {
    const auto cards = static_cast<std::uint8_t>(setup.rules->cards());
    return {"cards_off", cards, {cards, cards}, {0, cards - 1U}};
}

std::vector<Fault> Deals::replay(const Rows& rows) const {
    std::vector<Fault> faults;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows.verdict[row] != Verdict::won) continue;
        const std::optional<ByteView> witness = rows.witness_of(row);
        if (!witness || !replay_witness(position(rows.id[row]), *witness))
            faults.push_back({rows.id[row], witness ? "its witness does not win" : "it has no witness"});
    }
    return faults;
}

Views Deals::show(std::uint64_t id, std::optional<ByteView> witness) const {
    Answer answer{setup, units->deal(id), position(id)};
    if (witness) {
        const auto moves = replay_witness(answer.position, *witness);
        if (!moves) throw Failure("the winning line does not replay");
        answer.line = written_line(answer.position, *moves, tabletop::Notation::cards);
    }
    return views_of(answer);
}

}  // namespace patience::described
