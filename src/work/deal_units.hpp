#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/id_set.hpp"
#include "core/shuffle.hpp"
#include "job/keys.hpp"
#include "work/deal_file.hpp"
#include "work/sweep.hpp"

namespace patience {

/// The keys of a game that is dealt from seeds or from a file.
struct DealKeys : KeyTable {
    Key<IdSet> range{
        this, "seeds.range", id_ranges(), {.example = R"("0-999" under [seeds], or file = "deals.txt" under [deals])"}};
    Key<Seed> seed{this, "desk.seed", parsed<Seed>(parse_seed),
                   with_flag("--seed", "the deal that this seed gives").in({"solve", "play"})};
    Key<Shuffle> shuffle{
        this, "seeds.shuffle", one_of<Shuffle>(shuffle_names()),
        with_flag("--shuffle", "politaire, splitmix-v1, solvitaire, microsoft or pysolfc").in({"solve", "play"})};
    Key<double> precision{this, "seeds.precision", percentage()};
    Key<std::uint64_t> at_least{this, "seeds.at_least", whole_number()};
    Key<std::string> fingerprint{this, "deals.fingerprint", any_text()};
    Key<std::string> file{this, "deals.file", any_text(), {.example = "\"deals.txt\"", .changes_answers = false}};
    Key<Json> deal{this, "desk.deal", in_context(),
                   with_flag("--deal", "which of a file's deals, from 0").in({"solve", "play"})};
};

const DealKeys& deal_keys();

/// For a game whose budget `seeds.precision` may raise.
struct BudgetKeys : KeyTable {
    Key<std::uint64_t> most_nodes{this, "limits.most_nodes", whole_number<std::uint64_t>(1)};
};

const BudgetKeys& budget_keys();

/// One deal, and where it came from.
struct Deal {
    std::optional<Seed> seed{};
    Shuffle shuffle{};
    std::string cards{};                    ///< Without a seed: as the DealReader gave it.
    std::optional<std::uint64_t> number{};  ///< In its file, if it was chosen by that.

    /// Where it came from. The heading follows the game's name: ", seed 7 of the politaire shuffle", or ", deal 3".
    Json origin_json() const;
    std::string heading() const;
};

/// The deal that `solve` or `play` is asked about: that of `file` or of --seed; or else, unless the command
/// `has_own_cards`, the one of the job's `[deals]` or `[seeds]`.
std::optional<Deal> choose_deal(const Job& job, std::optional<Document> file, bool has_own_cards,
                                const DealReader& read_deals, Shuffle usual = Shuffle::politaire);

/// `[seeds]` or `[deals]`.
class DealUnits : public Units {
public:
    /// Refuses a job that has both tables, or neither.
    DealUnits(const Job& job, const DealReader& read_deals, Shuffle usual = Shuffle::politaire);

    std::string name() const override { return from_seeds() ? "seed" : "deal"; }
    std::uint64_t count() const override { return ids_.size(); }
    std::vector<std::uint64_t> ids(std::uint64_t first, std::uint64_t count) const override {
        return ids_.slice(first, count);
    }
    bool is_sample() const override { return from_seeds() && !ids_.looks_picked(); }
    std::optional<double> precision() const override { return precision_; }
    std::uint64_t fewest_for_precision() const override { return at_least_; }
    std::string range_key() const override { return from_seeds() ? deal_keys().range.name : ""; }
    DealList deals() const override { return deals_; }

    /// If so, an id is a seed for `shuffle()`; if not, an index into `deals()`.
    bool from_seeds() const { return deals_.empty(); }
    Shuffle shuffle() const { return shuffle_; }
    Deal deal(std::uint64_t id) const { return from_seeds() ? Deal{id, shuffle_} : Deal{{}, {}, deals_[id], id}; }
    void write(Settings& settings) const;

private:
    IdSet ids_;
    Shuffle shuffle_;
    std::optional<double> precision_;
    std::uint64_t at_least_ = 0;
    DealList deals_;
};

}  // namespace patience
