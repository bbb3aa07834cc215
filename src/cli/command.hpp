#pragma once

#include <any>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace patience::cli {

enum ExitCode : int {
    finished = 0,  ///< Whatever the verdict.
    failed = 1,
    bad_input = 2,
    resumable = 75,  ///< Stopped early; the same command carries on.
};

/// Declares one subcommand's arguments. It is a thin cover for CLI11, which is slow to compile.
/// A name without dashes is positional. Each declaration returns where its value will be, once the line has been read.
class Command {
public:
    using Flag = const bool&;
    using Required = const std::string&;
    using Option = const std::optional<std::string>&;
    using Number = const std::optional<std::uint64_t>&;
    using List = const std::vector<std::string>&;

    explicit Command(CLI::App& app) : app_(app) {}

    void examples(const std::vector<std::string>& lines);
    Flag flag(const std::string& name, const std::string& help);
    Required required(const std::string& name, const std::string& shape, const std::string& help);
    Option option(const std::string& name, const std::string& shape, const std::string& help);
    Number number(const std::string& name, std::uint64_t lowest, std::uint64_t highest, const std::string& help);
    /// An option that may be repeated, or a positional that takes all that is left.
    List list(const std::string& name, const std::string& shape, const std::string& help);

private:
    template <typename Value>
    Value& room_for() {
        return std::any_cast<Value&>(values_.emplace_back(Value()));
    }

    CLI::App& app_;
    std::deque<std::any> values_;
};

using Action = std::function<ExitCode()>;

struct Subcommand {
    std::string name;
    std::string summary;
    /// Declares the arguments, and returns what to do once they are read.
    Action (*declare)(Command&);
};

/// Reads the command line and runs its subcommand. Bad usage is an InputError.
ExitCode dispatch(const std::vector<Subcommand>& subcommands, int argc, char** argv);

}  // namespace patience::cli
