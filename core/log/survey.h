#pragma once

#include "core/rules/rule_set.h"
#include "core/system/job.h"

namespace triage::logs {

/// What one pass over a long log finds.
struct Survey {
    /// Fits a core's cache, so that counting its lines reads no memory again.
    static constexpr std::size_t blockSize = 256 << 10;
    static constexpr std::size_t placesAtEachEnd = 2;

    std::vector<std::int64_t> lineBreaks; ///< In each block.
    /// For each rule's entry, in order, the first and the last few positions where it matches.
    std::map<std::size_t, std::vector<std::size_t>> places;
};

Survey surveyOf(std::string_view text, const rules::RuleSet& rules, const Job& job);

} // namespace triage::logs
