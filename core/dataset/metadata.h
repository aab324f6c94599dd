#pragma once

#include "core/dataset/collect.h"

/// What a document says about its labels elsewhere than in them.
namespace triage::dataset {

/// Whether there is a sample for each of these labels, as far as the fields beside them show.
bool labelsSamples(const Branch& labels);

/// Whether a branch lists the classes once each, as `class_names` and `class_to_idx` do.
bool isClassList(const Branch& branch);

std::optional<DeclaredClasses> declaredClassesIn(const Structure& structure,
                                                 const Collected& field);

/// Where the same labels are kept again: `ImageFolder` has them in `targets`, `samples` and `imgs`.
std::vector<const Branch*> copiesOf(const Branch& labels);

/// How many items a list, array or frame has along its first axis.
std::int64_t lengthOf(const Branch& branch);

} // namespace triage::dataset
