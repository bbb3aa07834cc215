#include "job/json.hpp"

namespace patience {

Json json_count(std::uint64_t count) {
    return count <= std::uint64_t{1} << 53 ? Json(count) : Json(std::to_string(count));
}

Json json_count(std::string_view digits) {
    return digits.size() <= 16 ? json_count(std::stoull(std::string(digits))) : Json(digits);
}

std::string count_digits(const Json& count) {
    return count.is_string() ? count.get<std::string>() : count.dump();
}

Json json_ends(Interval interval) {
    return {{"low", interval.low}, {"high", interval.high}};
}

Json json_interval(const std::optional<Interval>& interval) {
    if (!interval) return nullptr;
    Json json = json_ends(*interval);
    json["confidence"] = 0.95;
    return json;
}

}  // namespace patience
