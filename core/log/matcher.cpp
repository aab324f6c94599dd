#include "core/log/matcher.h"

#include <algorithm>
#include <set>

namespace triage::logs {
namespace {

using rules::Lead;

// How far a match may reach around the line of its literal.
constexpr std::size_t linesBefore = 10;
constexpr std::size_t linesAfter = 12;

std::optional<MessageMatch> matchOverLine(const rules::Rule& rule, const rules::Pattern& pattern,
                                          const Passage& messages, std::size_t line) {
    const std::string_view all = messages.text();
    const std::string_view own = messages.between(line, line + 1);
    const std::string_view window =
        messages.between(line - std::min(line, linesBefore), line + linesAfter);
    const std::size_t base = startIn(all, window);
    auto match = pattern.find(window);
    while (match && base + match->end <= startIn(all, own))
        match = pattern.find(window, std::max(match->end, match->start + 1));
    if (!match || base + match->start >= endIn(all, own))
        return std::nullopt;
    return MessageMatch{&rule, messages.lineAt(base + match->start),
                        messages.lineAt(base + match->end - 1),
                        std::string(window.substr(match->start, match->end - match->start)),
                        std::move(match->captures)};
}

bool surelyBeatsFallbacks(const rules::Rule& rule) {
    const auto& [match, with, without, elsewhere, nowhere] = rule.log;
    return rule.role < rules::Role::Fallback && rule.severity == Severity::Error && with.empty() &&
           without.empty() && elsewhere.empty() && nowhere.empty() &&
           rule.premises.conditions.empty() &&
           std::ranges::all_of(rule.premises.bindings, &rules::Binding::optional);
}

} // namespace

void Passage::add(std::size_t index, const Line& line) {
    m_starts.push_back(m_text.size());
    m_indices.push_back(index);
    m_text.append(line.text).push_back('\n');
}

std::size_t Passage::ordinalAt(std::size_t position) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(m_starts, position) -
                                    m_starts.begin()) -
           1;
}

std::string_view Passage::between(std::size_t begin, std::size_t end) const {
    const auto startOf = [&](std::size_t index) {
        const auto next = std::ranges::lower_bound(m_indices, index);
        return next == m_indices.end() ? m_text.size() : m_starts[next - m_indices.begin()];
    };
    return std::string_view(m_text).substr(startOf(begin), startOf(end) - startOf(begin));
}

std::vector<MessageMatch> matchMessages(const rules::RuleSet& rules, const Passage& messages) {
    std::string flowed = messages.text();
    std::ranges::replace(flowed, '\n', ' ');
    std::set<std::tuple<bool, std::size_t, Lead>> leads; // Fallbacks come last.
    rules.scan(flowed, [&](std::span<const Lead> found, std::size_t end) {
        const std::size_t line = messages.lineAt(end - 1);
        for (const Lead& lead : found)
            leads.emplace(lead.fallback, line, lead);
    });

    std::vector<MessageMatch> matches;
    std::set<std::pair<std::size_t, std::size_t>> found;
    std::set<std::size_t> knownLines;
    for (const auto& [fallback, line, lead] : leads) {
        if (found.contains({line, lead.entry}) || (fallback && knownLines.contains(line)))
            continue;
        const rules::Rule& rule = rules.rule(lead.entry);
        auto match = matchOverLine(rule, rule.log.match[lead.pattern], messages, line);
        if (match && surelyBeatsFallbacks(rule))
            knownLines.insert(line);
        if (match && found.emplace(match->firstLine, lead.entry).second)
            matches.push_back(std::move(*match));
    }
    std::ranges::stable_sort(matches, {}, &MessageMatch::firstLine);
    return matches;
}

} // namespace triage::logs
