#pragma once

#include <string_view>
#include <vector>

namespace triage::dataset {

/// A line such as "val/cat 1.jpg 3": a name, which may have spaces, and the numbers after it. A
/// lone number may come first instead, as in "3;val/cat.jpg".
struct ListEntry {
    std::string_view name;
    std::vector<std::string_view> numbers;

    void read(std::string_view line);
    /// `bareNames` allows one word that is neither a picture or the like, nor in a folder.
    bool namesSample(bool bareNames) const;
    bool namesMedia() const;
};

} // namespace triage::dataset
