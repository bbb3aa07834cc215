#include "store/layout.hpp"

#include "core/packing.hpp"

namespace patience::store {

std::vector<ResultsColumn> results_columns(const Sweep& sweep) {
    std::vector<ResultsColumn> columns{{"results/id", Element::of<std::uint64_t>()},
                                       {"results/verdict", Element::of<Verdict>()},
                                       {"results/nodes", Element::of<std::uint64_t>()},
                                       {"results/witness", Element::of<Rows::WitnessRef>()}};
    for (const Column& column : sweep.columns)
        columns.push_back({"results/" + column.name, Element::of<std::uint8_t>()});
    return columns;
}

std::uint32_t job_checksum(const StoredJob& job) {
    std::uint32_t checksum = checksum_of(ByteWriter().put_list(job.text).put(job.deals.size()).take());
    job.deals.for_each(
        [&](std::string_view deal) { checksum = checksum_of(ByteWriter().put_list(deal).take(), checksum); });
    return checksum;
}

std::uint32_t tables_checksum(const Tables& tables) {
    ByteWriter writer;
    for (const auto& [name, values] : tables) {
        if (name.starts_with("timings/")) continue;
        writer.put_list(name);
        std::visit(
            [&]<typename Value>(const std::vector<Value>& list) {
                if constexpr (std::is_same_v<Value, std::string>) {
                    for (const std::string& text : list) writer.put_list(text);
                } else {
                    writer.put_list(list);
                }
            },
            values);
    }
    return checksum_of(writer.take());
}

}  // namespace patience::store
