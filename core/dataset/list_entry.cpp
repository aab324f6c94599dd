#include "core/dataset/list_entry.h"

#include "core/dataset/cell.h"
#include "core/dataset/names.h"
#include "core/report/text.h"

#include <algorithm>

namespace triage::dataset {

void ListEntry::read(std::string_view line) {
    constexpr std::string_view separators = " \t,;";
    numbers.clear();
    while (!line.empty()) {
        const auto word = line.substr(line.find_last_of(separators) + 1);
        if (!numberIn(word))
            break;
        numbers.push_back(word);
        line.remove_suffix(word.size());
        line = line.substr(0, line.find_last_not_of(separators) + 1);
    }
    std::ranges::reverse(numbers);
    name = line;
    const auto first = line.substr(0, line.find_first_of(separators));
    if (numbers.empty() && first != line && integerIn(first) && isMediaFile(line)) {
        numbers.push_back(first);
        name = trimmed(line.substr(first.size() + 1));
    }
}

bool ListEntry::namesMedia() const {
    return isMediaFile(name) && name.find_first_of(",\t") == std::string_view::npos;
}

bool ListEntry::namesSample(bool bareNames) const {
    const bool oneWord = name.find_first_of(" \t,:=") == std::string_view::npos;
    return namesMedia() ||
           (oneWord && (bareNames || name.find_first_of("/\\") != std::string_view::npos));
}

} // namespace triage::dataset
