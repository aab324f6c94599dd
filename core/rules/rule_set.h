#pragma once

#include "core/rules/catalogue.h"
#include "core/rules/rule.h"
#include "core/rules/vocabulary.h"

#include <mutex>
#include <unordered_map>

namespace triage::rules {

/// A catalogue whose entries are parsed on first use. Its const members are safe to share between
/// threads.
class RuleSet : public Vocabulary {
public:
    RuleSet() = default;
    explicit RuleSet(Pack pack);

    /// Checks `entries`, adds those that are sound, and returns what is wrong with the others.
    TextList add(Catalogue entries);

    const Catalogue& entries() const { return m_entries; }
    const Entry* find(Section section, std::string_view name) const;
    const Rule& rule(std::size_t entry) const;
    const Rule& rule(std::string_view id) const { return rule(indexOf(Section::Rules, id)); }
    const Summary& summary(std::size_t entry) const;

    /// Whether a shared pattern of this name is defined and occurs in the text.
    bool occurs(std::string_view pattern, std::string_view text) const;

    /// Of the rules last added.
    const LiteralScanner& scanner() const { return m_scanners.back(); }
    /// Reports each literal of a log rule in `text`.
    void scan(std::string_view text, const LiteralScanner::OnLiteral& onLiteral) const;

    std::string phrase(std::string_view name, Language language,
                       const Fields& values = {}) const override;
    const nlohmann::json& table(std::string_view name) const override;

    /// The JSON text of an entry. Throws `std::out_of_range`.
    std::string_view body(Section section, std::string_view name) const;

private:
    void reindex();
    std::size_t indexOf(Section section, std::string_view name) const;
    TextList dropUnsound(std::size_t first, Literals& literals);

    template <typename Parsed, typename Parse>
    const Parsed& parsedOnce(std::size_t entry, Parse parse) const;

    Catalogue m_entries;
    std::map<Section, std::unordered_map<std::string_view, std::size_t>> m_index;
    std::vector<LiteralScanner> m_scanners;
    mutable std::mutex m_mutex;
    mutable std::vector<std::shared_ptr<const void>> m_parsed;
};

/// The rules that ship with the program and the user's own, loaded on first use.
struct InstalledRules {
    InstalledRules(const std::filesystem::path& pack, const std::filesystem::path& userFolder);
    RuleSet rules;
    TextList problems; ///< With the user's rules.
};
const InstalledRules& installedRules();

} // namespace triage::rules
