#pragma once

#include "core/dataset/collect.h"

/// Whether there are as many labels as things to label.
namespace triage::dataset {

/// The samples beside a list of labels, if there are some and none has the same length.
const Branch* samplesOfOtherLength(const Branch& labels);

/// One for each split with more or fewer samples than labels, or tokens than tags.
std::vector<Fact> lengthFacts(const Collected& field);

} // namespace triage::dataset
