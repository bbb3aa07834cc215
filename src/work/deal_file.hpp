#pragma once

#include "core/document.hpp"
#include "job/deal_list.hpp"

namespace patience {

/// A game's reader for a file of deals: each deal, checked, on one line in its canonical spelling.
using DealReader = std::function<std::vector<std::string>(const Document&)>;

/// What the reader would make of the whole file, though it is given a part at a time. Refuses a file that cannot be
/// read and held in `memory`.
DealList read_deal_file(const std::filesystem::path& path, const DealReader& read_deals, const Remarks& remarks,
                        std::uint64_t memory);

}  // namespace patience
