#include "core/log/incidents.h"

#include "core/log/error_fact.h"
#include "core/log/matcher.h"
#include "core/log/survival.h"
#include "core/report/text.h"

#include <algorithm>
#include <set>
#include <utility>

namespace triage::logs {
namespace {

using rules::Hit;
using rules::Incident;
using rules::Role;

constexpr std::size_t nearbyLines = 10;
constexpr std::size_t mostMatchedLines = 3;
constexpr std::size_t mostEvidence = 4;
constexpr std::size_t widestQuotation = 700;
/// A shorter match in another line, such as `torch`, narrows a rule down but shows nothing.
constexpr std::size_t shortestGround = 12;
constexpr std::size_t mostIncidents = 300;

struct Placed {
    Block block;
    std::vector<MessageMatch> matches;
    std::size_t chain = 0;
};

/// Keeps the first, so that the log is not called clean.
void dropUnknownLines(std::vector<Incident>& incidents) {
    bool first = true;
    std::erase_if(incidents, [&](const Incident& incident) {
        const auto isKnown = [](const Hit& hit) { return hit.rule->role < Role::Fallback; };
        return incident.stray && std::ranges::none_of(incident.hits, isKnown) &&
               !std::exchange(first, false);
    });
}

class IncidentFinder {
public:
    explicit IncidentFinder(const Lines& lines)
        : m_lines(lines), m_structure(structureOf(lines)), m_survival(lines, m_structure) {
        std::set<std::size_t> starts;
        for (const Block& block : m_structure.blocks) {
            if (block.headline)
                starts.insert(block.begin);
        }
        for (std::size_t index = 0; index < lines.size(); ++index) {
            m_all.add(index, lines[index]);
            if (m_structure.uses[index] != LineUse::Stack)
                m_messages.add(index, lines[index]);
            else if (starts.contains(
                         index)) // The paste lacks its first line, by which it is known.
                m_messages.add(index, {.text = "Traceback (most recent call last):"});
        }
    }

    std::vector<Incident> find(const rules::RuleSet& rules) {
        std::vector<Incident> incidents;
        std::map<std::string, std::size_t> seen;
        for (const Placed& placed : place(matchMessages(rules, m_messages))) {
            const auto [known, isNew] = seen.emplace(identityOf(placed), incidents.size());
            if (isNew)
                incidents.push_back(incidentOf(placed, rules));
            else
                ++std::get<std::int64_t>(incidents[known->second].error.fields["repeats"]);
        }
        std::erase_if(incidents, [](const Incident& incident) { return incident.hits.empty(); });
        if (incidents.size() > mostIncidents)
            dropUnknownLines(incidents);
        // The first errors are the causes, and the last is the fatal one.
        if (incidents.size() > mostIncidents)
            incidents.erase(incidents.begin() + mostIncidents / 2,
                            incidents.end() - mostIncidents / 2);
        return incidents;
    }

private:
    /// A message can run into a launcher's or a shell's last words, which are not the exception's.
    bool belongsTo(const Block& block, const MessageMatch& match) const {
        if (match.lastLine < block.begin || match.firstLine >= block.end)
            return false;
        if (block.kind == Block::Kind::Warning)
            return match.rule->severity != Severity::Error ||
                   match.firstLine <= messageLineOf(block, m_lines) ||
                   match.firstLine + 1 < block.end;
        return match.firstLine <= messageLineOf(block, m_lines) ||
               match.rule->role == Role::Generic ||
               (match.rule->severity == Severity::Error && match.rule->role != Role::Symptom);
    }

    std::vector<Placed> place(std::vector<MessageMatch> matches) const {
        std::vector<Placed> placed;
        placed.reserve(m_structure.blocks.size());
        for (const Block& block : m_structure.blocks)
            placed.push_back(
                {block,
                 {},
                 block.chained && !placed.empty() ? placed.back().chain : placed.size()});
        const std::size_t blocks = placed.size();
        for (MessageMatch& match : matches) {
            const auto next =
                std::ranges::upper_bound(m_structure.blocks, match.firstLine, {}, &Block::end);
            if (next != m_structure.blocks.end() && belongsTo(*next, match)) {
                placed[next - m_structure.blocks.begin()].matches.push_back(std::move(match));
                continue;
            }
            if (placed.size() == blocks || match.firstLine >= placed.back().block.end)
                placed.push_back(
                    {{Block::Kind::Stray, match.firstLine, 0, match.firstLine}, {}, placed.size()});
            placed.back().block.end = std::max(placed.back().block.end, match.lastLine + 1);
            placed.back().matches.push_back(std::move(match));
        }
        std::erase_if(placed, [](const Placed& item) { return item.matches.empty(); });
        std::ranges::stable_sort(placed, {}, [&](const Placed& item) {
            const Line& line = m_lines[item.block.headline.value_or(item.block.begin)];
            return std::pair(std::string_view(line.file), line.number);
        });
        return placed;
    }

    /// The same for repeats that differ only in ranks, threads and addresses.
    std::string identityOf(const Placed& placed) const {
        static const Regex digits(R"(0x[\da-f]+|\d+)");
        const Frame* blamed = blameIn(placed.block.frames);
        std::string identity =
            digits.replaceAll(m_lines[messageLineOf(placed.block, m_lines)].text, "");
        identity += blamed ? blamed->file + std::to_string(blamed->line.value_or(0)) : "";
        identity += m_survival.followed(placed.block) ? "+" : "-";
        for (const MessageMatch& match : placed.matches)
            identity +=
                match.rule->id + (match.rule->premises.conditions.empty() ? "" : match.text);
        return identity;
    }

    Incident incidentOf(const Placed& placed, const rules::RuleSet& rules) {
        const Block& block = placed.block;
        const std::size_t margin = block.frames.empty() ? nearbyLines : 0;
        const std::string_view context =
            m_all.between(block.begin - std::min(block.begin, margin), block.end + margin);
        const bool survived = m_survival.followed(block);
        const Owner owner = ownerOf(block, m_lines, context, rules);
        Incident incident{.error = errorFactOf(block, m_lines, owner, survived),
                          .chain = placed.chain,
                          .survived = survived,
                          .stray = block.kind == Block::Kind::Stray};
        for (const MessageMatch& match : placed.matches) {
            if (owner == Owner::AnotherFramework && match.rule->role != Role::Generic &&
                match.rule->severity != Severity::Note)
                continue;
            const bool tried = std::ranges::contains(incident.hits, match.rule, &Hit::rule);
            if (auto hit = tried ? std::nullopt : hitOf(match, block, context))
                incident.hits.push_back(std::move(*hit));
        }
        return incident;
    }

    const std::optional<rules::Pattern::Match>& findAnywhere(const rules::Pattern& pattern) {
        const auto [entry, isNew] = m_foundAnywhere.try_emplace(&pattern);
        if (isNew)
            entry->second = pattern.find(m_all.text());
        return entry->second;
    }

    std::optional<Hit> hitOf(const MessageMatch& match, const Block& block,
                             std::string_view context) {
        const rules::LogConditions& conditions = match.rule->log;
        if (std::ranges::any_of(conditions.without,
                                [&](const auto& pattern) { return pattern.occursIn(context); }) ||
            std::ranges::any_of(conditions.nowhere, [&](const auto& pattern) {
                return findAnywhere(pattern).has_value();
            }))
            return std::nullopt;
        const std::size_t message = messageLineOf(block, m_lines);
        Hit hit{.rule = match.rule,
                .captures = match.captures,
                .onHeadline = match.firstLine <= message &&
                              block.headline.value_or(message) <= match.lastLine,
                .position = match.firstLine,
                .length = match.text.size()};

        std::vector<std::size_t> quoted;
        for (auto line = match.firstLine;
             match.rule->role < Role::Fallback && line <= match.lastLine &&
             quoted.size() < mostMatchedLines;
             ++line) {
            if (m_structure.uses[line] != LineUse::Stack)
                quoted.push_back(line);
        }
        quoted.push_back(message);
        if (block.pointedAt)
            quoted.push_back(*block.pointedAt);
        const auto accept = [&](const std::optional<rules::Pattern::Match>& found,
                                std::size_t base) {
            if (found) {
                hit.captures.insert(found->captures.begin(), found->captures.end());
                if (const auto line = m_all.lineAt(base + found->start);
                    m_structure.uses[line] != LineUse::Stack &&
                    found->end - found->start >= shortestGround)
                    quoted.push_back(line);
            }
            return found.has_value();
        };
        const std::size_t contextStart = startIn(m_all.text(), context);
        if (!std::ranges::all_of(
                conditions.with,
                [&](const auto& pattern) { return accept(pattern.find(context), contextStart); }) ||
            !std::ranges::all_of(conditions.elsewhere, [&](const auto& pattern) {
                return accept(findAnywhere(pattern), 0);
            }))
            return std::nullopt;
        for (const std::size_t next : {quoted.front() + 1, quoted.front() + 2}) {
            if (next < block.end && m_structure.uses[next] == LineUse::Message &&
                block.kind != Block::Kind::Warning)
                quoted.push_back(next);
        }
        hit.evidence = evidenceOf(quoted, match.text);
        return hit;
    }

    std::vector<Evidence> evidenceOf(const std::vector<std::size_t>& quoted,
                                     std::string_view matched) const {
        std::vector<Evidence> evidence;
        for (const std::size_t index : quoted) {
            const Line& line = m_lines[index];
            std::string_view shown = trimmed(line.shown);
            // Far into a long line, start shortly before the match.
            const auto at = shown.find(matched.substr(0, 16));
            const bool skips = at != std::string_view::npos &&
                               at + std::min(matched.size(), widestQuotation / 2) > widestQuotation;
            shown.remove_prefix(skips ? shown.rfind(' ', at - widestQuotation / 4) + 1 : 0);
            Evidence item{.line = line.number,
                          .text = (skips ? "…" : "") + std::string(shown),
                          .offset = line.offset,
                          .file = line.file};
            if (evidence.size() < mostEvidence && !std::ranges::contains(evidence, item))
                evidence.push_back(std::move(item));
        }
        return evidence;
    }

    const Lines& m_lines;
    Structure m_structure;
    Survival m_survival;
    Passage m_all;
    Passage m_messages;
    std::map<const rules::Pattern*, std::optional<rules::Pattern::Match>> m_foundAnywhere;
};

} // namespace

std::vector<Incident> incidentsIn(const Lines& lines, const rules::RuleSet& rules) {
    return IncidentFinder(lines).find(rules);
}

} // namespace triage::logs
