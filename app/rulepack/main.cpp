// The build's rule checker: validates a folder of rules, runs their examples, and writes the pack.

#include "app/rulepack/examples.h"

#include <nlohmann/json.hpp>

#include <iostream>

using namespace triage;

namespace {

/// Leaves out what only authors need.
rules::Catalogue catalogueOf(const rules::RuleSet& checked) {
    rules::Catalogue catalogue = checked.entries();
    for (rules::Entry& entry : catalogue) {
        if (entry.section == rules::Section::Summaries)
            entry.name.clear();
        if (entry.section != rules::Section::Rules)
            continue;
        auto rule = nlohmann::ordered_json::parse(entry.body.view());
        rule.erase("examples");
        entry.body = rules::SharedBytes(rule.dump());
    }
    return catalogue;
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: torchtriage-rulepack FOLDER PACK\n";
        return 2;
    }
    TextList problems;
    rules::RuleSet checked;
    const TextList unsound = checked.add(rules::readRuleFolder(argv[1], problems));
    for (const TextList& found :
         {unsound, rulepack::checkExamples(checked), rulepack::checkLiteralsAreRare(checked)})
        problems.append_range(found);
    for (const std::string& problem : problems)
        std::cerr << problem << '\n';
    if (!problems.empty())
        return 1;
    rules::writePack({catalogueOf(checked), checked.scanner()}, argv[2]);
    return 0;
}
