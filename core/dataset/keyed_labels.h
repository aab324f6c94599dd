#pragma once

#include "core/dataset/examine.h"
#include "core/dataset/structure.h"
#include "core/dataset/survey.h"

namespace triage::dataset {

/// The labels of a dict such as `{3: [samples of class 3], …}`. Subjects and clients are kept in
/// the same way, so its name or the class count must say that the keys are classes.
std::optional<LabelSet> labelsInKeys(const Structure& structure, const Options& options);

} // namespace triage::dataset
