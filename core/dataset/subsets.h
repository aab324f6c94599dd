#pragma once

#include "core/dataset/collect.h"

/// What picks records by their index: a `Subset`, or an array such as `train_idx`.
namespace triage::dataset {

/// Adds the subsets that pick nothing as empty splits, and counts the labels that the others pick.
void addSubsets(const formats::Document& document, Collected& field, const Job& job);

/// One for each list of indices that points past its records. `labels` may be null.
std::vector<Fact> indexFacts(const Structure& structure, const Branch* labels);

} // namespace triage::dataset
