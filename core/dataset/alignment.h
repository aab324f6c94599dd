#pragma once

#include "core/dataset/survey.h"

namespace triage::dataset {

/// Holds the length of each record's tags against that of its tokens.
class Alignment {
public:
    /// Targets for translation are as free in length as a list of topics, but have many classes.
    static bool appliesTo(const LabelSet& labels);

    void add(std::int64_t tokens, std::int64_t tags, RecordId record);
    bool isPerfect() const { return m_records > 0 && m_unequal.count == 0; }
    /// Nothing unless most records show that there should be one tag for each token, or all are
    /// padded to two different widths.
    std::optional<Fact> fact(const LabelSet& labels, const std::string& tokensPath) const;

private:
    bool isPaddedApart(const LabelSet& labels, const std::string& tokensPath) const;

    std::int64_t m_records = 0;
    Occurrences m_unequal;
    std::int64_t m_firstTokens = 0;
    std::int64_t m_firstTags = 0;
    std::int64_t m_likeFirst = 0; ///< Records with those very lengths.
};

} // namespace triage::dataset
