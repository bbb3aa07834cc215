#include "store/inventory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "core/version.hpp"
#include "store/layout.hpp"

namespace patience::store {
namespace {

struct Shape {
    Element element;
    int dimensions = 1;
    std::optional<std::uint64_t> rows{};
};

using Shapes = std::map<std::string, Shape>;

void add_sweep_shapes(const ResultsFile& file, const Sweep& sweep, Shapes& shapes) {
    const std::uint64_t chunks = file.chunking().chunks();
    for (const ResultsColumn& column : results_columns(sweep)) shapes.emplace(column.name, Shape{column.element});
    shapes.emplace(witness_dataset, Shape{Element::of<std::uint8_t>()});
    const auto add = [&](std::string_view group, std::string_view name, Shape shape) {
        shapes.emplace(fmt::format("{}/{}", group, name), shape);
    };
    for (const char* name : {"first_row", "witness_start", "nodes"}) add("chunks", name, {count_element, 1, chunks});
    for (const auto& field : chunk_fields) add("chunks", field.first, {count_element, 1, chunks});
    for (const char* name : {"total", "nodes"}) add("totals", name, {count_element, 0});
    for (const Verdict verdict : all_verdicts) {
        add("chunks", name_of(verdict), {count_element, 1, chunks});
        add("totals", name_of(verdict), {count_element, 0});
    }
    if (const std::uint64_t pieces = file.chunking().pieces.size(); pieces > 0) {
        for (const auto& dataset : piece_datasets) shapes.emplace(dataset.first, Shape{count_element, 1, pieces});
    }
    for (const Column& column : sweep.columns) {
        add("chunks", column.name, {count_element, 2, chunks});
        add("totals", column.name, {count_element});
    }
}

/// A study compares its own tables with its answer, so here they need only be lists of a type that it could write.
void add_table_shapes(const ResultsFile& file, Shapes& shapes) {
    const auto element_of = [&]<typename Value>(const std::string& name, const std::vector<Value>& /*values*/) {
        if constexpr (std::is_same_v<Value, std::string>)
            return Element{Element::Kind::text, file.hdf5().open(name).element().size};
        return Element::of<Value>();
    };
    for (const auto& table : file.tables()) {
        shapes.emplace(
            table.first,
            Shape{std::visit([&](const auto& values) { return element_of(table.first, values); }, table.second)});
    }
}

void check_datasets(const ResultsFile& file, std::vector<std::string>& faults) {
    const Hdf5File& hdf5 = file.hdf5();
    const std::string tasks = tasks_group;
    const std::uint64_t timings = hdf5.open(tasks + "rank").rows();
    Shapes shapes{{tasks + "rank", {count_element}},
                  {tasks + "start", {Element::of<double>(), 1, timings}},
                  {tasks + "seconds", {Element::of<double>(), 1, timings}}};
    if (!file.stored_job().deals.empty())
        shapes.emplace(deals_dataset, Shape{{Element::Kind::text, hdf5.open(deals_dataset).element().size}});
    file.job().visit([&](const Sweep& sweep) { add_sweep_shapes(file, sweep, shapes); },
                     [&](const Study&) { add_table_shapes(file, shapes); });

    std::vector<std::string> strays = hdf5.stray_names();
    for (const std::string& name : hdf5.dataset_names()) {
        if (!shapes.contains(name)) strays.push_back(name);
    }
    for (const std::string& name : strays) faults.push_back(fmt::format("/{} does not belong in the file", name));
    for (const auto& [name, shape] : shapes) {
        const Dataset dataset = hdf5.open(name);
        if (!dataset.holds(shape.element) || dataset.dimensions() != shape.dimensions)
            faults.push_back(fmt::format("/{} has the wrong type or shape", name));
        if (shape.rows && dataset.rows() != *shape.rows)
            faults.push_back(fmt::format("/{} has {} rows, and should have {}", name, dataset.rows(), *shape.rows));
    }

    bool are_times = true;
    file.for_each_timing(
        [&](const Timing& timing) { are_times &= std::isfinite(timing.start) && std::isfinite(timing.seconds); });
    if (!are_times) faults.emplace_back("/timings holds values that are not times");
}

bool has_true_notes(const CheckedJob& job, const std::string& notes) {
    std::vector<std::string> lines;
    for (const std::string_view line : split_words(notes, "\n")) lines.emplace_back(line);
    const auto of_study = [&](const Study& study) {
        std::erase_if(lines, [&](const std::string& line) { return study.could_note(line); });
    };
    job.visit([](const Sweep&) {}, of_study);
    return lines == job.notes();
}

void check_attributes(const ResultsFile& file, Inventory& inventory) {
    const Hdf5File& hdf5 = file.hdf5();
    const CheckedJob& job = file.job();
    // Opening the file, or checking its structure, has checked these.
    std::vector<std::string> checked{"format_version", "job", "job_checksum", "complete"};
    const auto require = [&](const std::string& name, bool is_right) {
        checked.push_back(name);
        if (!is_right) inventory.faults.push_back(fmt::format("the attribute '{}' is wrong or missing", name));
    };
    require("format", hdf5.text("format") == "patience");
    const std::optional<std::uint64_t> format = hdf5.number("format_version");
    require("format_version", format == format_version_for(file.chunking(), format == 3 && needs_format_3(job)));
    require("solver_version", hdf5.number("solver_version").value_or(0) > 0);
    const std::optional<std::string> notes = hdf5.text("notes");
    // Another build may word them in another way.
    const bool is_own_work = hdf5.text("commit") == program_commit() && hdf5.text("version") == program_version() &&
                             hdf5.number("solver_version") == job.solver_version();
    const bool has_same_notes = notes && has_true_notes(job, *notes);
    if (has_same_notes || is_own_work || !notes) require("notes", has_same_notes);
    const auto of_sweep = [&](const Sweep& sweep) {
        require("unit", hdf5.text("unit") == sweep.units->name());
        checked.insert(checked.end(), {"job_units", "units_per_chunk", "shard_index", "shard_count"});
    };
    job.visit(of_sweep, [&](const Study&) {
        require("unit", !hdf5.text("unit"));
        checked.emplace_back("tables_checksum");
    });
    for (const char* name : {"version", "commit", "created"}) {
        if (!hdf5.text(name)) require(name, false);
    }
    for (const std::string& name : hdf5.attribute_names()) {
        if (std::ranges::count(checked, name) > 0 && name != "solver_version") continue;
        hdf5.text(name);  // It must still be readable.
        inventory.unchecked.push_back(name);
    }
    if (!job.name().empty()) inventory.unchecked.emplace_back("name");
    inventory.unchecked.emplace_back("timings");
}

}  // namespace

Inventory take_inventory(const ResultsFile& file) {
    Inventory inventory;
    try {
        check_attributes(file, inventory);
        check_datasets(file, inventory.faults);
    } catch (const Failure& failure) {
        inventory.faults.emplace_back(failure.what());
    }
    return inventory;
}

}  // namespace patience::store
