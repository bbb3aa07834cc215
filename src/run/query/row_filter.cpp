#include "run/query/row_filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/numbers.hpp"
#include "core/text.hpp"

namespace patience::run {
namespace {

/// A group's cards are packed into its key, the first card highest, so that keys sort as the cards do.
constexpr std::size_t bits_per_rank = 4;
constexpr std::size_t most_cards_in_a_key = 64 / bits_per_rank;

std::uint64_t pack_ranks(std::span<const Rank> ranks) {
    std::uint64_t key = 0;
    for (const Rank rank : ranks) key = key << bits_per_rank | value_of(rank);
    return key;
}

std::vector<Rank> unpack_ranks(std::uint64_t key) {
    std::vector<Rank> ranks;
    for (; key != 0; key >>= bits_per_rank) ranks.insert(ranks.begin(), rank_of_value(key % (1U << bits_per_rank)));
    return ranks;
}

std::size_t index_among(const std::vector<std::string>& names, std::string_view typed, std::string_view noun) {
    std::string name = to_lower(trim(typed));
    std::ranges::replace(name, '-', '_');
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        throw InputError(fmt::format("{} is not a {}{}", in_quotes(typed), noun, suggestion(name, names)));
    return found - names.begin();
}

}  // namespace

QueryColumn::QueryColumn(const Sweep& sweep, std::string_view name) {
    std::vector<std::string> names{"id", "verdict", "nodes"};
    for (const Column& column : sweep.columns) names.push_back(column.name);
    index_ = index_among(names, name, "column of this file");
    name_ = names[index_];
}

Verdict parse_verdict(std::string_view text) {
    std::vector<std::string> names;
    names.reserve(all_verdicts.size());
    for (const Verdict verdict : all_verdicts) names.emplace_back(name_of(verdict));
    return all_verdicts[index_among(names, text, "verdict")];
}

Condition Condition::parse(const Sweep& sweep, std::string_view text) {
    constexpr std::uint64_t highest = std::numeric_limits<std::uint64_t>::max();
    const std::size_t start = text.find_first_of("=!<>");
    const std::size_t end = text.find_first_not_of("=!<>", start);
    if (end == std::string_view::npos) throw InputError(in_quotes(text) + " is not a condition, such as nodes>1000");
    const QueryColumn column(sweep, text.substr(0, start));
    const std::string_view sign = text.substr(start, end - start);
    const std::string_view operand = text.substr(end);
    const std::uint64_t value =
        column.is_verdict() ? static_cast<std::uint64_t>(parse_verdict(operand)) : parse_count(operand);
    if (sign == "=" || sign == "==" || sign == "!=") return {column, {value, value}, sign == "!="};
    if (sign == "<=" || sign == ">") return {column, {0, value}, sign == ">"};
    if (sign == ">=" || sign == "<") return {column, {value, highest}, sign == "<"};
    throw InputError(in_quotes(sign) + " is not one of = != < <= > >=");
}

bool RowFilter::takes_all() const {
    return std::ranges::count(verdicts, false) == 0 && !ids && cards.is_empty() && conditions.empty();
}

Selection RowFilter::apply(const Sweep& sweep, const Rows& rows, bool with_ranks) const {
    Selection selection;
    std::vector<std::uint32_t>& chosen = selection.rows;
    chosen.resize(rows.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    std::erase_if(chosen, [&](std::uint32_t row) { return !takes(rows.verdict[row]); });
    if (ids) std::erase_if(chosen, [&](std::uint32_t row) { return !ids->contains(rows.id[row]); });
    for (const Condition& condition : conditions) {
        std::erase_if(chosen, [&](std::uint32_t row) {
            const std::uint64_t value = condition.column.value(rows, row);
            return (value >= condition.values.first && value <= condition.values.last) == condition.is_negated;
        });
    }
    if (chosen.empty() || (cards.is_empty() && !with_ranks)) return selection;

    std::vector<std::uint64_t> chosen_ids(chosen.size());
    std::ranges::transform(chosen, chosen_ids.begin(), [&](std::uint32_t row) { return rows.id[row]; });
    selection.ranks = sweep.units->ranks(chosen_ids);
    if (cards.is_empty()) return selection;
    const std::size_t length = sweep.units->ranks_per_unit();
    std::size_t kept = 0;
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        const std::span<const Rank> ranks(&selection.ranks[index * length], length);
        if (!cards.matches(ranks)) continue;
        if (kept != index) std::ranges::copy(ranks, &selection.ranks[kept * length]);
        chosen[kept++] = chosen[index];
    }
    chosen.resize(kept);
    selection.ranks.resize(kept * length);
    return selection;
}

Groups::Groups(const Sweep& sweep, std::string_view key) : ranks_per_unit_(sweep.units->ranks_per_unit()) {
    const bool is_first = key.starts_with("first:");
    if (!is_first && !key.starts_with("card:")) {
        column_.emplace(sweep, key);
        return;
    }
    if (ranks_per_unit_ == 0) throw InputError("this file's units are not sequences of ranks");
    const std::size_t highest = is_first ? std::min(ranks_per_unit_, most_cards_in_a_key) : ranks_per_unit_;
    const std::uint64_t number = parse_count(key.substr(key.find(':') + 1));
    if (number < 1 || number > highest)
        throw InputError(fmt::format("in {}, the number must be from 1 to {}", in_quotes(key), highest));
    first_card_ = is_first ? 0 : number - 1;
    card_count_ = is_first ? number : 1;
}

void Groups::add(const Rows& rows, const Selection& selection) {
    auto group = counts_.end();
    for (std::size_t index = 0; index < selection.rows.size(); ++index) {
        const std::uint32_t row = selection.rows[index];
        const std::uint64_t key =
            column_ ? column_->value(rows, row)
                    : pack_ranks({&selection.ranks[index * ranks_per_unit_ + first_card_], card_count_});
        if (group == counts_.end() || group->first != key) group = counts_.try_emplace(key).first;
        ++group->second[static_cast<std::size_t>(rows.verdict[row])];
    }
    if (counts_.size() > most)
        throw InputError(fmt::format("there are more than {} groups; filter the rows first", with_commas(most)));
}

void Groups::add_wins_without_rows(const Tally& totals) {
    const std::vector<std::uint64_t>& histogram = totals.histograms.at(column_->game_column().value());
    for (std::size_t value = 0; value < histogram.size(); ++value) {
        if (histogram[value] == 0) continue;
        auto& [lost, won, unknown] = counts_[value];
        won = histogram[value] - lost - unknown;
    }
}

std::vector<std::string> Groups::header() const {
    return {column_ ? column_->name() : "cards", "total", "won", "lost", "unknown"};
}

void Groups::for_each(const std::function<void(std::vector<Json>)>& visit) const {
    for (const auto& [key, counts] : counts_) {
        const auto [lost, won, unknown] = counts;
        const Json label = !column_                ? Json(to_text(unpack_ranks(key)))
                           : column_->is_verdict() ? Json(name_of(static_cast<Verdict>(key)))
                                                   : json_count(key);
        visit({label, json_count(lost + won + unknown), json_count(won), json_count(lost), json_count(unknown)});
    }
}

void Hardest::add(const Rows& rows, const Selection& selection) {
    for (const std::uint32_t row : selection.rows) {
        if (nodes_to_beat_ && rows.nodes[row] <= *nodes_to_beat_) continue;
        kept_.add_row_of(rows, row);
        if (kept_.size() >= 2 * count_) nodes_to_beat_ = this->rows().nodes.back();
    }
}

const Rows& Hardest::rows() {
    std::vector<std::size_t> order(kept_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t row) { return kept_.nodes[row]; });
    order.resize(std::min(order.size(), count_));
    Rows sorted(kept_.columns.size());
    for (const std::size_t row : order) sorted.add_row_of(kept_, row);
    return kept_ = std::move(sorted);
}

}  // namespace patience::run
