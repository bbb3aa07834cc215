#pragma once

#include "store/results_file.hpp"

namespace patience::store {

/// What a look at every attribute and dataset of a file finds. The answers have checks of their own.
struct Inventory {
    std::vector<std::string> faults;
    /// What nothing can confirm, such as when the file was written.
    std::vector<std::string> unchecked;
};

/// The file must hold just what its job would have written, in the same types and shapes, and be readable.
Inventory take_inventory(const ResultsFile& file);

}  // namespace patience::store
