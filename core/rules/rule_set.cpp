#include "core/rules/rule_set.h"

#include "core/rules/rule_parser.h"
#include "core/rules/validator.h"
#include "core/system/locations.h"

#include <nlohmann/json.hpp>

#include <ranges>

namespace triage::rules {

RuleSet::RuleSet(Pack pack) : m_entries(std::move(pack.entries)), m_scanners{pack.scanner} {
    reindex();
}

void RuleSet::reindex() {
    m_index.clear();
    for (std::size_t entry = 0; entry < m_entries.size(); ++entry)
        m_index[m_entries[entry].section].emplace(m_entries[entry].name, entry);
    m_parsed.assign(m_entries.size(), nullptr);
}

TextList RuleSet::add(Catalogue entries) {
    if (entries.empty())
        return {};
    const std::size_t first = m_entries.size();
    std::ranges::move(entries, std::back_inserter(m_entries));
    reindex();
    TextList problems;
    Literals literals;
    // Dropping an entry can break those that refer to it.
    for (auto found = dropUnsound(first, literals); !found.empty();
         found = dropUnsound(first, literals))
        problems.append_range(found);
    const Entry* sample = find(Section::Tables, "progress-lines");
    m_scanners.emplace_back(literals, sample ? sample->body.view() : "");
    return problems;
}

TextList RuleSet::dropUnsound(std::size_t first, Literals& literals) {
    literals.clear();
    TextList problems;
    std::vector<std::size_t> unsound;
    for (std::size_t index = first; index < m_entries.size(); ++index) {
        Entry& entry = m_entries[index];
        try {
            validate(*this, index);
            entry.neededFacts = factsNeededBy(*this, index);
            addLiteralsOf(*this, index, literals);
        } catch (const std::exception& error) {
            problems.push_back(entry.place + ": " + entry.name + ": " + error.what());
            unsound.push_back(index);
        }
    }
    for (const std::size_t index : unsound | std::views::reverse)
        m_entries.erase(m_entries.begin() + static_cast<std::ptrdiff_t>(index));
    if (!unsound.empty())
        reindex();
    return problems;
}

const Entry* RuleSet::find(Section section, std::string_view name) const {
    const auto names = m_index.find(section);
    if (names == m_index.end())
        return nullptr;
    const auto found = names->second.find(name);
    return found == names->second.end() ? nullptr : &m_entries[found->second];
}

std::size_t RuleSet::indexOf(Section section, std::string_view name) const {
    const Entry* entry = find(section, name);
    if (!entry)
        throw std::out_of_range("nothing is defined as \"" + std::string(name) + '"');
    return static_cast<std::size_t>(entry - m_entries.data());
}

std::string_view RuleSet::body(Section section, std::string_view name) const {
    return m_entries[indexOf(section, name)].body.view();
}

template <typename Parsed, typename Parse>
const Parsed& RuleSet::parsedOnce(std::size_t entry, Parse parse) const {
    const std::scoped_lock lock(m_mutex);
    if (!m_parsed[entry])
        m_parsed[entry] = std::make_shared<const Parsed>(parse(m_entries[entry].body.view()));
    return *static_cast<const Parsed*>(m_parsed[entry].get());
}

const Rule& RuleSet::rule(std::size_t entry) const {
    return parsedOnce<Rule>(entry, [this](std::string_view text) {
        return parseRule(text, std::bind_front(&RuleSet::body, this));
    });
}

const Summary& RuleSet::summary(std::size_t entry) const {
    return parsedOnce<Summary>(entry, [this](std::string_view text) {
        return parseSummary(text, std::bind_front(&RuleSet::body, this));
    });
}

bool RuleSet::occurs(std::string_view pattern, std::string_view text) const {
    if (!find(Section::Patterns, pattern))
        return false;
    const auto parse = [&](std::string_view) {
        return sharedPattern(pattern, std::bind_front(&RuleSet::body, this));
    };
    return parsedOnce<Pattern>(indexOf(Section::Patterns, pattern), parse).occursIn(text);
}

std::string RuleSet::phrase(std::string_view name, Language language, const Fields& values) const {
    return parsedOnce<Text>(indexOf(Section::Phrases, name), parsePhrase)
        .in(language, values)
        .value_or("");
}

const nlohmann::json& RuleSet::table(std::string_view name) const {
    return parsedOnce<nlohmann::json>(indexOf(Section::Tables, name), [](std::string_view text) {
        return nlohmann::json::parse(text);
    });
}

void RuleSet::scan(std::string_view text, const LiteralScanner::OnLiteral& onLiteral) const {
    for (const LiteralScanner& each : m_scanners)
        each.scan(text, onLiteral);
}

InstalledRules::InstalledRules(const std::filesystem::path& pack,
                               const std::filesystem::path& userFolder)
    : rules(readPack(pack)) {
    const TextList unsound = rules.add(readRuleFolder(userFolder, problems));
    problems.append_range(unsound);
}

const InstalledRules& installedRules() {
    static const InstalledRules installed(dataFile("rules.pack"), configFolder() / "rules");
    return installed;
}

const Vocabulary& builtInVocabulary() {
    return installedRules().rules;
}

} // namespace triage::rules
