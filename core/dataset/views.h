#pragma once

#include "core/dataset/structure.h"

namespace triage::dataset {

/// Where labels are not stored with one row for each record, gives the branch a sample that is.
/// `views` owns it.
void chooseView(Branch& branch, formats::Tree& views);

/// The strings such as "a.jpg 3" whose labels are this branch's sample; else missing.
formats::Node linesOf(const Branch& branch);

bool hasOneHotRows(formats::Node node);

/// The numbers of a `range`, or of a list or one-dimensional array of integers. Nothing for
/// anything else, and for a range of many millions.
std::optional<std::vector<std::int64_t>> integersIn(formats::Node node);

} // namespace triage::dataset
