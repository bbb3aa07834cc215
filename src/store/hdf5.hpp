#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/packing.hpp"
#include "core/verdict.hpp"
#include "store/file.hpp"

// Owners for HDF5's handles, and the few operations that results files need. Every error is a Failure that names the
// file. HDF5 need not be thread-safe: callers on several threads take turns.

namespace patience::store {

class Handle {
public:
    Handle() = default;
    explicit Handle(std::int64_t id) : id_(id) {}
    Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, -1)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Handle() { close(); }

    operator std::int64_t() const { return id_; }
    /// Closing writes what is cached, so it can fail: the result is negative then.
    int close();

private:
    std::int64_t id_ = -1;
};

/// The type of a dataset's values.
struct Element {
    enum class Kind { whole, real, verdict, text };

    Kind kind;
    std::size_t size;

    template <typename Value>
    static constexpr Element of() {
        return {std::is_same_v<Value, Verdict>    ? Kind::verdict
                : std::is_floating_point_v<Value> ? Kind::real
                                                  : Kind::whole,
                sizeof(Value)};
    }
};

class Hdf5File;

/// A scalar, a list, or a table with rows of `width` values.
class Dataset {
public:
    std::uint64_t rows() const { return rows_; }
    std::uint64_t width() const { return width_; }
    Element element() const;
    /// Whether it is stored as `create` would store these values.
    bool holds(Element element) const;
    int dimensions() const { return dimensions_; }

    /// Fewer rows if the dataset ends first.
    template <typename Value>
    std::vector<Value> read(std::uint64_t first = 0, std::uint64_t count = ~std::uint64_t{0}) const {
        std::vector<Value> values(rows_within(first, count) * width_);
        read_into(values.data(), Element::of<Value>(), first, values.size() / width_);
        return values;
    }
    std::vector<std::string> read_texts(std::uint64_t first = 0, std::uint64_t count = ~std::uint64_t{0}) const;
    /// The rows from `first` on, as `write_page` takes them before they are compressed.
    Bytes read_bytes(Element element, std::uint64_t first, std::uint64_t count = ~std::uint64_t{0}) const;
    /// The `Page::stride` of its HDF5 chunks; nothing if they are no pages.
    std::optional<std::size_t> page_stride() const;
    /// Those rows, compressed. If they are one whole HDF5 chunk, it comes just as it is stored.
    Page read_page(Element element, std::uint64_t first, std::uint64_t count) const;

    /// Stores a whole HDF5 chunk that is already compressed, and sets the dataset's length.
    void write_page(std::uint64_t first_row, std::uint64_t rows, ByteView deflated);
    void close();

private:
    friend class Hdf5File;
    Dataset(const Hdf5File& file, std::string name, Handle handle);

    std::uint64_t rows_within(std::uint64_t first, std::uint64_t count) const;
    void read_into(void* values, Element element, std::uint64_t first, std::uint64_t count) const;

    const Hdf5File* file_;
    std::string name_;
    Handle handle_;
    int dimensions_ = 0;
    std::uint64_t rows_ = 1;
    std::uint64_t width_ = 1;
};

class Hdf5File {
public:
    enum class Mode { read, create, append };

    Hdf5File(Path path, Mode mode);
    Hdf5File(const Hdf5File&) = delete;
    Hdf5File& operator=(const Hdf5File&) = delete;

    const Path& path() const { return path_; }
    Mode mode() const { return mode_; }

    // The root's attributes.
    std::optional<std::string> text(const std::string& name) const;
    std::optional<std::uint64_t> number(const std::string& name) const;
    void set_text(const std::string& name, const std::string& value);
    void set_number(const std::string& name, std::uint64_t value);
    void set_flag(const std::string& name, bool value);

    std::vector<std::string> attribute_names() const;

    std::vector<std::string> dataset_names() const;
    /// Groups with nothing in them, and links that lead elsewhere.
    std::vector<std::string> stray_names() const;
    Dataset open(const std::string& name) const;
    /// An empty dataset that grows by compressed pages of `page_rows`. A `width` of 0 makes it a list.
    Dataset create(const std::string& name, Element element, std::uint64_t page_rows, std::uint64_t width);
    void write_scalar(const std::string& name, std::uint64_t value);

    /// Call it when all the datasets are closed; a new file is not whole until it has returned.
    void close();

    /// Passes on an HDF5 result, and throws for a negative one.
    std::int64_t check(std::int64_t result, const std::string& subject) const;

private:
    Handle own(std::int64_t id, const std::string& subject) const { return Handle(check(id, subject)); }
    Handle open_attribute(const std::string& name) const;
    void set_attribute(const std::string& name, const Handle& type, const void* value);
    Handle create_dataset(const std::string& name, Element element, const Handle& space, std::int64_t properties);

    Path path_;
    Mode mode_;
    Handle file_;
};

}  // namespace patience::store
