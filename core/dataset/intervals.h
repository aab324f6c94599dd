#pragma once

#include "core/dataset/structure.h"
#include "core/report/examination.h"

namespace triage::dataset {

/// An interval of pandas, or a column of them such as `pandas.cut` returns.
bool holdsIntervals(formats::Node node);

/// For a field that is named like labels and holds intervals.
std::optional<Fact> intervalsFact(const Structure& structure);

} // namespace triage::dataset
