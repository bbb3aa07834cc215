#include "work/deal_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/numbers.hpp"

namespace patience {
namespace {

constexpr std::size_t usual_part = 200'000;
constexpr std::size_t most_lines_of_a_deal = 100;
/// A reader takes about this many bytes for each that it is given.
constexpr std::uint64_t reading_overhead = 10;

/// Only a game's reader knows where a deal ends. So the text is cut where the reader finds the same deals on the two
/// sides, taken apart, as it does in both together.
class DealFile {
public:
    DealFile(const DealReader& read_deals, const Remarks& remarks, std::uint64_t memory)
        : read_deals_(read_deals), memory_(memory), unread_{{}, {}, {}, remarks} {}

    void add(const Document& part) {
        unread_.origin = part.origin;
        unread_.text += part.text;
        if (unread_.text.size() < next_try_) return;
        const bool was_cut = read_up_to_a_cut();
        next_try_ = was_cut ? usual_part : 2 * unread_.text.size();
        if (was_cut || unread_.text.size() <= std::max(memory_ / reading_overhead, 4 * usual_part)) return;
        if (error_) throw InputError(*error_);
        throw InputError(
            {unread_.origin, unread_.lines_before + 1},
            fmt::format("from here on, the deals cannot be read a few at a time, and all at once they need "
                        "more than limits.memory = {}: raise that, or put each on a line of its own",
                        bytes_text(memory_)));
    }

    DealList finish() {
        keep(reading_at({unread_.origin}, [&] { return read_deals_(unread_); }));
        return deals_;
    }

private:
    using Deals = std::vector<std::string>;

    /// Of the unread text from `first` up to `end`. Nothing if that is refused.
    std::optional<Deals> deals_in(std::size_t first, std::size_t end, Deals* remarks = nullptr) try {
        Document part{
            unread_.origin, unread_.text.substr(first, end - first), {}, unread_.remarks, unread_.lines_before};
        part.remarks.listener = [&](const std::string& remark) {
            if (remarks != nullptr) remarks->push_back(remark);
        };
        return reading_at({part.origin}, [&] { return read_deals_(part); });
    } catch (const InputError& error) {
        if (first == 0) error_ = error;
        return std::nullopt;
    }

    bool read_up_to_a_cut() {
        std::vector<std::size_t> starts{unread_.text.size()};  // Of the last lines, from the end back.
        while (starts.size() <= 2 * most_lines_of_a_deal && starts.back() > 1)
            starts.push_back(unread_.text.rfind('\n', starts.back() - 2) + 1);
        error_.reset();
        // The cut goes before the shortest run of lines, near the end, that is one deal.
        for (std::size_t lines = 1; lines <= most_lines_of_a_deal; ++lines) {
            for (std::size_t end = 0; end <= 2 * lines && end + lines < starts.size(); ++end) {
                const std::size_t cut = starts[end + lines];
                const std::optional<Deals> next = cut > 0 ? deals_in(cut, starts[end]) : std::nullopt;
                if (!next || next->size() != 1) continue;
                const std::optional<Deals> together = deals_in(0, starts[end]);
                if (!together) return false;
                if (read_up_to(cut, *together, next->front())) return true;
            }
        }
        return false;
    }

    bool read_up_to(std::size_t cut, Deals together, const std::string& next) {
        if (together.empty() || together.back() != next) return false;
        together.pop_back();
        Deals remarks;
        if (deals_in(0, cut, &remarks) != together) return false;
        if (unread_.remarks.listener) std::ranges::for_each(remarks, unread_.remarks.listener);
        keep(together);
        unread_.lines_before += std::ranges::count(std::string_view(unread_.text).substr(0, cut), '\n');
        unread_.text.erase(0, cut);
        return true;
    }

    void keep(const Deals& deals) {
        for (const std::string& deal : deals) deals_.push_back(deal);
        if (deals_.bytes() <= memory_) return;
        throw InputError({unread_.origin}, fmt::format("its deals take more than limits.memory = {}: raise that, "
                                                       "or divide the file",
                                                       bytes_text(memory_)));
    }

    const DealReader& read_deals_;
    std::uint64_t memory_;
    Document unread_;
    std::size_t next_try_ = usual_part;
    std::optional<InputError> error_;  ///< Why the text up to the last cut that was tried could not be read.
    DealList deals_;
};

}  // namespace

DealList read_deal_file(const std::filesystem::path& path, const DealReader& read_deals, const Remarks& remarks,
                        std::uint64_t memory) {
    DealFile file(read_deals, remarks, memory);
    read_in_parts(path, [&](const Document& part) { file.add(part); });
    return file.finish();
}

}  // namespace patience
