#include "core/dataset/alignment.h"

#include "core/dataset/faults.h"

#include <algorithm>

namespace triage::dataset {

bool Alignment::appliesTo(const LabelSet& labels) {
    constexpr std::size_t mostTags = 100;
    return labels.longestRow > 1 && labels.layout != Layout::Regression &&
           labels.counts.labels.size() + labels.counts.texts.size() <= mostTags;
}

void Alignment::add(std::int64_t tokens, std::int64_t tags, RecordId record) {
    ++m_records;
    if (tokens == tags)
        return;
    if (m_unequal.count == 0) {
        m_firstTokens = tokens;
        m_firstTags = tags;
    }
    m_likeFirst += tokens == m_firstTokens && tags == m_firstTags;
    m_unequal.add(record);
}

/// Multi-hot rows, a few topics or tasks, and a decoder's targets have a width of their own too.
bool Alignment::isPaddedApart(const LabelSet& labels, const std::string& tokensPath) const {
    constexpr std::int64_t narrowest = 8;
    constexpr std::int64_t highestTag = 100;
    const auto& all = labels.counts.labels;
    const auto [narrow, wide] = std::minmax(m_firstTokens, m_firstTags);
    if (m_likeFirst != m_records || narrow < narrowest || wide > 2 * narrow || all.empty())
        return false;
    const bool tagged = labels.path.contains("tag") || tokensPath.ends_with("input_ids");
    return tagged && all.back().label <= highestTag &&
           (all.back().label > 1 || all.front().label == ValidRange::defaultIgnoreIndex);
}

std::optional<Fact> Alignment::fact(const LabelSet& labels, const std::string& tokensPath) const {
    constexpr std::int64_t mostUnequal = 4; // One in so many.
    if (isPaddedApart(labels, tokensPath))
        return Fact{"dataset.padding",
                    {{"path", labels.path},
                     {"tokens_path", tokensPath},
                     {"tokens", m_firstTokens},
                     {"tags", m_firstTags}},
                    {{.text = labels.path}}};
    if (m_unequal.count == 0 || m_unequal.count * mostUnequal > m_records)
        return std::nullopt;
    Fact fact{"dataset.unaligned",
              {{"path", labels.path},
               {"tokens_path", tokensPath},
               {"count", m_unequal.count},
               {"total", m_records},
               {"tokens", m_firstTokens},
               {"tags", m_firstTags},
               {"guessed", labels.guessed()}}};
    for (const auto record : m_unequal.firstRecords)
        fact.evidence.push_back(labels.describe(record));
    fact.fields["record"] = fact.evidence.front().text;
    return fact;
}

} // namespace triage::dataset
