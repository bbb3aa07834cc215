#include "job/grid.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "core/hash.hpp"
#include "core/text.hpp"

namespace patience {
namespace {

constexpr std::string_view listed = "cells";

}  // namespace

Job Grid::without_overridden_keys(Job job) {
    const std::vector<Field>& axes = job.find("grid")->children_;
    const auto found = std::ranges::find(axes, "grid.cells", &Field::key_);
    if (found == axes.end()) return job;
    Field cells = *found;
    const auto prune = [&](Field& table, const auto& recurse) -> void {
        for (Field& member : table.children_) recurse(member, recurse);
        if (table.kind_ != Field::Kind::table) return;
        std::erase_if(table.children_, [&](const Field& member) {
            const Field* given = job.find(member.key_.substr(cells.key_.size() + 1));
            return member.kind_ != Field::Kind::table && member.key_ != cells.key_ + ".name" && given != nullptr &&
                   given->place_.origin.starts_with("--");
        });
    };
    prune(cells, prune);
    job.set(std::move(cells));
    return job;
}

Grid::Grid(Job job, NamesFile names_file)
    : base_(without_overridden_keys(std::move(job))), names_file_(std::move(names_file)) {
    const Field table = *base_.find("grid");
    base_.erase("grid");
    if (table.kind_ != Field::Kind::table || table.children_.empty())
        table.refuse(R"(must be a table of keys and their values, as in "rules.redeals" = [0, 1, 2])");
    add_axes(table);
    for (const Field& axis : axes_) {
        check(axis);
        size_ *= axis.items().size();
        if (size_ > most_cells)
            table.refuse(fmt::format("has more than {} cells; vary fewer keys or values", with_commas(most_cells)));
    }
}

void Grid::add_axes(const Field& table) {
    for (Field axis : table.children_) {
        if (axis.kind_ == Field::Kind::table && axis.key_ != "grid.cells") {
            add_axes(axis);
            continue;
        }
        drop_from_keys(axis, std::string_view("grid.").size());
        const auto earlier = std::ranges::find(axes_, axis.key_, &Field::key_);
        if (earlier == axes_.end()) {
            axes_.push_back(std::move(axis));
        } else if (earlier->place_.line > 0 && axis.place_.line > 0) {
            axis.refuse("is given twice");
        } else if (axis.place_.line == 0) {
            *earlier = std::move(axis);
        }
    }
}

void Grid::check(const Field& axis) const {
    const std::string_view table = split(axis.key_, '.').front();
    if (table == "seeds" || table == "deals" || table == "orderings")
        axis.refuse("cannot be in the grid, whose cells all have the same units, unless they are listed in grid.cells");
    if (axis.key_ == listed) std::ranges::for_each(axis.items(), check_listed);
    if (table == "name" || table == "grid") axis.refuse("cannot be in the grid");
    if (axis.items().empty()) axis.refuse("has no value in the grid");
    if (const Field* fixed = base_.find(axis.key_);
        fixed != nullptr && fixed->place().line == 0 && fixed->place().origin.starts_with("--")) {
        fixed->refuse(fmt::format("the grid varies it; to change its values, use --set 'grid.{}=[...]'", axis.key_));
    }
}

void Grid::check_listed(const Field& cell) {
    if (cell.kind_ != Field::Kind::table || cell.find("name") == nullptr || trim(cell.find("name")->text()).empty())
        cell.refuse(R"(each must be a table with a name, as in { name = "Golf", game = "golf" })");
    for (const char* key : {"grid", "deals"}) {
        if (const Field* field = cell.find(key)) field->refuse("can only be given for all the cells");
    }
}

void Grid::set_listed(const Field& member, Job& job) {
    if (member.kind_ == Field::Kind::table) {
        for (const Field& inner : member.children_) set_listed(inner, job);
        return;
    }
    Field value = member;
    drop_from_keys(value, listed.size() + 1);
    job.set(std::move(value));
}

void Grid::drop_from_keys(Field& field, std::size_t letters) {
    field.key_.erase(0, letters);
    for (Field& child : field.children_) drop_from_keys(child, letters);
}

std::vector<Field> Grid::values_of(std::size_t index) const {
    std::vector<Field> values;
    std::size_t period = size_;
    for (const Field& axis : axes_) {
        period /= axis.items().size();
        values.push_back(axis.items()[index / period % axis.items().size()]);
    }
    return values;
}

std::string Grid::value_text(const Field& value) const {
    if (value.key() == listed) return value.find("name")->text();
    if (value.is_list() && value.items().empty()) return "none";
    const std::string text = plain_text(value.typed());
    // A file is known by its own name, wherever it is copied to.
    return names_file_(value, base_) ? std::filesystem::path(text).filename().string() : text;
}

Job Grid::cell(std::size_t index) const {
    Job job = base_;
    for (Field& value : values_of(index)) {
        if (value.key_ == listed) {
            set_listed(value, job);
        } else {
            job.set(std::move(value));
        }
    }
    return job;
}

std::string Grid::label(std::size_t index) const {
    std::vector<std::string> settings;
    for (const Field& value : values_of(index))
        settings.push_back((value.key() == listed ? "" : value.key() + " = ") + value_text(value));
    return fmt::format("{}", fmt::join(settings, ", "));
}

std::string Grid::file_name(std::size_t index) const {
    constexpr std::size_t longest = 120;
    std::string name;
    bool says_it_all = true;
    for (const Field& value : values_of(index)) {
        std::string text = value_text(value);
        const bool is_name = value.key() == listed;
        if (is_name) {
            std::erase(text, '\'');
            text = to_lower(fmt::format("{}", fmt::join(split_words(text, " ,()"), "-")));
        }
        for (char& letter : text) {
            if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '-') continue;
            letter = '-';
            says_it_all = false;
        }
        name +=
            (name.empty() ? "" : "_") + (is_name ? text : fmt::format("{}-{}", split(value.key(), '.').back(), text));
    }
    if (says_it_all && name.size() <= longest) return name + ".h5";
    return fmt::format("{}_{:08x}.h5", name.substr(0, longest), fingerprint_of(label(index)) >> 32);
}

}  // namespace patience
