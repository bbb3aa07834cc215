#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/packing.hpp"

namespace patience {

/// The deals of a file, each on one line in its game's own spelling. They are kept compressed, and copies share them.
class DealList {
public:
    void push_back(std::string_view deal);

    std::uint64_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    /// Quickest for neighbours in turn. Several threads may call it.
    std::string operator[](std::uint64_t index) const;
    void for_each(const std::function<void(std::string_view)>& visit) const;
    bool starts_with(const DealList& other) const;
    /// The memory that it holds.
    std::uint64_t bytes() const { return packed_bytes_ + unpacked_.size(); }

    void encode(ByteWriter& writer) const;
    static DealList decode(ByteReader& reader);

private:
    static constexpr std::uint64_t deals_per_page = 256;

    std::vector<std::shared_ptr<const Page>> pages_;
    std::string unpacked_;  ///< The deals after the last full page. As in a page, a line feed ends each.
    std::uint64_t size_ = 0;
    std::uint64_t packed_bytes_ = 0;
};

}  // namespace patience
