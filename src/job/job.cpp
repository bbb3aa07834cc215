#include "job/job.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "job/field_reader.hpp"
#include "job/json.hpp"

namespace patience {
namespace {

std::string_view last_part(std::string_view key) {
    return key.substr(key.rfind('.') + 1);
}

/// A key in the wrong table is a commoner slip than a typing error, so that is looked for first.
std::string key_suggestion(const std::string& key, std::span<const std::string> known) {
    for (const std::string& candidate : known) {
        if (last_part(candidate) == last_part(key)) return fmt::format("; did you mean '{}'?", candidate);
    }
    // Only as many parts as were typed are compared, so that a mistyped table is matched with tables.
    std::vector<std::string> candidates;
    for (const std::string& candidate : known) {
        const std::string cut =
            key.find('.') == std::string::npos ? candidate.substr(0, candidate.find('.')) : candidate;
        if (std::ranges::find(candidates, cut) == candidates.end()) candidates.push_back(cut);
    }
    const std::string table = key.substr(0, key.find('.') + 1);
    std::erase_if(candidates, [&](const std::string& candidate) { return !candidate.starts_with(table); });
    return suggestion(key, candidates);
}

}  // namespace

Field::Field(Kind kind, std::string key, Place place, std::string text)
    : kind_(kind), key_(std::move(key)), place_(std::move(place)), text_(std::move(text)) {}

std::string Field::typed(std::string_view between_items) const {
    if (kind_ == Kind::table) refuse("expected a value, not a table");
    std::string joined = text_;
    for (const Field& item : children_)
        joined += std::string(joined.empty() ? "" : between_items) + item.typed(between_items);
    return joined;
}

std::uint64_t Field::integer(std::uint64_t lowest, std::uint64_t highest) const {
    const std::uint64_t number = parse_with(parse_count);
    if (number >= lowest && number <= highest) return number;
    if (highest == std::numeric_limits<std::uint64_t>::max()) {
        refuse(fmt::format("must be at least {}, not {}", lowest, number));
    }
    refuse(fmt::format("must be from {} to {}, not {}", lowest, highest, number));
}

bool Field::boolean() const {
    const std::string word = to_lower(trim(text()));
    if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
    if (word == "false" || word == "no" || word == "off" || word == "0") return false;
    refuse(fmt::format("must be true or false, not {}", in_quotes(text())));
}

std::size_t Field::choice(const std::vector<std::string>& choices) const {
    std::string word = to_lower(trim(text()));
    std::ranges::replace_if(
        word, [](char letter) { return letter == '_' || letter == ' '; }, '-');
    const auto found = std::ranges::find(choices, word);
    if (found == choices.end()) refuse(fmt::format("{} is not known{}", in_quotes(text()), suggestion(word, choices)));
    return found - choices.begin();
}

std::span<const Field> Field::items() const {
    return is_list() ? std::span<const Field>(children_) : std::span<const Field>(this, 1);
}

std::vector<Field> Field::words(std::string_view separators) const {
    std::vector<Field> found;
    const std::string whole = text();
    for (const std::string_view word : split_words(whole, separators))
        found.emplace_back(Kind::scalar, key_, place_, std::string(word));
    return found;
}

const Field* Field::find(std::string_view key) const {
    // Silence here would ignore a whole table that was written as [[limits]].
    if (is_list()) refuse(fmt::format("must be one table: write [{0}], not [[{0}]]", key_));
    const std::size_t dot = key.find('.');
    for (const Field& member : children_) {
        if (last_part(member.key_) != key.substr(0, dot)) continue;
        return dot == std::string_view::npos ? &member : member.find(key.substr(dot + 1));
    }
    return nullptr;
}

void Field::refuse(const std::string& cause) const {
    // A flag's own name says enough.
    const bool is_flag = place_.origin.starts_with("--") && place_.origin != "--set";
    throw InputError(place_, is_flag ? cause : key_ + ": " + cause);
}

Job::Job() : root_(Field::Kind::table, "", {"the command line"}) {}

Job::Job(const Document& document, std::filesystem::path folder)
    : remarks(document.remarks), root_(FieldReader::read_file(document)), folder_(std::move(folder)) {}

Job Job::load(const std::filesystem::path& path, const Remarks& remarks) {
    return Job(read_document(path, remarks, largest_file), path.parent_path());
}

void Job::set(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
        throw InputError({"--set"}, fmt::format("{} is not KEY=VALUE, as in seeds.range=0-999", in_quotes(assignment)));
    }
    set(trim(assignment.substr(0, equals)), trim(assignment.substr(equals + 1)), {"--set"});
    if (const Field* file = stored_deals ? find("deals.file") : nullptr;
        file != nullptr && file->place_.origin == "--set") {
        stored_deals.reset();
        erase("deals.fingerprint");
    }
}

void Job::set(std::string_view key, std::string_view value, const Place& place) {
    Field& field = field_at(key, place);
    field = FieldReader::read_value(field.key_, value, place);
}

void Job::set(Field field) {
    Field& target = field_at(field.key_, field.place_);
    target = std::move(field);
}

void Job::erase(std::string_view key) {
    if (find(key) == nullptr) return;
    const std::size_t dot = key.rfind('.');
    Field& table = dot == std::string_view::npos ? root_ : field_at(key.substr(0, dot), place());
    std::erase_if(table.children_, [&](const Field& member) { return member.key_ == key; });
}

Field& Job::field_at(std::string_view key, const Place& place) {
    const auto parts = split(key, '.');
    if (parts.size() > FieldReader::deepest) throw InputError(place, in_quotes(key) + " has too many parts for a key");
    Field* field = &root_;
    for (const std::string_view part : parts) {
        if (field->kind_ != Field::Kind::table) {
            throw InputError(place, fmt::format("{} cannot be set, because {} is not one table", key, field->key_));
        }
        const std::string member_key = FieldReader::member_key(field->key_, part);
        const auto member = std::ranges::find(field->children_, member_key, &Field::key_);
        field = member != field->children_.end()
                    ? &*member
                    : &field->children_.emplace_back(Field::Kind::table, member_key, place);
    }
    return *field;
}

std::string Job::toml(const std::function<std::string(const Field&)>& spell) const {
    const auto inner_text = [&](const Field& outer, const auto& recurse) -> std::string {
        std::vector<std::string> entries;
        for (const Field& field : outer.children_) {
            const std::string value = field.kind_ == Field::Kind::scalar ? Json(spell(field)).dump()
                                      : field.is_list()                  ? '[' + recurse(field, recurse) + ']'
                                                                         : '{' + recurse(field, recurse) + '}';
            const Json name = field.key_.substr(outer.key_.empty() || outer.is_list() ? 0 : outer.key_.size() + 1);
            entries.push_back(outer.is_list() ? value : name.dump() + " = " + value);
        }
        return fmt::format("{}", fmt::join(entries, &outer == &root_ ? "\n" : ", "));
    };
    return inner_text(root_, inner_text) + '\n';
}

const Field& Job::require(std::string_view key, std::string_view example) const {
    if (const Field* field = find(key)) return *field;
    const Field* table = find(key.substr(0, key.find('.')));
    throw InputError(table != nullptr ? table->place() : place(),
                     fmt::format("{} is missing; for example, {} = {}", key, last_part(key), example));
}

void Job::check_keys(std::span<const std::string> known) const {
    const auto check = [&](const Field& field, const auto& check_member) -> void {
        const bool is_value = std::ranges::find(known, field.key_) != known.end();
        const bool is_table =
            std::ranges::any_of(known, [&](const std::string& key) { return key.starts_with(field.key_ + "."); });
        if (is_value) return;
        if (field.key_ == "grid") field.refuse("only 'run', 'estimate' and 'submit' take a job with a [grid]");
        if (!is_table) {
            // For an unknown table with one key in it, as --set makes, the whole key is the better name.
            const bool from_set = field.place_.line == 0 && field.children_.size() == 1;
            throw InputError(field.place_,
                             fmt::format("unknown key {}{}", in_quotes(from_set ? field.children_[0].key_ : field.key_),
                                         key_suggestion(field.key_, known)));
        }
        if (field.kind_ == Field::Kind::scalar) field.refuse(fmt::format("must be a table: [{}]", field.key_));
        for (const Field& item : field.items()) {
            if (item.kind_ != Field::Kind::table) item.refuse(fmt::format("must be tables: [[{}]]", field.key_));
            for (const Field& member : item.children_) check_member(member, check_member);
        }
    };
    for (const Field& member : root_.children_) check(member, check);
}

std::filesystem::path Job::path_in(const Field& field) const {
    const std::filesystem::path base = field.place().line == 0 ? "" : folder_;
    std::string path = field.typed();
    std::error_code ignored;
    if (!std::filesystem::exists(base / path, ignored)) std::ranges::replace(path, '\\', '/');
    return base / path;
}

}  // namespace patience
