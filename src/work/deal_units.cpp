#include "work/deal_units.hpp"

#include <fmt/format.h>

#include "core/hash.hpp"
#include "core/text.hpp"

namespace patience {
namespace {

std::string deals_fingerprint(const DealList& deals) {
    std::uint64_t hash = fingerprint_of("");
    deals.for_each([&](std::string_view deal) { hash = fingerprint_of("\n", fingerprint_of(deal, hash)); });
    return fmt::format("{:016x}", hash);
}

DealList deals_of(const Job& job, const DealReader& read_deals) {
    if (job.stored_deals) return *job.stored_deals;
    const Field& file = deal_keys().file.required_field(job);
    const std::filesystem::path path = job.path_in(file);
    std::error_code ignored;
    if (path != "-" && !std::filesystem::exists(path, ignored)) file.refuse("there is no file " + path.string());
    DealList deals = read_deal_file(path, read_deals, job.remarks, memory_limit(job));
    if (deals.empty()) file.refuse((path == "-" ? "standard input" : path.string()) + " holds no deal");
    return deals;
}

/// The job's shuffle, which must have the seeds that `seeds` gives, up to `last`.
Shuffle shuffle_of(const Job& job, Shuffle usual, const KeyEntry& seeds, Seed last) {
    const Shuffle shuffle = deal_keys().shuffle.read(job).value_or(usual);
    const bool has_prefix = last >= microsoft_prefix;
    if (has_prefix && shuffle != Shuffle::pysolfc)
        seeds.field(job)->refuse("that is PySolFC's way to write a number: add --shuffle pysolfc");
    const Shuffle generator = has_prefix ? Shuffle::microsoft : shuffle;
    if (last % microsoft_prefix <= last_seed_of(generator)) return shuffle;
    seeds.field(job)->refuse(fmt::format("the seeds of the {} shuffle end at {}{}", name_of(generator),
                                         last_seed_of(generator),
                                         generator == shuffle && last <= last_seed_of(Shuffle::pysolfc)
                                             ? "; for a number from PySolFC, choose the pysolfc shuffle"
                                             : ""));
}

/// A number that comes from another program means another deal here, and nothing else would show that.
void tell_whose_numbers(const Job& job, Shuffle shuffle) {
    if (deal_keys().shuffle.field(job) != nullptr) return;
    std::vector<std::string> others = shuffle_names();
    std::erase(others, name_of(shuffle));
    job.remarks.add({deal_keys().seed.flag},
                    fmt::format("this is the {} shuffle's numbering. For another program's number, give --shuffle: {}",
                                name_of(shuffle), fmt::join(others, ", ")));
}

Deal deal_of_file(const Job& job, const Document& file, const DealReader& read_deals) {
    const std::vector<std::string> deals = read_deals(file);
    if (deals.empty()) throw InputError({file.origin}, "it holds no deal");
    if (const Field* choice = deal_keys().deal.field(job)) {
        const std::uint64_t number = choice->integer(0, deals.size() - 1);
        return {.cards = deals[number], .number = number};
    }
    if (deals.size() == 1) return {.cards = deals.front()};
    throw InputError({file.origin}, fmt::format("it holds {}: choose one with --deal, from 0, or solve them all with "
                                                "'patience run' and [deals]",
                                                counted(deals.size(), "deal")));
}

/// Enough for a thousandth of a percent, and few enough for JSON to hold as a number.
constexpr std::uint64_t most_seeds_for_precision = 1'000'000'000'000;

constexpr const char* one_source = "a job takes [seeds] or [deals], not both";

}  // namespace

const DealKeys& deal_keys() {
    static const DealKeys keys;
    return keys;
}

const BudgetKeys& budget_keys() {
    static const BudgetKeys keys;
    return keys;
}

Json Deal::origin_json() const {
    if (!seed) return number ? Json{{"deal", *number}} : Json::object();
    return {{"seed", *seed >> 64 == 0 ? json_count(static_cast<std::uint64_t>(*seed)) : Json(seed_text(*seed))},
            {"shuffle", name_of(shuffle)}};
}

std::string Deal::heading() const {
    if (!seed) return number ? fmt::format(", deal {}", *number) : "";
    return fmt::format(", seed {} of the {} shuffle", seed_text(*seed), name_of(shuffle));
}

std::optional<Deal> choose_deal(const Job& job, std::optional<Document> file, bool has_own_cards,
                                const DealReader& read_deals, Shuffle usual) {
    const DealKeys& keys = deal_keys();
    const std::optional<Seed> seed = keys.seed.read(job);
    if (const Field* path = keys.file.field(job); path != nullptr && !file && !seed && !has_own_cards) {
        if (keys.range.field(job) != nullptr) path->refuse(one_source);
        file = read_document(job.path_in(*path), job.remarks);
    }
    if (file) return deal_of_file(job, *file, read_deals);
    if (const Field* deal = keys.deal.field(job))
        deal->refuse("it needs a file of deals; for a shuffled deal, give --seed");
    if (seed) {
        const Shuffle shuffle = shuffle_of(job, usual, keys.seed, *seed);
        tell_whose_numbers(job, shuffle);
        return Deal{seed, shuffle};
    }
    const std::optional<IdSet> seeds = has_own_cards ? std::nullopt : keys.range.read(job);
    if (!seeds) return std::nullopt;
    if (seeds->size() > 1)
        keys.range.field(job)->refuse("choose one seed with --seed, or solve them all with 'patience run'");
    const std::uint64_t only = seeds->ranges().front().first;
    return Deal{only, shuffle_of(job, usual, keys.range, only)};
}

DealUnits::DealUnits(const Job& job, const DealReader& read_deals, Shuffle usual) : shuffle_(usual) {
    const Field* deals = job.find("deals");
    if (deals == nullptr) {
        precision_ = deal_keys().precision.read(job);
        const Seed last =
            std::min<Seed>(last_seed_of(deal_keys().shuffle.read(job).value_or(usual)), most_seeds_for_precision);
        const bool takes_any = precision_ && deal_keys().range.field(job) == nullptr;
        ids_ = takes_any ? IdSet({1, static_cast<std::uint64_t>(last)}) : deal_keys().range.require(job);
        shuffle_ = shuffle_of(job, usual, deal_keys().range, ids_.ranges().back().last);
        at_least_ = precision_ ? deal_keys().at_least.read(job).value_or(0) : 0;
        return;
    }
    if (job.find("seeds") != nullptr) deals->refuse(one_source);
    deals_ = deals_of(job, read_deals);
    const std::optional<std::string> fingerprint = deal_keys().fingerprint.read(job);
    if (deals_.empty() || (fingerprint && *fingerprint != deals_fingerprint(deals_))) {
        deals->refuse("these are not the deals that the job was written for");
    }
    ids_ = IdSet({0, deals_.size() - 1});
}

void DealUnits::write(Settings& settings) const {
    if (!from_seeds()) return deal_keys().fingerprint.write(settings, deals_fingerprint(deals_));
    deal_keys().range.write(settings, ids_);
    deal_keys().shuffle.write(settings, shuffle_);
    if (precision_) deal_keys().precision.write(settings, *precision_);
    if (at_least_ > 0) deal_keys().at_least.write(settings, at_least_);
}

}  // namespace patience
