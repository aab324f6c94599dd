#pragma once

#include "core/report/value.h"
#include "core/rules/literal_scanner.h"

#include <filesystem>

namespace triage::rules {

enum class Section : std::uint32_t { Rules, Steps, Facts, Summaries, Phrases, Tables, Patterns };

/// One item of a rule file, still as JSON text: a run needs few of them, and parses only those.
struct Entry {
    Section section = Section::Rules;
    std::string name;
    SharedBytes body;
    std::string place;    ///< File and line, for messages.
    TextList neededFacts; ///< The types of the facts without which it is not worth parsing.
};

using Catalogue = std::vector<Entry>;

/// The entries of every `.json` file below `folder`, with no needed facts yet. Files that are not
/// rule files are described in `problems`.
Catalogue readRuleFolder(const std::filesystem::path& folder, TextList& problems);

/// The form in which the build hands checked rules to the programs.
struct Pack {
    Catalogue entries;
    LiteralScanner scanner;
};

// Both throw on failure.
void writePack(const Pack& pack, const std::filesystem::path& path);
Pack readPack(const std::filesystem::path& path);

} // namespace triage::rules
