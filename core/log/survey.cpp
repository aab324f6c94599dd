#include "core/log/survey.h"

#include "core/log/clean.h"
#include "core/log/pieces.h"
#include "core/log/spans.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <utility>

namespace triage::logs {
namespace {

using rules::Lead;
using Entries = std::vector<std::uint32_t>;

constexpr std::size_t longestLiteral = 512;
constexpr std::size_t longestCleanedLine = 2 << 10;
constexpr std::size_t mostShapes = 1 << 16;
constexpr int mostShapesInABlock = 32;
constexpr int mostFruitlessCleanings = 6;
constexpr unsigned mostThreads = 8;

/// The same for lines that differ only in their numbers, unless one has 0 where the other has not.
std::size_t shapeHashOf(std::string_view line) {
    constexpr std::size_t prime = 0x100000001B3;
    std::size_t hash = prime;
    for (std::size_t at = 0; at < line.size(); ++at) {
        char kept = line[at];
        const auto isDigit = [](char byte) { return byte >= '0' && byte <= '9'; };
        if (isDigit(kept)) {
            const std::size_t first = at;
            while (at + 1 < line.size() && isDigit(line[at + 1]))
                ++at;
            kept = at == first && kept == '0' ? '0' : '1';
        }
        hash = (hash ^ static_cast<unsigned char>(kept)) * prime;
    }
    return hash;
}

/// One thread's share of the survey.
class Surveyor {
public:
    Surveyor(std::string_view text, const rules::RuleSet& rules) : m_text(text), m_rules(rules) {}

    void scanBlock(std::size_t begin) {
        if (m_verdicts.size() > mostShapes)
            m_verdicts.clear();
        for (auto& [literal, effort] : m_efforts)
            effort.shapesInBlock = 0;
        std::map<std::size_t, std::size_t> firstPlaces;
        m_rules.scan(m_text.substr(begin, Survey::blockSize + longestLiteral),
                     [&](std::span<const Lead> leads, std::size_t end) {
                         const std::size_t at = begin + end - 1;
                         Verdict* verdict = verdictOn(leads, at);
                         if (!verdict || std::exchange(verdict->lastBlock, begin) == begin)
                             return;
                         for (const std::size_t entry : verdict->matching)
                             firstPlaces.try_emplace(entry, at);
                     });
        for (const auto& [entry, at] : firstPlaces) {
            auto& kept = m_places[entry];
            if (kept.size() == 2 * Survey::placesAtEachEnd)
                kept.erase(kept.begin() + Survey::placesAtEachEnd);
            kept.push_back(at);
        }
    }

    const auto& places() const { return m_places; }

private:
    struct Verdict {
        Entries matching;
        std::size_t lastBlock = std::string_view::npos;
    };

    /// What has been spent on one literal.
    struct Effort {
        int shapesInBlock = 0;
        int fruitlessCleanings = 0;
    };

    /// A literal can stand in millions of lines, but those come in few shapes. One that does not
    /// is a common word, and tells nothing.
    Verdict* verdictOn(std::span<const Lead> leads, std::size_t at) {
        // A fallback is about an error that the generic rules find too.
        if (leads.front().fallback)
            return nullptr;
        Effort& effort = m_efforts[leads.data()];
        if (effort.shapesInBlock == mostShapesInABlock)
            return nullptr;
        if (at < m_line.begin || at >= m_line.end || m_line.end - m_line.begin > longestLiteral) {
            m_line = around(m_text, at, 0, 0, longestLiteral);
            m_shape = shapeHashOf(m_line.in(m_text));
        }
        const auto [verdict, isNew] =
            m_verdicts.try_emplace(m_shape + std::hash<const Lead*>()(leads.data()));
        if (isNew) {
            ++effort.shapesInBlock;
            verdict->second.matching = matchesAt(leads, at, effort.fruitlessCleanings);
        }
        return &verdict->second;
    }

    /// Cleaning is slow, so once a literal has misled it a few times, lines are taken as they are.
    Entries matchesAt(std::span<const Lead> leads, std::size_t at, int& fruitless) {
        const std::string cleanText = fruitless < mostFruitlessCleanings ? cleanedAround(at) : "";
        Entries matching;
        bool cleaningHelped = false;
        for (const Lead& lead : leads) {
            if (lead.fallback)
                break;
            const rules::Pattern& pattern = m_rules.rule(lead.entry).log.match[lead.pattern];
            const bool asItIs = pattern.occursIn(m_line.in(m_text));
            if (asItIs || (!cleanText.empty() && pattern.occursIn(cleanText))) {
                matching.push_back(lead.entry);
                cleaningHelped |= !asItIs;
            }
        }
        fruitless += !cleaningHelped;
        return matching;
    }

    std::string cleanedAround(std::size_t at) const {
        std::string text;
        for (const Line& line :
             cleaned(physicalLines(around(m_text, at, 1, 2, longestCleanedLine).in(m_text))))
            text.append(line.text).push_back('\n');
        return text;
    }

    std::string_view m_text;
    const rules::RuleSet& m_rules;
    std::map<std::size_t, std::vector<std::size_t>> m_places;
    std::unordered_map<std::size_t, Verdict> m_verdicts;
    std::unordered_map<const Lead*, Effort> m_efforts;
    Span m_line; ///< Of the last literal.
    std::size_t m_shape = 0;
};

} // namespace

Survey surveyOf(std::string_view text, const rules::RuleSet& rules, const Job& job) {
    constexpr std::size_t blockSize = Survey::blockSize;
    const std::size_t blocks = (text.size() + blockSize - 1) / blockSize;
    Survey survey{.lineBreaks = std::vector<std::int64_t>(blocks)};
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        Surveyor surveyor(text, rules);
        for (std::size_t block = next++; block < blocks; block = next++) {
            job.progress(static_cast<double>(block) / static_cast<double>(blocks));
            survey.lineBreaks[block] = lineBreaksIn(text.substr(block * blockSize, blockSize));
            surveyor.scanBlock(block * blockSize);
        }
        return surveyor.places();
    };
    std::vector<std::future<decltype(survey.places)>> workers(
        std::clamp(std::thread::hardware_concurrency(), 1U, mostThreads));
    for (auto& worker : workers)
        worker = std::async(std::launch::async, work);
    for (auto& worker : workers) {
        for (const auto& [entry, places] : worker.get())
            survey.places[entry].append_range(places);
    }
    for (auto& [entry, places] : survey.places)
        std::ranges::sort(places);
    return survey;
}

} // namespace triage::logs
