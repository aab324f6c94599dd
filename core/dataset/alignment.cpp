#include "core/dataset/alignment.h"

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
    m_unequal.add(record);
}

std::optional<Fact> Alignment::fact(const LabelSet& labels, const std::string& tokensPath) const {
    constexpr std::int64_t mostUnequal = 4; // One in so many.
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
