#include "job/deal_list.hpp"

#include "core/text.hpp"

namespace patience {
namespace {

/// In the saved progress of releases 1 and 2, a count of deals stands here, and the deals follow one by one.
constexpr std::uint64_t mark_of_pages = ~std::uint64_t{0};

}  // namespace

void DealList::push_back(std::string_view deal) {
    (unpacked_ += deal) += '\n';
    if (++size_ % deals_per_page != 0) return;
    packed_bytes_ += pages_.emplace_back(std::make_shared<Page>(Page::of(bytes_of(unpacked_))))->deflated.size();
    unpacked_.clear();
}

std::string DealList::operator[](std::uint64_t index) const {
    const std::uint64_t page = index / deals_per_page;
    if (page == pages_.size()) return std::string(split(unpacked_, '\n').at(index % deals_per_page));
    thread_local std::shared_ptr<const Page> open_page;
    thread_local std::string text;
    thread_local std::vector<std::string_view> deals;
    if (open_page != pages_.at(page)) {
        const Bytes bytes = pages_[page]->inflate();
        deals = split(text.assign(bytes.begin(), bytes.end()), '\n');
        open_page = pages_[page];
    }
    return std::string(deals.at(index % deals_per_page));
}

void DealList::for_each(const std::function<void(std::string_view)>& visit) const {
    for (std::uint64_t index = 0; index < size_; ++index) visit((*this)[index]);
}

bool DealList::starts_with(const DealList& other) const {
    if (other.size_ > size_) return false;
    // A page at a time, as only one stays open.
    for (std::uint64_t first = 0; first < other.size_; first += deals_per_page) {
        std::vector<std::string> theirs;
        for (std::uint64_t index = first; index < std::min(first + deals_per_page, other.size_); ++index)
            theirs.push_back(other[index]);
        for (std::uint64_t at = 0; at < theirs.size(); ++at) {
            if ((*this)[first + at] != theirs[at]) return false;
        }
    }
    return true;
}

void DealList::encode(ByteWriter& writer) const {
    if (!pages_.empty()) writer.put(mark_of_pages).put<std::uint64_t>(pages_.size());
    for (const auto& page : pages_) writer.put(page->size).put_list(page->deflated);
    writer.put(size_ % deals_per_page);
    for (std::uint64_t index = size_ - size_ % deals_per_page; index < size_; ++index) writer.put_list((*this)[index]);
}

DealList DealList::decode(ByteReader& reader) {
    DealList list;
    auto count = reader.get<std::uint64_t>();
    if (count == mark_of_pages) {
        for (auto pages = reader.get<std::uint64_t>(); pages > 0; --pages) {
            Page page{reader.get<std::uint64_t>(), reader.get_list<std::uint8_t>()};
            list.size_ += deals_per_page;
            list.packed_bytes_ += page.deflated.size();
            list.pages_.push_back(std::make_shared<Page>(std::move(page)));
        }
        count = reader.get<std::uint64_t>();
    }
    for (; count > 0; --count) list.push_back(reader.get_text());
    return list;
}

}  // namespace patience
