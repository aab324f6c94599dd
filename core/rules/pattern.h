#pragma once

#include "core/report/value.h"
#include "core/system/regex.h"

namespace triage::rules {

/// Compiled once for all rules, which is most of a short run. Throws `std::invalid_argument`.
const Regex& sharedRegex(const std::string& pattern);

/// A rule's pattern, in which a space also matches a line break.
class Pattern {
public:
    struct Match {
        std::size_t start = 0;
        std::size_t end = 0;
        Fields captures;
    };

    /// Compiled on first use, which throws `std::invalid_argument` if it is malformed.
    explicit Pattern(std::string source) : m_source(std::move(source)) {}

    bool occursIn(std::string_view text) const { return regex().occursIn(text); }
    std::optional<Match> find(std::string_view text, std::size_t from = 0) const;
    const std::string& source() const { return m_source; }
    TextList captureNames() const;
    /// What the scanner looks for before this is tried. Empty if the pattern has nothing to offer.
    TextList literals() const;

private:
    const Regex& regex() const;

    std::string m_source;
    mutable const Regex* m_regex = nullptr;
};

} // namespace triage::rules
