#include "store/hdf5.hpp"

#include <fmt/format.h>
#include <hdf5.h>

#include <algorithm>
#include <array>
#include <cstring>

// HDF5 2.0 gave this name another argument.
#if !H5_VERSION_GE(2, 0, 0)
#define H5Dread_chunk1 H5Dread_chunk
#endif

namespace patience::store {
namespace {

static_assert(std::is_same_v<hid_t, std::int64_t>);

/// HDF5 1.10 crashes if it meets damage while it sorts names.
constexpr H5_iter_order_t unsorted = H5_ITER_NATIVE;

/// The innermost error on HDF5's stack, or the system's words within it.
std::string hdf5_cause() {
    std::string cause;
    const auto note = [](unsigned /*depth*/, const H5E_error2_t* error, void* text) -> herr_t {
        if (error->desc != nullptr) *static_cast<std::string*>(text) = error->desc;
        return 0;
    };
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_DOWNWARD, note, &cause);
    constexpr std::string_view opening = "error message = '";
    const std::size_t start = cause.find(opening);
    if (start == std::string::npos) return cause;
    cause.erase(0, start + opening.size());
    return cause.substr(0, cause.find('\''));
}

Handle enum_type(hid_t base, std::initializer_list<std::string_view> names) {
    Handle type(H5Tenum_create(base));
    std::uint8_t value = 0;
    for (const std::string_view name : names) {
        H5Tenum_insert(type, std::string(name).c_str(), &value);
        ++value;
    }
    return type;
}

Handle text_type(std::size_t size) {
    Handle type(H5Tcopy(H5T_C_S1));
    H5Tset_size(type, size);
    H5Tset_cset(type, H5T_CSET_UTF8);
    if (size != H5T_VARIABLE) H5Tset_strpad(type, H5T_STR_NULLPAD);
    return type;
}

Handle type_of(Element element) {
    switch (element.kind) {
        case Element::Kind::verdict:
            return enum_type(H5T_STD_U8LE, {name_of(Verdict::lost), name_of(Verdict::won), name_of(Verdict::unknown)});
        case Element::Kind::text:
            return text_type(element.size);
        case Element::Kind::real:
            return Handle(H5Tcopy(H5T_IEEE_F64LE));
        case Element::Kind::whole:
            break;
    }
    return Handle(H5Tcopy(element.size == 1 ? H5T_STD_U8LE : element.size == 4 ? H5T_STD_U32LE : H5T_STD_U64LE));
}

Handle access_properties() {
    Handle access(H5Pcreate(H5P_FILE_ACCESS));
    // File locks fail on many cluster file systems, and a results file is never changed once it has its name.
    H5Pset_file_locking(access, false, true);
    // The 1.8 format is the oldest with checksums on its headers.
    H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18);
    // Datasets are read from start to end, so one page of each and a few nodes of its index are all that is worth
    // keeping. Larger caches would only make memory grow with the file until they filled.
    H5Pset_cache(access, 0, 1, 1 << 20, 1);
    H5AC_cache_config_t cache{};
    cache.version = H5AC__CURR_CACHE_CONFIG_VERSION;
    H5Pget_mdc_config(access, &cache);
    cache.set_initial_size = true;
    cache.initial_size = cache.min_size = cache.max_size = 32 << 10;
    H5Pset_mdc_config(access, &cache);
    return access;
}

/// Walks the links between the index's nodes, which reading does not use, but h5py and h5ls do.
bool has_sound_index(hid_t object) {
#if H5_VERSION_GE(1, 12, 0)
    H5O_native_info_t sizes{};
    return H5Oget_native_info(object, &sizes, H5O_NATIVE_INFO_ALL) >= 0;
#else
    H5O_info_t sizes{};
    return H5Oget_info2(object, &sizes, H5O_INFO_ALL) >= 0;
#endif
}

}  // namespace

int Handle::close() {
    return id_ < 0 ? 0 : H5Idec_ref(std::exchange(id_, -1));
}

Hdf5File::Hdf5File(Path path, Mode mode) : path_(std::move(path)), mode_(mode) {
    // After a failed write, HDF5's own clean-up at exit can crash.
    H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    const Handle access = access_properties();
    if (mode == Mode::create) {
        file_ = own(H5Fcreate(path_.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, access), "");
        return;
    }
    if (mode == Mode::append) {
        file_ = own(H5Fopen(path_.c_str(), H5F_ACC_RDWR, access), "");
        return;
    }
    H5Pset_libver_bounds(access, H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST);
    file_ = Handle(H5Fopen(path_.c_str(), H5F_ACC_RDONLY, access));
    if (file_ >= 0) return;
    const std::string cause = hdf5_cause();
    if (cause.find("signature not found") != std::string::npos) {
        throw Failure(path_.string() + " is not a patience results file: it is not HDF5");
    }
    if (cause.find("truncated") != std::string::npos)
        throw Failure(path_.string() + " is truncated: its end is missing");
    throw Failure(fmt::format("cannot read {}: {}", path_.string(), cause));
}

std::int64_t Hdf5File::check(std::int64_t result, const std::string& subject) const {
    if (result >= 0) return result;
    if (mode_ != Mode::read) throw Failure(fmt::format("cannot write {}: {}", path_.string(), hdf5_cause()));
    throw Failure(fmt::format("{} is damaged: cannot read /{} ({})", path_.string(), subject, hdf5_cause()));
}

void Hdf5File::close() {
    check(H5Fflush(file_, H5F_SCOPE_LOCAL), "");
    check(file_.close(), "");
}

Handle Hdf5File::open_attribute(const std::string& name) const {
    if (check(H5Aexists(file_, name.c_str()), name) == 0) return {};
    Handle attribute = own(H5Aopen(file_, name.c_str(), H5P_DEFAULT), name);
    const bool is_one_value = H5Sget_simple_extent_npoints(own(H5Aget_space(attribute), name)) == 1;
    return is_one_value ? std::move(attribute) : Handle();
}

std::optional<std::string> Hdf5File::text(const std::string& name) const {
    const Handle attribute = open_attribute(name);
    if (attribute < 0) return std::nullopt;
    const Handle type = own(H5Aget_type(attribute), name);
    if (H5Tis_variable_str(type) <= 0) return std::nullopt;
    char* letters = nullptr;
    check(H5Aread(attribute, type, static_cast<void*>(&letters)), name);
    std::string value = letters != nullptr ? letters : "";
    H5free_memory(letters);
    return value;
}

std::optional<std::uint64_t> Hdf5File::number(const std::string& name) const {
    const Handle attribute = open_attribute(name);
    std::uint64_t value = 0;
    if (attribute < 0 || H5Aread(attribute, H5T_NATIVE_UINT64, &value) < 0) return std::nullopt;
    return value;
}

void Hdf5File::set_attribute(const std::string& name, const Handle& type, const void* value) {
    const Handle space(H5Screate(H5S_SCALAR));
    check(H5Awrite(own(H5Acreate2(file_, name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT), name), type, value),
          name);
}

void Hdf5File::set_text(const std::string& name, const std::string& value) {
    const char* letters = value.c_str();
    set_attribute(name, text_type(H5T_VARIABLE), static_cast<const void*>(&letters));
}

void Hdf5File::set_number(const std::string& name, std::uint64_t value) {
    set_attribute(name, type_of(Element::of<std::uint64_t>()), &value);
}

void Hdf5File::set_flag(const std::string& name, bool value) {
    // The enumeration that h5py reads as a boolean.
    set_attribute(name, enum_type(H5T_STD_I8LE, {"FALSE", "TRUE"}), &value);
}

std::vector<std::string> Hdf5File::dataset_names() const {
    std::vector<std::string> names;
    const auto note = [](hid_t group, const char* name, const H5L_info_t* link, void* found) -> herr_t {
        if (link->type != H5L_TYPE_HARD) return 0;
        const Handle object(H5Oopen(group, name, H5P_DEFAULT));
        if (object < 0 || !has_sound_index(object)) return -1;
        if (H5Iget_type(object) == H5I_DATASET) static_cast<std::vector<std::string>*>(found)->emplace_back(name);
        return 0;
    };
    check(H5Lvisit(file_, H5_INDEX_NAME, unsorted, note, &names), "");
    std::ranges::sort(names);
    return names;
}

std::vector<std::string> Hdf5File::stray_names() const {
    std::vector<std::string> names;
    const auto note = [](hid_t group, const char* name, const H5L_info_t* link, void* found) -> herr_t {
        const Handle object(link->type == H5L_TYPE_HARD ? H5Oopen(group, name, H5P_DEFAULT) : -1);
        H5G_info_t members{};
        const bool is_in_use = object >= 0 && (H5Iget_type(object) == H5I_DATASET ||
                                               (H5Gget_info(object, &members) >= 0 && members.nlinks > 0));
        if (!is_in_use) static_cast<std::vector<std::string>*>(found)->emplace_back(name);
        return 0;
    };
    check(H5Lvisit(file_, H5_INDEX_NAME, unsorted, note, &names), "");
    std::ranges::sort(names);
    return names;
}

std::vector<std::string> Hdf5File::attribute_names() const {
    std::vector<std::string> names;
    const auto note = [](hid_t /*file*/, const char* name, const H5A_info_t* /*info*/, void* found) -> herr_t {
        static_cast<std::vector<std::string>*>(found)->emplace_back(name);
        return 0;
    };
    check(H5Aiterate2(file_, H5_INDEX_NAME, unsorted, nullptr, note, &names), "");
    std::ranges::sort(names);
    return names;
}

Dataset Hdf5File::open(const std::string& name) const {
    return {*this, name, own(H5Dopen2(file_, name.c_str(), H5P_DEFAULT), name)};
}

Handle Hdf5File::create_dataset(const std::string& name, Element element, const Handle& space, hid_t properties) {
    const Handle links(H5Pcreate(H5P_LINK_CREATE));
    H5Pset_create_intermediate_group(links, 1);
    return own(H5Dcreate2(file_, name.c_str(), type_of(element), space, links, properties, H5P_DEFAULT), name);
}

Dataset Hdf5File::create(const std::string& name, Element element, std::uint64_t page_rows, std::uint64_t width) {
    const int dimensions = width == 0 ? 1 : 2;
    const std::array<hsize_t, 2> size{0, width};
    const std::array<hsize_t, 2> largest{H5S_UNLIMITED, width};
    const std::array<hsize_t, 2> page{page_rows, width};
    const Handle properties(H5Pcreate(H5P_DATASET_CREATE));
    check(H5Pset_chunk(properties, dimensions, page.data()), name);
    if (element.kind != Element::Kind::text && element.size > 1) check(H5Pset_shuffle(properties), name);
    check(H5Pset_deflate(properties, 1), name);
    const Handle space(H5Screate_simple(dimensions, size.data(), largest.data()));
    return {*this, name, create_dataset(name, element, space, properties)};
}

void Hdf5File::write_scalar(const std::string& name, std::uint64_t value) {
    // Inside the dataset's header, where HDF5's own checksum covers it.
    const Handle properties(H5Pcreate(H5P_DATASET_CREATE));
    H5Pset_layout(properties, H5D_COMPACT);
    const Handle dataset =
        create_dataset(name, Element::of<std::uint64_t>(), Handle(H5Screate(H5S_SCALAR)), properties);
    check(H5Dwrite(dataset, H5T_NATIVE_UINT64, H5S_ALL, H5S_ALL, H5P_DEFAULT, &value), name);
}

Dataset::Dataset(const Hdf5File& file, std::string name, Handle handle)
    : file_(&file), name_(std::move(name)), handle_(std::move(handle)) {
    const Handle space(file.check(H5Dget_space(handle_), name_));
    std::array<hsize_t, H5S_MAX_RANK> size{1, 1};
    dimensions_ = static_cast<int>(file.check(H5Sget_simple_extent_dims(space, size.data(), nullptr), name_));
    rows_ = size[0];
    width_ = size[1];
    if (dimensions_ > 2 || width_ == 0 || width_ > 256) {
        throw Failure(fmt::format("{} is damaged: /{} has the wrong shape", file.path().string(), name_));
    }
}

Element Dataset::element() const {
    const Handle type(file_->check(H5Dget_type(handle_), name_));
    const H5T_class_t kind = H5Tget_class(type);
    return {kind == H5T_STRING  ? Element::Kind::text
            : kind == H5T_FLOAT ? Element::Kind::real
                                : Element::Kind::whole,
            H5Tget_size(type)};
}

bool Dataset::holds(Element element) const {
    return H5Tequal(Handle(file_->check(H5Dget_type(handle_), name_)), type_of(element)) > 0;
}

std::uint64_t Dataset::rows_within(std::uint64_t first, std::uint64_t count) const {
    return first >= rows_ ? 0 : std::min(count, rows_ - first);
}

void Dataset::read_into(void* values, Element element, std::uint64_t first, std::uint64_t count) const {
    if (count == 0) return;
    const std::array<hsize_t, 2> start{first, 0};
    const std::array<hsize_t, 2> size{count, width_};
    const Handle in_file(file_->check(H5Dget_space(handle_), name_));
    const Handle in_memory(H5Screate_simple(dimensions_, size.data(), nullptr));
    if (dimensions_ > 0) H5Sselect_hyperslab(in_file, H5S_SELECT_SET, start.data(), nullptr, size.data(), nullptr);
    // Read as a number, a verdict comes through even if it is not one of the three.
    if (element.kind == Element::Kind::verdict) element.kind = Element::Kind::whole;
    file_->check(H5Dread(handle_, type_of(element), in_memory, in_file, H5P_DEFAULT, values), name_);
}

Bytes Dataset::read_bytes(Element element, std::uint64_t first, std::uint64_t count) const {
    count = rows_within(first, count);
    Bytes bytes(count * width_ * element.size);
    read_into(bytes.data(), element, first, count);
    return bytes;
}

std::optional<std::size_t> Dataset::page_stride() const {
    const Handle properties(file_->check(H5Dget_create_plist(handle_), name_));
    std::vector<H5Z_filter_t> filters(file_->check(H5Pget_nfilters(properties), name_));
    for (unsigned index = 0; index < filters.size(); ++index)
        filters[index] = H5Pget_filter2(properties, index, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
    if (filters == std::vector{H5Z_FILTER_DEFLATE}) return 1;
    return filters == std::vector{H5Z_FILTER_SHUFFLE, H5Z_FILTER_DEFLATE} ? std::optional(element().size)
                                                                          : std::nullopt;
}

Page Dataset::read_page(Element element, std::uint64_t first, std::uint64_t count) const {
    const Handle properties(file_->check(H5Dget_create_plist(handle_), name_));
    const std::optional<std::size_t> stride = page_stride();
    hsize_t page_rows = 0;
    // A tool such as h5repack may have stored it in another way.
    const bool is_a_page = dimensions_ == 1 && stride && H5Pget_chunk(properties, 1, &page_rows) == 1 &&
                           count == page_rows && first % count == 0 && rows_within(first, count) == count &&
                           holds(element);
    if (is_a_page) {
        const hsize_t start = first;
        hsize_t size = 0;
        file_->check(H5Dget_chunk_storage_size(handle_, &start, &size), name_);
        Page page{count * element.size, Bytes(size), static_cast<std::uint8_t>(stride.value_or(1))};
        std::uint32_t skipped_filters = 0;
        file_->check(H5Dread_chunk1(handle_, H5P_DEFAULT, &start, &skipped_filters, page.deflated.data()), name_);
        if (skipped_filters == 0) return page;
    }
    return Page::of(read_bytes(element, first, count), element.size);
}

std::vector<std::string> Dataset::read_texts(std::uint64_t first, std::uint64_t count) const {
    const std::size_t size = element().size;
    std::vector<char> letters(rows_within(first, count) * width_ * size);
    read_into(letters.data(), {Element::Kind::text, size}, first, rows_within(first, count));
    std::vector<std::string> texts;
    for (std::size_t start = 0; start < letters.size(); start += size) {
        texts.emplace_back(&letters[start], ::strnlen(&letters[start], size));
    }
    return texts;
}

void Dataset::write_page(std::uint64_t first_row, std::uint64_t rows, ByteView deflated) {
    rows_ = first_row + rows;
    const std::array<hsize_t, 2> size{rows_, width_};
    const std::array<hsize_t, 2> start{first_row, 0};
    file_->check(H5Dset_extent(handle_, size.data()), name_);
    file_->check(H5Dwrite_chunk(handle_, H5P_DEFAULT, 0, start.data(), deflated.size(), deflated.data()), name_);
}

void Dataset::close() {
    file_->check(handle_.close(), name_);
}

}  // namespace patience::store
