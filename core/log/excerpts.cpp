#include "core/log/excerpts.h"

#include "core/log/pieces.h"
#include "core/log/spans.h"
#include "core/log/survey.h"

#include <algorithm>

namespace triage::logs {
namespace {

constexpr std::size_t largestWholeLog = 256 << 10;
constexpr std::size_t longestLine = 8 << 10;
constexpr std::size_t headSize = 8 << 10;
constexpr std::size_t tailSize = 32 << 10;
constexpr std::size_t mostExcerptBytes = 6 << 20;

/// Each rule's first place, then its last, then the others, while they fit the budget.
std::vector<Span> spansOf(std::string_view text, const Survey& survey,
                          const rules::RuleSet& rules) {
    std::vector<Span> spans{around(text, 0, 0, headSize, headSize),
                            around(text, text.size(), tailSize, 0, tailSize)};
    std::size_t bytes = 0;
    for (std::size_t round = 0; round < 2 * Survey::placesAtEachEnd; ++round) {
        for (const auto& [entry, places] : survey.places) {
            const bool harmless = rules.rule(entry).severity == Severity::Note;
            if (round >= (harmless ? 1 : places.size()) || bytes > mostExcerptBytes)
                continue;
            const std::size_t at =
                places[round % 2 == 0 ? round / 2 : places.size() - 1 - round / 2];
            spans.push_back(harmless ? around(text, at, 12, 12, longestLine)
                                     : around(text, at, 300, 150, tailSize));
            bytes += spans.back().end - spans.back().begin;
        }
    }
    std::ranges::sort(spans);
    std::vector<Span> merged;
    for (const Span& span : spans) {
        if (!merged.empty() && span.begin <= merged.back().end + headSize)
            merged.back().end = std::max(merged.back().end, span.end);
        else
            merged.push_back(span);
    }
    return merged;
}

} // namespace

Excerpts excerptsOf(std::string_view text, const rules::RuleSet& rules, const Job& job) {
    const std::int64_t unfinishedLine = !text.empty() && !text.ends_with('\n');
    if (text.size() <= largestWholeLog)
        return {physicalLines(text), lineBreaksIn(text) + unfinishedLine};

    const Survey survey = surveyOf(text, rules, job);
    std::vector<std::int64_t> breaksBefore{0};
    for (const std::int64_t count : survey.lineBreaks)
        breaksBefore.push_back(breaksBefore.back() + count);
    Excerpts excerpts{.lineCount = breaksBefore.back() + unfinishedLine};
    for (const auto& [begin, end] : spansOf(text, survey, rules)) {
        const std::size_t block = begin / Survey::blockSize;
        const std::int64_t number =
            1 + breaksBefore[block] +
            lineBreaksIn(text.substr(block * Survey::blockSize, begin % Survey::blockSize));
        Lines lines = physicalLines(text.substr(begin, end - begin), number,
                                    static_cast<std::int64_t>(begin));
        lines.front().afterGap = begin > 0;
        std::ranges::move(lines, std::back_inserter(excerpts.lines));
    }
    return excerpts;
}

} // namespace triage::logs
