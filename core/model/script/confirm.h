#pragma once

#include "core/model/script/runner.h"
#include "core/model/script/suspicion.h"

namespace triage::model::script {

/// Sets what a dry run did against what reading the code foretold. Each method returns whether a
/// suspicion accounts for the outcome, and then gives its fact the run's details.
class Confirmer {
public:
    Confirmer(const RunnerReport& report, bool guessed, const Subject& subject,
              std::vector<Suspicion>& suspicions)
        : m_report(report), m_guessed(guessed), m_subject(subject), m_suspicions(suspicions) {}

    bool confirmLoadError(std::string_view error);
    /// A constant size that reading did not single out is added to the suspicions.
    bool confirmFailure(const Trial& trial);
    /// An unrolled loop fails on fewer rows than were traced, but takes more without a word.
    bool confirmIgnoredRows();

private:
    Suspicion* find(std::string_view type);
    bool confirmBakedSize(const Trial& trial);
    void mark(Suspicion& suspicion, const std::string& gist, const Trial* trial) const;

    const RunnerReport& m_report;
    bool m_guessed;
    const Subject& m_subject;
    std::vector<Suspicion>& m_suspicions;
};

} // namespace triage::model::script
