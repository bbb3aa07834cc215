#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/document.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "job/deal_list.hpp"

namespace patience {

/// One value of a job, and where it was written. Its readers take the value however it was typed (`3`, `"3"`), and
/// throw an InputError that names the place, the key and the cause.
class Field {
public:
    enum class Kind { scalar, list, table };

    Field() = default;
    Field(Kind kind, std::string key, Place place, std::string text = {});

    const std::string& key() const { return key_; }  ///< Dotted: "rules.redeals".
    const Place& place() const { return place_; }
    bool is_list() const { return kind_ == Kind::list; }

    /// A scalar's text, or a list's items joined by spaces, with plain quotes, dashes and spaces.
    std::string text() const { return plain_text(typed()); }
    /// The same with its own characters, for a name or a path.
    std::string typed(std::string_view between_items = " ") const;
    /// Takes 1000000, 1_000_000 and 1e6.
    std::uint64_t integer(std::uint64_t lowest = 0,
                          std::uint64_t highest = std::numeric_limits<std::uint64_t>::max()) const;
    bool boolean() const;
    /// The index of the value among `choices`, whatever its case, and with `_` or a space for `-`.
    std::size_t choice(const std::vector<std::string>& choices) const;
    /// A list's items; anything else is a list of one.
    std::span<const Field> items() const;
    /// Each word of its text, as a field with the same key and place.
    std::vector<Field> words(std::string_view separators = word_separators) const;
    /// A table's member, by dotted key; null when it is absent.
    const Field* find(std::string_view key) const;

    [[noreturn]] void refuse(const std::string& cause) const;

    /// Calls `action`, and blames this field for an InputError that has no place.
    template <typename Action>
    decltype(auto) blame(Action&& action) const {
        try {
            return action();
        } catch (const InputError& error) {
            if (error.has_place()) throw;
            refuse(error.what());
        }
    }

    /// `parse(text())`, with this field's place on its errors.
    template <typename Parse>
    auto parse_with(Parse&& parse) const {
        return blame([&] { return parse(text()); });
    }

private:
    friend class Grid;
    friend class Job;
    friend class FieldReader;

    Kind kind_ = Kind::table;
    std::string key_;
    Place place_;
    std::string text_;
    std::vector<Field> children_;
};

/// A job as the user wrote it: a TOML file, or none, with the command line's changes. It knows no game.
class Job {
public:
    static constexpr std::size_t largest_file = 1 << 20;

    /// An empty job, for a position that is given by flags alone.
    Job();
    /// Paths in the job are relative to `folder`.
    explicit Job(const Document& document, std::filesystem::path folder = {});
    static Job load(const std::filesystem::path& path, const Remarks& remarks = {});

    /// Applies "KEY=VALUE", as given to --set. A file of deals takes the place of any stored ones.
    void set(std::string_view assignment);
    /// `value` is a TOML array or quoted string if it reads as one, and otherwise plain text.
    void set(std::string_view key, std::string_view value, const Place& place);

    void set(Field field);
    /// Nothing happens if it is absent.
    void erase(std::string_view key);

    /// By dotted key; null when it is absent. A table such as "seeds" can be looked up too.
    const Field* find(std::string_view key) const { return root_.find(key); }
    /// As `find`, but refuses a job without the key; `example` shows a value for it.
    const Field& require(std::string_view key, std::string_view example) const;

    /// Refuses the first key that is not in `known`, and suggests the nearest one.
    void check_keys(std::span<const std::string> known) const;

    const Place& place() const { return root_.place(); }
    /// The file that a field names: relative to the job file, or to the working folder if a flag gave it.
    std::filesystem::path path_in(const Field& field) const;

    /// As a job file. Each value passes through `spell`, which is given its field.
    std::string toml(const std::function<std::string(const Field&)>& spell) const;

    /// The deals that a results file carries. They stand in for the file that `deals.file` names.
    std::optional<DealList> stored_deals;
    /// What it leaves unsaid has the meaning that it had before any preset or default was changed. A job is read so
    /// only to go on with what an earlier release began.
    bool has_former_defaults = false;
    /// For the job, and for the files that it names.
    Remarks remarks;

private:
    /// The field at a key; it and its tables are made if they are absent.
    Field& field_at(std::string_view key, const Place& place);

    Field root_;
    std::filesystem::path folder_;
};

}  // namespace patience
