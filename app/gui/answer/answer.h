#pragma once

#include "core/report/report.h"
#include "core/triage/case.h"

namespace triage::gui {

/// A report with the case that it answers, which the user may since have changed.
struct Answer {
    Case given;
    Report report;
};

/// A case of one input, read as in `answer`. A dataset keeps the models, which give its class
/// count.
Case caseAround(const CaseInput& input, InputKind kind, const Answer& answer);

/// The value of a field of the input's first fact of that type, if it has one.
Value factField(const InputReport& input, std::string_view type, std::string_view field);

} // namespace triage::gui
