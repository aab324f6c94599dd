#pragma once

#include "core/dataset/collect.h"
#include "core/dataset/examine.h"

namespace triage::dataset {

/// The survey of a binary file. Its label sets describe their records only while this lives.
struct DocumentSurvey {
    DocumentSurvey(const formats::Document& document, const Options& options, const Job& job);
    DocumentSurvey(const DocumentSurvey&) = delete;
    DocumentSurvey& operator=(const DocumentSurvey&) = delete;

    Structure structure;
    Survey survey;
    std::vector<Leaves> leaves; ///< What a repair of each label set must change.

private:
    /// With all that the rest of the document says about it.
    void addField(const formats::Document& document, Collected& field, const Job& job);
};

} // namespace triage::dataset
