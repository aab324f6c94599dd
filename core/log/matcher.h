#pragma once

#include "core/log/blocks.h"
#include "core/rules/rule_set.h"

namespace triage::logs {

/// Some of a log's lines as one text, in which patterns can run over line ends.
class Passage {
public:
    void add(std::size_t index, const Line& line);

    const std::string& text() const { return m_text; }
    /// The index, in the log, of the line at a position in the text.
    std::size_t lineAt(std::size_t position) const { return m_indices[ordinalAt(position)]; }
    /// The part of the text that holds the log's lines from `begin` up to `end`.
    std::string_view between(std::size_t begin, std::size_t end) const;

private:
    std::size_t ordinalAt(std::size_t position) const;

    std::string m_text;
    std::vector<std::size_t> m_starts;
    std::vector<std::size_t> m_indices;
};

/// One of a rule's `match` patterns, found in the log's messages.
struct MessageMatch {
    const rules::Rule* rule = nullptr;
    std::size_t firstLine = 0;
    std::size_t lastLine = 0;
    std::string text;
    Fields captures;
};

/// In the order of their lines.
std::vector<MessageMatch> matchMessages(const rules::RuleSet& rules, const Passage& messages);

} // namespace triage::logs
