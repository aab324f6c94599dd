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

std::optional<std::int64_t> declaredVoidIn(const Structure& structure);

/// Where the same labels are kept again: `ImageFolder` has them in `targets`, `samples` and `imgs`.
Branches copiesOf(const Branch& labels);

} // namespace triage::dataset
